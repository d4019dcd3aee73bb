"""An hour of the day as people type it, and whether a forum day's hours fit together."""

from collections.abc import Mapping
from datetime import time

import regex

from bot.preferences.words import InvalidValue, means, spellings, without
from bot.table.setup import HOUR, MINUTE, span
from locales.folding import fold

SHORTEST_NIGHT = 15 * MINUTE
LONGEST_NIGHT = 12 * HOUR
SHORTEST_TIME_TO_PICK = HOUR

# The hours of a 24-hour clock that each part of the day can mean.
_PARTS_OF_DAY = {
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


def read_hour(text: str) -> time:
    for name, hour in _NAMED.items():
        if means(without(fold(text), "typed.around_hour"), f"typed.{name}"):
            return hour
    parts = {word: part for part in _PARTS_OF_DAY for word in spellings(f"typed.{part}")}
    found = regex.fullmatch(
        _CLOCK,
        without(fold(text), "typed.around_hour").rstrip("-' "),
        parts=list(parts),
        hours=spellings("typed.hour"),
        minutes=spellings("typed.minute"),
    )
    if not found or len(found.captures("part")) > 1:
        raise InvalidValue("not_an_hour")
    number, minute = int(found["hour"]), int(found["minute"] or 0)
    if minute > 59 or (number, minute) > (24, 0):
        raise InvalidValue("no_such_hour")
    if found["part"]:
        return time(_within(parts[found["part"]], number), minute)
    if 1 <= number <= 12 and not found["minute"] and not found["hour"].startswith("0"):
        raise InvalidValue(
            "which_half", early=f"{number % 12:02}:00", late=f"{number % 12 + 12}:00"
        )
    return time(number % 24, minute)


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


def _within(part: str, number: int) -> int:
    readings = (number % 12, number % 12 + 12) if 1 <= number <= 12 else (number % 24,)
    for hour in readings:
        if hour in _PARTS_OF_DAY[part]:
            return hour
    raise InvalidValue("no_such_hour")
