"""From a tap to its answer under a steady load, against an app that only answers."""

import asyncio
from collections.abc import Sequence

from benchmarks.rig import ballots
from benchmarks.rig.findings import Finding, at_most, p99
from benchmarks.rig.world import World
from bot.playground.stand_in.people import Tap

GAMES, VOTES_A_GAME, TAPS_A_SECOND, RUNS = 200, 3, 20, 2


async def measure() -> list[Finding]:
    waits: dict[str, list[float]] = {"bot": [], "bare on aiohttp": []}
    async with World.open() as world:
        parties = await ballots.open_ballots(world, ["classic", "ranked"] * (GAMES // 2))
        start = world.snapshot()
        for _ in range(RUNS):
            votes = ballots.votes(world, parties, VOTES_A_GAME)
            gaps = [world.chance.expovariate(TAPS_A_SECOND) for _ in votes]
            for contender, found in waits.items():
                async with world.real(start, contender):
                    taps = await _cast(world, votes, gaps)
                    answers = await ballots.answered(world, taps)
                if contender == "bot":
                    ballots.require_counted(taps)
                found += [1000 * (at - tap.at) for tap, at in zip(taps, answers, strict=True)]
    ours, bare = map(p99, waits.values())
    note = f"{ours:.0f} against {bare:.0f} ms"
    return [at_most("Tap to answer, p99, to a bare app's", ours / bare, 2, "times", note)]


async def _cast(world: World, votes: Sequence[ballots.Vote], gaps: Sequence[float]) -> list[Tap]:
    taps, at = [], world.clock.now()
    for vote, gap in zip(votes, gaps, strict=True):
        at += gap
        await asyncio.sleep(at - world.clock.now())
        taps.append(vote.cast())
    return taps
