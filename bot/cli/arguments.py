"""The arguments that several commands take."""

import re
from collections.abc import Collection
from typing import Annotated

import typer

from bot.cli.terminal import fail
from engine import MODES

FIRST_MODE = next(iter(MODES))


def chat_id(typed: str) -> int:
    """A person's Telegram id or a group's, as it is pasted. Ends the command if it is neither."""
    bare = re.sub("[−–—‑]", "-", typed.strip(" \t\r\n\u00a0\u200b\u200e\"'`"))
    if not re.fullmatch(r"-?[1-9][0-9]{0,15}", bare):
        fail(
            f"{typed[:40]!r} is not a Telegram id. A person's is a number such as 123456789, and "
            "a group's starts with a minus; `mafia-bot people GAME` shows both."
        )
    return int(bare)


def _one_of(known: Collection[str], typed: str) -> str:
    if (word := typed.strip().lower()) not in known:
        raise typer.BadParameter(f"choose from {', '.join(known)}")
    return word


def _mode(typed: str) -> str:
    return _one_of(MODES, typed)


def _language(typed: str) -> str:
    from locales import LANGUAGES

    return _one_of(LANGUAGES, typed)


Mode = Annotated[
    str, typer.Argument(metavar="MODE", help=f"One of {', '.join(MODES)}.", callback=_mode)
]
Language = Annotated[str, typer.Option(help="A language's code, such as ru.", callback=_language)]
