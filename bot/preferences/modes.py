"""A mode or a pace as people type it: by its id, or by its name in any of our languages."""

from functools import cache

from bot.preferences.words import letters, means, spellings
from bot.table.setup import PACES, Pace
from engine import MODES


def mode_named(word: str) -> str | None:
    return mode_names().get(letters(word))


def pace_named(word: str) -> Pace | None:
    for pace in PACES:
        if means(word, f"settings.value.{pace}", f"typed.{pace}"):
            return pace
    return None


@cache
def mode_names() -> dict[str, str]:
    return {
        letters(name): mode
        for mode in MODES
        for name in (mode, *spellings(f"mode.{mode}.name", f"typed.{mode}"))
    }
