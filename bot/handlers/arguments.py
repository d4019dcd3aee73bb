"""The one reader of what follows a command. Every word fills a parameter, or all is refused."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import regex

from bot.preferences.kinds import LanguageChoice
from bot.preferences.lengths import read_length
from bot.preferences.modes import mode_named, pace_named
from bot.preferences.words import InvalidValue, fold, letters

T = TypeVar("T")

# The most words that one value may have, as in "an hour and a half".
LONGEST_VALUE = 8


@dataclass(frozen=True, eq=False)
class Parameter(Generic[T]):
    """Something that a command may be given, once. Parameters come in any order."""

    # The value that these words stand for, or None.
    read: Callable[[str], T | None]
    # It takes all the words that are left, as they were typed.
    takes_rest: bool = False


Values = Mapping[Parameter[Any], Any]


class BadArguments(Exception):
    """Some word is no value of any parameter, or a second value of one."""


def read_arguments(text: str, parameters: Sequence[Parameter[Any]]) -> Values:
    """The values by parameter. None is required: a handler asks for what it lacks."""
    if not (text := text.strip()):
        return {}
    for parameter in parameters:
        if taken := _take(text, parameter):
            # A word that fits two parameters goes to the one that lets the rest be read.
            with suppress(BadArguments):
                others = [other for other in parameters if other is not parameter]
                return {parameter: taken[0], **read_arguments(taken[1], others)}
    raise BadArguments


def _take(text: str, parameter: Parameter[T]) -> tuple[T, str] | None:
    """The value of the most leading words that have one, and the text after them."""
    leading = regex.match(rf"(?:(\S+)\s*){{1,{LONGEST_VALUE}}}", text)
    assert leading
    for end in [len(text)] if parameter.takes_rest else reversed(leading.ends(1)):
        if (value := parameter.read(text[:end])) is not None:
            return value, text[end:]
    return None


def _whole_number(text: str) -> int | None:
    found = regex.fullmatch(r"([+-]?) ?(\d{1,9})", fold(text))
    return int(found[1] + found[2]) if found else None


def _length(text: str) -> float | None:
    try:
        return read_length(text.removeprefix("+")) or None
    except InvalidValue:
        return None


def _language(text: str) -> str | None:
    try:
        return LanguageChoice().read(text)
    except InvalidValue:
        return None


def _in_words(read: Callable[[str], T | None]) -> Callable[[str], T | None]:
    """Names are compared by their letters, which must not swallow a word that has none."""
    return lambda text: read(text) if all(map(letters, text.split())) else None


MODE = Parameter(_in_words(mode_named))
PACE = Parameter(_in_words(pace_named))
LANGUAGE = Parameter(_in_words(_language))
NUMBER = Parameter(_whole_number)
# In seconds, and more than none.
LENGTH = Parameter(_length)
# For a handler that reads the words itself, and answers for every one of them.
TEXT = Parameter(str, takes_rest=True)
