"""One language's words for days and dates, from its catalogue and from Babel."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from babel import Locale

from locales import words_of
from locales.folding import fold, letters

_CONTEXTS = ("format", "stand-alone")
_WIDTHS = ("wide", "abbreviated")


@dataclass(frozen=True)
class CalendarWords:
    """All folded. Monday is 0 and January is 1."""

    weekdays: dict[str, int]
    months: dict[str, int]
    # Today, tomorrow and the day after, as days from today.
    near_days: dict[str, int]
    weekly: frozenset[str]
    # Endings that make a weekday mean every week, as in "Fridays".
    weekly_endings: frozenset[str]
    # Endings that add nothing to a day, a month or a unit: ordinals and cases.
    endings: frozenset[str]
    next: frozenset[str]
    from_now: frozenset[str]
    fillers: frozenset[str]
    morning: frozenset[str]
    # Then 3/4 and 9:30 are unclear.
    writes_month_first: bool
    has_12_hour_clock: bool


@cache
def calendar_words(code: str) -> CalendarWords:
    locale = Locale.parse(code)

    def listed(key: str) -> list[str]:
        return [fold(part) for part in words_of(code, key).split(",")]

    def words(key: str) -> frozenset[str]:
        return frozenset(filter(letters, listed(key)))

    def numbered(key: str) -> dict[str, int]:
        return {form: n for n, forms in enumerate(listed(key)) for form in forms.split("/") if form}

    return CalendarWords(
        weekdays=_names(locale.days) | numbered("typed.weekdays"),
        months=_names(locale.months),
        near_days=numbered("typed.near_days"),
        weekly=words("typed.weekly"),
        weekly_endings=words("typed.weekly_endings"),
        endings=words("typed.date_endings"),
        next=words("typed.next"),
        from_now=words("typed.from_now"),
        fillers=words("typed.around_day"),
        morning=words("typed.morning"),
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
