"""The most live games that keep every wait within its target. Virtual time, within the limits."""

import asyncio
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from benchmarks.rig.findings import Finding, p99
from benchmarks.rig.world import World
from benchmarks.speed import crowd as live

LEVELS = (250, 275)
MEASURED_SECONDS = 900


async def measure() -> list[Finding]:
    # Virtual time does not mind a busy machine.
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        loop = asyncio.get_running_loop()
        runs = await asyncio.gather(*(loop.run_in_executor(pool, _run, n) for n in LEVELS))
    holding = [games for games, (_, holds) in zip(LEVELS, runs, strict=True) if holds]
    most = str(max(holding)) if holding else f"fewer than {LEVELS[0]}"
    return [*(finding for finding, _ in runs), Finding("The most games that hold", "", most)]


def _run(games: int) -> tuple[Finding, bool]:
    return asyncio.run(try_level(games))


async def try_level(games: int, seed: int = 0) -> tuple[Finding, bool]:
    async with World.open(seed) as world:
        crowd = await live.gather(world, games)
        async with world.virtual(limited=True) as box:
            await crowd.play_in_virtual_time(box, live.SETTLING_SECONDS)
            start = world.clock.now()
            await crowd.play_in_virtual_time(box, MEASURED_SECONDS)
    waits = " / ".join(f"{p99(crowd.waits.since(kind, start)):.1f}" for kind in live.LONGEST_WAITS)
    rate, floods = live.message_rate(world, start), world.telegram.floods
    result = f"{waits} s at {rate:.1f} messages a second ({floods} 429s)"
    holds = all(finding.is_met for finding in live.judge(crowd, start))
    return Finding(f"{games} games: report / prompt / step / ballot, p99", "", result), holds
