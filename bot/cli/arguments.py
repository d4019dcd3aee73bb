"""The arguments that several commands take."""

from collections.abc import Collection
from typing import Annotated

import typer


def _one_of(known: Collection[str], typed: str) -> str:
    if (word := typed.strip().lower()) not in known:
        raise typer.BadParameter(f"choose from {', '.join(known)}")
    return word


def _mode(typed: str) -> str:
    from engine import MODES

    return _one_of(MODES, typed)


def _language(typed: str) -> str:
    from locales import LANGUAGES

    return _one_of(LANGUAGES, typed)


Mode = Annotated[str, typer.Argument(metavar="MODE", help="classic or ranked.", callback=_mode)]
Language = Annotated[str, typer.Option(help="A language's code, such as ru.", callback=_language)]
