"""The kinds of value. A button carries one of a kind's `offers`, which is read as if typed."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import time

from babel import Locale

from bot.preferences.hours import read_hour
from bot.preferences.lengths import read_length
from bot.preferences.masks import read_masks
from bot.preferences.words import InvalidValue, letters, means
from bot.preferences.zones import read_zone
from bot.table.setup import HOUR, MINUTE
from locales import LANGUAGES


@dataclass(frozen=True)
class Choice:
    # By the word whose texts are `settings.value.<word>` and `typed.<word>`.
    values: Mapping[str, object]

    @property
    def offers(self) -> tuple[str, ...]:
        return tuple(self.values)

    def read(self, text: str) -> object:
        for word, value in self.values.items():
            if letters(text) == word or means(text, f"settings.value.{word}", f"typed.{word}"):
                return value
        raise InvalidValue("no_such_value")


@dataclass(frozen=True)
class LanguageChoice:
    offers: tuple[str, ...] = LANGUAGES

    def read(self, text: str) -> str:
        for code in LANGUAGES:
            names = (code, *(Locale(speech).languages[code] for speech in LANGUAGES))
            if letters(text) in map(letters, names) or means(text, f"typed.{code}"):
                return code
        raise InvalidValue("no_such_value")


@dataclass(frozen=True)
class Length:
    shortest: float
    longest: float
    offers: tuple[str, ...]

    @property
    def is_brief(self) -> bool:
        """Counted in minutes and seconds, rather than in hours and days."""
        return self.longest <= HOUR

    def read(self, text: str) -> float:
        seconds = read_length(text, MINUTE if self.is_brief else HOUR)
        if not self.shortest <= seconds <= self.longest:
            raise InvalidValue("too_short" if seconds < self.shortest else "too_long")
        return seconds


@dataclass(frozen=True)
class Hour:
    offers: tuple[str, ...]

    def read(self, text: str) -> time:
        return read_hour(text)


@dataclass(frozen=True)
class Zone:
    offers: tuple[str, ...]

    def read(self, text: str) -> str:
        return read_zone(text)


@dataclass(frozen=True)
class Masks:
    offers: tuple[str, ...] = ()

    def read(self, text: str) -> list[str]:
        return read_masks(text)


Kind = Choice | LanguageChoice | Length | Hour | Zone | Masks


def choice(*words: str) -> Choice:
    return Choice({word: word for word in words})


SWITCH = Choice({"on": True, "off": False})
SWITCH_OR_AUTO = Choice({"auto": None, **SWITCH.values})
