"""`mafia-bot demo`"""

import asyncio
import io
import secrets
import sys
from typing import Annotated

import typer

from bot.cli.arguments import FIRST_MODE, Language, Mode


def demo(
    mode: Mode = FIRST_MODE,
    players: Annotated[int, typer.Option(help="How many sit at the table.")] = 9,
    seed: Annotated[int | None, typer.Option(help="The same seed plays the same game.")] = None,
    language: Language = "en",
) -> None:
    """Watch scripted users play a whole game. Needs no token."""
    from rich.console import Console

    import locales
    from engine import MODES

    fewest, most = MODES[mode].min_players, MODES[mode].max_players
    if not fewest <= players <= most:
        reason = f"{mode} takes {fewest} to {most} players."
        raise typer.BadParameter(reason, param_hint="--players")

    from bot.playground.demo import show_game

    seed = secrets.randbelow(1_000_000) if seed is None else seed
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal or a file in an old encoding has no emoji.
        sys.stdout.reconfigure(errors="replace")
    console = Console(highlight=False)
    console.width = min(console.width, 100)
    asyncio.run(show_game(console, mode, players, seed, locales.language(language)))
