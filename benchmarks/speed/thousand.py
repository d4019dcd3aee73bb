"""A thousand live games on one token with paid broadcasts. Real time, within those limits.

`python -m benchmarks.speed.thousand 100` runs a smaller number of games.
"""

import asyncio
import time

import typer

from benchmarks.rig.findings import Finding, at_most
from benchmarks.rig.world import LATENCY, World
from benchmarks.speed import crowd as live

GAMES, MEGABYTES = 1000, 400
PAID = {"messages_per_second": 1000, "allow_paid_broadcast": True}


async def measure(games: int = GAMES, seconds: float = live.MEASURED_SECONDS) -> list[Finding]:
    async with World.open() as world:
        crowd = await live.gather(world, games)
        async with world.real(world.snapshot(), "bot", latency=LATENCY, **PAID) as bot:
            await crowd.play_in_real_time(live.SETTLING_SECONDS)
            start, spent, own = world.clock.now(), bot.cpu_seconds, time.process_time()
            paid_before = world.telegram.flood.paid_messages
            await crowd.play_in_real_time(seconds)
            share = (bot.cpu_seconds - spent) / seconds
            stand_in = (time.process_time() - own) / seconds
            paid = (world.telegram.flood.paid_messages - paid_before) / seconds
            rate, megabytes = live.message_rate(world, start), bot.megabytes
        a_game = share / games * live.GAME_SECONDS
        return [
            Finding(f"{games:,} live games", "", f"{rate:.1f} messages a second, {paid:.1f} paid"),
            *live.judge(crowd, start),
            at_most("… memory", megabytes, MEGABYTES, "MB"),
            Finding("… of a core", "", f"the bot {share:.0%}, the stand-in {stand_in:.0%}"),
            # More games share more transactions, so a smaller run understates what a core carries.
            Finding("… processor time a game", "", f"{a_game:.2f} s: {games / share:,.0f} a core"),
        ]


def main(games: int, seconds: float = live.MEASURED_SECONDS) -> None:
    for finding in asyncio.run(measure(games, seconds)):
        print(f"{finding.what}: {finding.result}")


if __name__ == "__main__":
    typer.run(main)
