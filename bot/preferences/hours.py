"""An hour of the day as people type it, and whether a forum day's hours fit together."""

from collections.abc import Mapping, Sequence
from datetime import time

import regex

from bot.preferences.spoken_hours import read_spoken
from bot.preferences.words import InvalidValue, means, spellings, without
from bot.table.setup import HOUR, MINUTE, span
from locales import LANGUAGES
from locales.folding import fold

SHORTEST_NIGHT = 15 * MINUTE
LONGEST_NIGHT = 12 * HOUR
SHORTEST_TIME_TO_PICK = HOUR

# The hours of a 24-hour clock that each part of the day can mean.
PARTS_OF_DAY = {
    "am": range(12),
    "pm": range(12, 24),
    "morning": range(1, 12),
    "afternoon": range(11, 19),
    "evening": (*range(16, 24), 0),
    "at_night": (*range(20, 24), *range(6)),
}
_NAMED = {"noon": time(12), "midnight": time(0)}

_CLOCK = (
    r"(?:(?P<part>\L<parts>) )?"
    r"(?P<hour>\d\d?)(?:(?:[:.,\- ]| ?\L<hours> ?)?(?P<minute>\d\d)(?::00)?(?: ?\L<minutes>)?)?"
    r"(?: ?\L<hours>)?(?: ?(?P<part>\L<parts>))?"
)
# Without its spare word, "10 to 11" would be 10:11.
_TWO_NUMBERS = r"\d\W*\L<spare>\W*\d"


def read_hour(text: str, languages: Sequence[str] = LANGUAGES) -> time:
    """In figures, with the words of any of our languages, or as it is spoken in one of these."""
    text = fold(text)
    bare = without(text, "typed.around_hour")
    for name, hour in _NAMED.items():
        if means(bare, f"typed.{name}"):
            return hour
    parts = {word: part for part in PARTS_OF_DAY for word in spellings(f"typed.{part}")}
    units = spellings("typed.hour")
    found = regex.fullmatch(
        _CLOCK,
        bare.rstrip("-' "),
        parts=list(parts),
        hours=units,
        minutes=spellings("typed.minute"),
    )
    if found and not regex.search(_TWO_NUMBERS, text, spare=spellings("typed.around_hour") - units):
        return _time(
            int(found["hour"]),
            int(found["minute"] or 0),
            [parts[word] for word in found.captures("part")],
            is_24_hour=bool(found["minute"]) or found["hour"].startswith("0"),
        )
    for code in languages:
        if spoken := read_spoken(text, code, PARTS_OF_DAY):
            return _time(spoken.number, spoken.minute, spoken.parts, is_24_hour=False)
    raise InvalidValue("not_an_hour")


def is_spoken_hour(text: str, language: str) -> bool:
    return read_spoken(fold(text), language, PARTS_OF_DAY) is not None


def require_sensible(hours: Mapping[str, time]) -> None:
    """Refuses a night that is too short or too long, and a deadline outside the day."""
    dusk, dawn = hours["dusk"], hours["dawn"]
    night = {"dusk": f"{dusk:%H:%M}", "dawn": f"{dawn:%H:%M}"}
    if span(dusk, dawn) < SHORTEST_NIGHT:
        raise InvalidValue("short_night", **night, minutes=int(SHORTEST_NIGHT / MINUTE))
    if span(dusk, dawn) > LONGEST_NIGHT:
        raise InvalidValue("long_night", **night, hours=int(LONGEST_NIGHT / HOUR))
    for name, hour in hours.items():
        fits = SHORTEST_TIME_TO_PICK <= span(dawn, hour) <= span(dawn, dusk)
        if name not in night and not fits:
            raise InvalidValue("picks_outside_day", **night, picks=f"{hour:%H:%M}")


def _time(number: int, minute: int, parts: list[str], *, is_24_hour: bool) -> time:
    if len(parts) > 1:
        raise InvalidValue("not_an_hour")
    if minute > 59 or (number, minute) > (24, 0):
        raise InvalidValue("no_such_hour")
    if parts:
        return time(_within(parts[0], number), minute)
    if 1 <= number <= 12 and not is_24_hour:
        early, late = time(number % 12, minute), time(number % 12 + 12, minute)
        raise InvalidValue("which_half", early=f"{early:%H:%M}", late=f"{late:%H:%M}")
    return time(number % 24, minute)


def _within(part: str, number: int) -> int:
    readings = (number % 12, number % 12 + 12) if 1 <= number <= 12 else (number % 24,)
    for hour in readings:
        if hour in PARTS_OF_DAY[part]:
            return hour
    raise InvalidValue("no_such_hour")
