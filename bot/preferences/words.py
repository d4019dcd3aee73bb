"""Typed words, in all of our languages at once: people type in one and play in another."""

from collections.abc import Sequence
from functools import cache

import regex

from bot.table.phrases import Fact, Phrase
from locales import in_every_language, words_of
from locales.folding import fold as fold
from locales.folding import letters as letters


class InvalidValue(Exception):
    """A value that cannot be taken, why, and the values that may have been meant."""

    def __init__(self, reason: str, perhaps: Sequence[str] = (), /, **facts: Fact) -> None:
        super().__init__(reason)
        self.perhaps = perhaps
        self.reason = reason
        self.cause = Phrase(f"settings.unfit.{reason}", **facts)


def entries(key: str) -> list[list[str]]:
    """For each language, the comma-separated parts of that text."""
    return [[part.strip() for part in text.split(",")] for text in in_every_language(key)]


def listed_in(code: str, key: str) -> list[str]:
    """One language's comma-separated parts of that text, folded. A dash stands for none."""
    return [fold(part) for part in words_of(code, key).split(",") if letters(part)]


@cache
def spellings(*keys: str) -> frozenset[str]:
    return frozenset(fold(word) for key in keys for listed in entries(key) for word in listed)


@cache
def names(*keys: str) -> frozenset[str]:
    """The spellings as `letters` gives them."""
    return frozenset(map(letters, spellings(*keys)))


def means(text: str, *keys: str) -> bool:
    return letters(text) in names(*keys)


def without(text: str, key: str) -> str:
    """A folded text less the words that add nothing, such as "at" before an hour."""
    found = regex.sub(r"(?<!\p{L})\L<spare>(?!\p{L})", " ", text, spare=spellings(key))
    return " ".join(found.split())
