"""What chatter does to a vote and to a relayed line. Virtual time, within the limits."""

from collections.abc import Iterator

from benchmarks.rig.ballots import LONG_BALLOT
from benchmarks.rig.chatter import SECONDS, Chatter, Line, Load
from benchmarks.rig.findings import Finding, at_most
from benchmarks.rig.world import World

LOADS: dict[str, list[Load]] = {
    "21 commands at once": [Chatter.commands],
    "Three busy Graveyards": [Chatter.graveyards],
    "Two masked games in one group": [Chatter.masked_topics],
    "20 games in one group": [Chatter.crowded_group],
}
LOADS["All four together"] = [load for loads in LOADS.values() for load in loads]
VOTE_SECONDS, LINE_SECONDS = 6, 15
LENGTHS = {"reading_seconds": 0, "talk_seconds": 1, "night_seconds": 1}
_LOOK_SECONDS = 5


async def measure() -> list[Finding]:
    return [finding for name, loads in LOADS.items() for finding in await _run(name, loads)]


async def _run(name: str, loads: list[Load]) -> list[Finding]:
    async with World.open() as world:
        async with world.virtual(limited=False, vote_seconds=LONG_BALLOT, **LENGTHS) as box:
            chatter = Chatter(world)
            for load in (Chatter.voters, *loads):
                await load(chatter, box)
            await box.advance(60)
        depths = []
        async with world.virtual(limited=True, vote_seconds=30, **LENGTHS) as box:
            for start in chatter.starts:
                start()
            for _ in range(0, SECONDS + LINE_SECONDS, _LOOK_SECONDS):
                await chatter.play_in_virtual_time(box, _LOOK_SECONDS)
                with world.sql() as database:
                    depths.append(database.execute("SELECT count(*) FROM outbox").fetchone()[0])
        if chatter.unshown_votes:
            raise RuntimeError(f"{chatter.unshown_votes} votes were never shown.")
        slowest = max(chatter.vote_waits["unrelated"])
        return [
            at_most(f"{name}: the slowest vote in another group", slowest, VOTE_SECONDS, "s"),
            *_of_the_loads(chatter),
            at_most("… rows still waiting 15 s later", depths[-1], 10, note=f"peak {max(depths)}"),
            at_most("… 429s", world.telegram.floods, 0),
        ]


def _of_the_loads(chatter: Chatter) -> Iterator[Finding]:
    if waits := chatter.vote_waits.get("own"):
        yield at_most("… the slowest vote behind the commands", max(waits), VOTE_SECONDS, "s")
    if lines := chatter.lines:
        late = [line for line in lines if _is_late(line)]
        untold = sum(not _was_told(chatter, line) for line in late)
        slowest = max(line.shown_at - line.at for line in lines)
        note = f"{len(late)} of {len(lines)} late, the slowest {slowest:.1f} s"
        yield at_most("… late lines whose writer was not told", untold, 0, note=note)
    if parties := chatter.crowded_games:
        group = parties[0].group
        started = sum("The game begins" in text for text in group.texts)
        verdicts = sum("The verdict of day" in text for text in group.texts)
        seen = sum("how the town voted" in text for text in group.texts)
        note = f"{started} games started, {seen} ballots seen"
        yield at_most("… ballots that closed unseen", max(verdicts - seen, 0), 0, note=note)


def _is_late(line: Line) -> bool:
    return line.readers_left > 0 or line.shown_at - line.at > LINE_SECONDS


def _was_told(chatter: Chatter, line: Line) -> bool:
    times = (at for writer, at in chatter.warnings if writer == line.writer)
    return any(abs(at - line.at) <= LINE_SECONDS for at in times)
