"""Typed words, in all of our languages at once: people type in one and play in another."""

import unicodedata
from functools import cache

import regex

from bot.table.phrases import Fact, Phrase
from locales import LANGUAGES, language

# Dashes of all kinds, and the letters that people replace when their keyboard lacks them.
_PLAINER = str.maketrans("−–—‑ıə", "----ie")
_QUOTES = "\"'`«»“”„‘’"


class InvalidValue(Exception):
    """A value that cannot be taken, and why."""

    def __init__(self, reason: str, /, **facts: Fact) -> None:
        super().__init__(reason)
        self.reason = reason
        self.cause = Phrase(f"settings.unfit.{reason}", **facts)


def fold(text: str) -> str:
    """Without case, accents, spare spaces, or the quotes and the full stop around it."""
    bare = regex.sub(r"\p{M}", "", unicodedata.normalize("NFKD", text.casefold()))
    return " ".join(bare.translate(_PLAINER).split()).lstrip(_QUOTES).rstrip(_QUOTES + ".,;! ")


def letters(text: str) -> str:
    """What is left to compare of a name: `New York`, `new_york` and `new-york` are alike."""
    return regex.sub(r"[^\p{L}\p{N}]", "", fold(text))


@cache
def entries(key: str) -> tuple[tuple[str, ...], ...]:
    """For each language, the comma-separated parts of that text."""
    speeches = (language(code) for code in LANGUAGES)
    return tuple(
        tuple(part.strip() for part in speech.plain(key).split(","))
        for speech in speeches
        if speech.has(key)
    )


@cache
def spellings(*keys: str) -> frozenset[str]:
    return frozenset(fold(word) for key in keys for listed in entries(key) for word in listed)


def means(text: str, *keys: str) -> bool:
    return letters(text) in map(letters, spellings(*keys))


def without(text: str, key: str) -> str:
    """A folded text less the words that add nothing, such as "at" before an hour."""
    spare = spellings(key)
    found = regex.sub(r"(?<!\p{L})\L<spare>(?!\p{L})", " ", text, spare=spare)
    return " ".join(found.split())
