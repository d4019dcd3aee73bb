"""A hundred forum games reach their deadline in one instant. Real time, within the limits."""

from benchmarks.rig import ballots
from benchmarks.rig.findings import Finding, at_most
from benchmarks.rig.world import World
from bot.playground.scripted import Party

GAMES = 100
LEAD_SECONDS = 5


async def measure() -> list[Finding]:
    # The modes have different hours, so each gets a run of its own.
    return [await _reports(mode) for mode in ("classic", "ranked")]


async def _reports(mode: str) -> Finding:
    async with World.open() as world:
        async with world.virtual() as box:
            parties = await ballots.start_games(world, box, [f"{mode} forum"] * GAMES)
            while sum(party.play() for party in parties):
                await box.advance(2)
            await box.advance(_deadline(world, parties) - world.clock.now() - LEAD_SECONDS)
        async with world.real(world.snapshot()):
            deadline, seen = _deadline(world, parties), len(world.telegram.calls)
            reports: dict[int, float] = {}

            def all_are_out() -> bool:
                for call in reversed(world.telegram.calls[seen:]):
                    if call.method == "sendMessage" and call.took_effect and (call.chat or 0) < 0:
                        reports[call.chat or 0] = call.at
                return len(reports) == GAMES

            await world.until(all_are_out)
        if min(reports.values()) < deadline:
            raise RuntimeError("Something other than a report was sent to a group.")
        last, note = max(reports.values()) - deadline, f"{world.telegram.floods} 429s"
    return at_most(f"{GAMES} deadlines at once, {mode}: the last report", last, 4, "s", note)


def _deadline(world: World, parties: list[Party]) -> float:
    (deadline,) = {world.table(party.group).timetable.deadline for party in parties}
    return deadline
