"""Taps a second, each committed before its answer, against an app that only answers."""

from statistics import median

from benchmarks.rig import ballots
from benchmarks.rig.findings import Finding, at_least
from benchmarks.rig.world import World

GAMES, VOTES_A_GAME, RUNS = 100, 20, 5


async def measure() -> list[Finding]:
    rates: dict[str, list[float]] = {"bot without its sender": [], "bare": []}
    async with World.open() as world:
        # One seat more than there are votes keeps a classic ballot open.
        modes = ["classic", "ranked"] * (GAMES // 2)
        parties = await ballots.open_ballots(world, modes, players=VOTES_A_GAME + 1)
        start, backlog = world.snapshot(), ballots.votes(world, parties, VOTES_A_GAME)
        for _ in range(RUNS):
            for contender, found in rates.items():
                cost = await ballots.work_off(world, start, contender, backlog)
                found.append(cost.taps_a_second)
    ours, bare = map(median, rates.values())
    note = f"{ours:,.0f} against {bare:,.0f}"
    return [at_least("Taps a second, to a bare app's", ours / bare, 1, "times", note)]
