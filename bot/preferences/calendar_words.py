"""One language's words for days and dates, from its catalogue and from Babel."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from babel import Locale

from bot.preferences.hours import PARTS_OF_DAY
from bot.preferences.words import listed_in
from locales import words_of
from locales.folding import fold, letters

_CONTEXTS = ("format", "stand-alone")
_WIDTHS = ("wide", "abbreviated")


@dataclass(frozen=True)
class CalendarWords:
    """All folded. Monday is 0 and January is 1."""

    language: str
    weekdays: dict[str, int]
    months: dict[str, int]
    # Today, tomorrow and the day after, as days from today.
    near_days: dict[str, int]
    daily: frozenset[str]
    weekly: frozenset[str]
    # Endings that make a weekday mean every week, as in "Fridays".
    weekly_endings: frozenset[str]
    # Endings that add nothing to a day, a month or a unit: ordinals and cases.
    endings: frozenset[str]
    next: frozenset[str]
    from_now: frozenset[str]
    fillers: frozenset[str]
    morning: frozenset[str]
    # Phrases of an hour, whose words say nothing of the day: "the" in "in the evening".
    hour_phrases: frozenset[str]
    # Then 3/4 and 9:30 are unclear.
    writes_month_first: bool
    has_12_hour_clock: bool


@cache
def calendar_words(code: str) -> CalendarWords:
    locale = Locale.parse(code)

    def words(*keys: str) -> frozenset[str]:
        return frozenset(word for key in keys for word in listed_in(code, key))

    def numbered(key: str) -> dict[str, int]:
        listed = enumerate(words_of(code, key).split(","))
        return {form: n for n, forms in listed for form in fold(forms).split("/") if form}

    parts_of_day = words(*(f"typed.{part}" for part in PARTS_OF_DAY))
    return CalendarWords(
        language=code,
        weekdays=_names(locale.days) | numbered("typed.weekdays"),
        months=_names(locale.months),
        near_days=numbered("typed.near_days"),
        daily=words("typed.daily"),
        weekly=words("typed.weekly"),
        weekly_endings=words("typed.weekly_endings"),
        endings=words("typed.date_endings"),
        next=words("typed.next"),
        from_now=words("typed.from_now"),
        fillers=words("typed.around_day"),
        morning=words("typed.morning"),
        hour_phrases=frozenset(each for each in parts_of_day if " " in each),
        writes_month_first=locale.date_formats["short"].pattern.startswith("M"),
        has_12_hour_clock="h" in locale.time_formats["short"].pattern,
    )


def _names(table: Any) -> dict[str, int]:
    """Babel's names in full and shortened, but for single letters."""
    return {
        fold(name): number
        for context in _CONTEXTS
        for width in _WIDTHS
        for number, name in table[context][width].items()
        if len(letters(name)) > 1
    }
