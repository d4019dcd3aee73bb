"""A mode or a pace as people type it: by its id, or by its name in any of our languages."""

from bot.preferences.words import means, names
from bot.table.setup import PACES, Pace
from engine import MODES
from locales.folding import letters


def mode_named(word: str) -> str | None:
    # An id needs no catalogue read.
    if (plain := letters(word)) in (*MODES, *PACES):
        return plain if plain in MODES else None
    return next((m for m in MODES if plain in names(f"mode.{m}.name", f"typed.{m}")), None)


def pace_named(word: str) -> Pace | None:
    named = (p for p in PACES if word == p or means(word, f"settings.value.{p}", f"typed.{p}"))
    return next(named, None)
