"""The stand-in as a process of its own, with scripted games to put a running bot under load."""

import asyncio
import json
from random import Random
from typing import Annotated

import typer

from bot.clock import SystemClock
from bot.playground.scripted import Party
from bot.playground.stand_in.server import serve
from bot.playground.stand_in.telegram import TELEGRAMS_LIMITS, StandIn
from engine import MODES

ROUND_SECONDS = 0.5


def main(
    games: Annotated[int, typer.Option(min=1, help="Groups that play one game each.")] = 1,
    players: Annotated[int, typer.Option(min=5, max=30)] = 13,
    mode: str = next(iter(MODES)),
    seed: int = 0,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 is any free port.")] = 0,
    latency: Annotated[float, typer.Option(min=0, help="Seconds added to each call.")] = 0,
    limits: Annotated[bool, typer.Option(help="Enforce Telegram's rate limits.")] = True,
) -> None:
    """Prints the bot's settings as a line of JSON, plays the games, and prints a line of totals."""
    telegram = StandIn(SystemClock(), limits=TELEGRAMS_LIMITS if limits else None, latency=latency)
    chance = Random(seed)
    parties = []
    for number in range(games):
        people = [telegram.person(f"Player {seat + 1}") for seat in range(players)]
        parties.append(Party(telegram.group(f"Group {number + 1}", people), people, chance))
    asyncio.run(_serve(telegram, port, parties, mode))


async def _serve(telegram: StandIn, port: int, parties: list[Party], mode: str) -> None:
    async with serve(telegram, port) as url:
        print(json.dumps({"TELEGRAM_API_URL": url, "BOT_TOKEN": telegram.token}), flush=True)
        await asyncio.gather(*(party.play_in_real_time(mode, ROUND_SECONDS) for party in parties))
    taps = telegram.taps.values()
    totals = {
        "calls": len(telegram.calls),
        "floods": telegram.floods,
        "taps": len(taps),
        "unanswered_taps": sum(tap.answer is None for tap in taps),
    }
    print(json.dumps(totals))


if __name__ == "__main__":
    typer.run(main)
