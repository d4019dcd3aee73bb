"""What a tap and a game cost with ten times the games, the chat lines or the finished history."""

from benchmarks.rig import ballots, fill_database
from benchmarks.rig.findings import Finding, at_most
from benchmarks.rig.world import Snapshot, World
from bot.playground.scripted import Party

GAMES, LINES_A_GAME, FINISHED_GAMES = 100, 50, 300
VOTES, RUNS = 1000, 3
# Two runs of one thing differ by less than this.
FLAT = 1.15


async def measure() -> list[Finding]:
    async with World.open() as world:
        finished = await _finish_a_game(world)
        fill_database.copy_game(world, finished, FINISHED_GAMES - 1)
        parties = await _open_games(world, GAMES)
        silent, backlog = world.snapshot(), _votes(world, parties)
        base = _with_lines(world, silent, 1)
        cases = {"chat lines": (_with_lines(world, silent, 10), backlog)}

        world.restore(base)
        fill_database.copy_game(world, finished, 9 * FINISHED_GAMES)
        cases["finished history"] = world.snapshot(), backlog

        world.restore(silent)
        parties += await _open_games(world, 9 * GAMES)
        cases["games"] = _with_lines(world, world.snapshot(), 1), _votes(world, parties)
        usual, *costs = await ballots.compare(world, [(base, backlog), *cases.values()], RUNS)
    findings = []
    for what, cost in zip(cases, costs, strict=True):
        findings += [
            _flat(
                f"Ten times the {what}: a tap",
                cost.milliseconds_a_tap,
                usual.milliseconds_a_tap,
                "ms",
            ),
            _flat("… memory", cost.megabytes, usual.megabytes, "MB"),
        ]
    return findings


async def _finish_a_game(world: World) -> Party:
    async with world.virtual() as box:
        (party,) = await ballots.start_games(world, box, ["classic"])
        await box.play(party)
    return party


async def _open_games(world: World, games: int) -> list[Party]:
    return await ballots.open_ballots(world, ["classic", "ranked"] * (games // 2))


def _votes(world: World, parties: list[Party]) -> list[ballots.Vote]:
    return ballots.votes(world, parties, VOTES // len(parties))


def _with_lines(world: World, start: Snapshot, times: int) -> Snapshot:
    world.restore(start)
    fill_database.add_chat_lines(world, times * LINES_A_GAME)
    return world.snapshot()


def _flat(what: str, value: float, usual: float, unit: str) -> Finding:
    return at_most(what, value / usual, FLAT, "times", f"{value:.3g} against {usual:.3g} {unit}")
