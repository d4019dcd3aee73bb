"""The kinds of value that a setting takes: how each is read, shown and offered on buttons."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

from babel import Locale

from bot.preferences.hours import read_hour
from bot.preferences.lengths import names_a_year, read_length
from bot.preferences.masks import MOST_MASKS, read_masks
from bot.preferences.modes import mode_named
from bot.preferences.words import InvalidValue, means
from bot.preferences.zones import read_zone
from bot.table.setup import DAY, HOUR, MINUTE
from engine import MODES
from locales import LANGUAGES, Language, own_name
from locales.folding import letters

OFF = "off"

_ROUND_SECONDS = (10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600)


class Kind:
    """A button carries an offer, which is read as if it had been typed."""

    # On its section's page, and on the setting's own page. A choice has no page of its own.
    offers: Sequence[str] = ()
    page_offers: Sequence[str] | None = None

    def read(self, text: str) -> Any:
        raise NotImplementedError

    def is_too_long(self, text: str, language: str) -> bool:
        """Whether the typist's language makes too much of what `read` takes in another."""
        return False

    def show(self, speech: Language, value: Any) -> str:
        raise NotImplementedError

    def hint(self, speech: Language) -> str:
        """What may be typed."""
        shown = (self.show(speech, self.read(offer)) for offer in self.offers)
        return speech.text("settings.type.choice", values=", ".join(shown))


class Choice(Kind):
    """A value's texts are `settings.value.<word>` and `typed.<word>`."""

    def __init__(self, *values: object) -> None:
        words = {None: "auto", True: "on", False: OFF}
        self._values = {words[v] if v is None or type(v) is bool else str(v): v for v in values}
        self.offers = tuple(self._values)

    def read(self, text: str) -> object:
        for word, value in self._values.items():
            if letters(text) == letters(word) or means(
                text, f"settings.value.{word}", f"typed.{word}"
            ):
                return value
        raise InvalidValue("no_such_value")

    def show(self, speech: Language, value: object) -> str:
        word = next(word for word, meant in self._values.items() if meant == value)
        return speech.plain(key) if speech.has(key := f"settings.value.{word}") else word


class LanguageChoice(Kind):
    offers = LANGUAGES

    def read(self, text: str) -> str:
        for code in LANGUAGES:
            names = (code, *(Locale(speech).languages[code] for speech in LANGUAGES))
            if letters(text) in map(letters, names) or means(text, f"typed.{code}"):
                return code
        raise InvalidValue("no_such_value")

    def show(self, speech: Language, value: str) -> str:
        return own_name(value)


class ModeChoice(Kind):
    """One of the registered modes, or off."""

    @property
    def offers(self) -> Sequence[str]:  # type: ignore[override]
        return (*MODES, OFF)

    def read(self, text: str) -> object:
        return mode_named(text) or Choice(OFF).read(text)

    def show(self, speech: Language, value: str) -> str:
        return speech.plain(f"mode.{value}.name" if value in MODES else "settings.value.off")


@dataclass
class Length(Kind):
    shortest: float
    longest: float
    offers: Sequence[str] = ()

    def __post_init__(self) -> None:
        self.page_offers = self.offers

    @classmethod
    def around(cls, usual: float, shortest: float, longest: float) -> Self:
        """A length that offers five round values about the usual one; the first is 0 if allowed."""
        ladder = sorted({int(usual), *(n for n in _ROUND_SECONDS if shortest <= n <= longest)})
        near = ladder[max(min(ladder.index(int(usual)) - 2, len(ladder) - 5), 0) :][:5]
        offered = near if shortest else [0, *near[1:]]
        return cls(shortest, longest, [f"{n // 60}:{n % 60:02}" for n in offered])

    def read(self, text: str) -> float:
        seconds = read_length(text, MINUTE if self.longest <= HOUR else HOUR)
        if not self.shortest <= seconds <= self.longest:
            raise InvalidValue("too_short" if seconds < self.shortest else "too_long")
        return seconds

    def is_too_long(self, text: str, language: str) -> bool:
        return names_a_year(text, language)

    def show(self, speech: Language, value: float) -> str:
        return speech.duration(value) if value else speech.plain("settings.value.off")

    def hint(self, speech: Language) -> str:
        return speech.text(
            "settings.type.brief_length" if self.longest < DAY else "settings.type.long_length",
            shortest=speech.duration(self.shortest) if self.shortest else "0",
            longest=speech.duration(self.longest),
        )


class LengthOrAuto(Length):
    """None leaves it to the pace."""

    def read(self, text: str) -> float | None:  # type: ignore[override]
        with suppress(InvalidValue):
            return None if Choice(None, False).read(text) is None else 0.0
        return super().read(text)

    def show(self, speech: Language, value: float | None) -> str:
        return speech.plain("settings.value.auto") if value is None else super().show(speech, value)


@dataclass
class Hour(Kind):
    offers: Sequence[str] = ()
    page_offers = tuple(f"{hour:02}:00" for hour in range(24))
    read = staticmethod(read_hour)

    def show(self, speech: Language, value: object) -> str:
        return f"{value:%H:%M}"

    def hint(self, speech: Language) -> str:
        return speech.text("settings.type.hour")


class Zone(Kind):
    page_offers = (
        *("Asia/Baku", "Europe/Moscow", "Europe/Istanbul", "Europe/Kyiv", "Europe/Berlin"),
        *("Europe/London", "Asia/Tashkent", "America/New_York", "America/Los_Angeles"),
    )
    read = staticmethod(read_zone)

    def show(self, speech: Language, value: str) -> str:
        return speech.zone(value)

    def hint(self, speech: Language) -> str:
        return speech.text("settings.type.zone")


class Masks(Kind):
    page_offers = ()
    read = staticmethod(read_masks)

    def show(self, speech: Language, value: list[str]) -> str:
        key = "settings.masks.count" if value else "settings.masks.none"
        return speech.plain(key, count=len(value))

    def hint(self, speech: Language) -> str:
        return speech.text("settings.type.masks", most=MOST_MASKS)


SWITCH = Choice(True, False)
SWITCH_OR_AUTO = Choice(None, True, False)
