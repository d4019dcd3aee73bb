"""An hour as it is spoken in one language: `nine`, `half past 9`, `toʻqqizda`, `полдесятого`."""

from collections.abc import Collection
from dataclasses import dataclass

import regex

from bot.preferences.words import listed_in

_HOUR = r"(?P<hour>\d\d?|\L<hours>)(?:[-']?\L<endings>)?"


@dataclass(frozen=True)
class SpokenHour:
    number: int
    minute: int
    # The parts of the day that were named with it.
    parts: list[str]


def read_spoken(text: str, code: str, parts_of_day: Collection[str]) -> SpokenHour | None:
    """From a folded text. Languages are not mixed, since the Turkish for ten is "on"."""
    # In Uzbek "12 yarim tunda", "half" may belong to the hour or to "midnight".
    if any(midnight in text for midnight in listed_in(code, "typed.midnight")):
        return None
    plain = _numbered(code, "typed.clock_hours")
    hours = _numbered(code, "typed.half_to_hours") | plain
    if not hours:
        return None
    parts = {word: part for part in parts_of_day for word in listed_in(code, f"typed.{part}")}
    beside = r"(?:(?P<part>\L<parts>)|\L<spare>)"
    found = regex.fullmatch(
        rf"(?:{beside} )*"
        rf"(?:{_HOUR}|(?P<past>{_shapes(code, 'half_past')})|(?P<to>{_shapes(code, 'half_to')}))"
        rf"\L<endings>?(?: {beside})*",
        text,
        hours=list(hours),
        endings=["", *listed_in(code, "typed.hour_endings")],
        parts=list(parts),
        spare=listed_in(code, "typed.around_hour") + listed_in(code, "typed.hour"),
    )
    if not found:
        return None
    number = hours.get(found["hour"]) or int(found["hour"])
    if found["to"]:
        # Only a 12-hour clock is read so, and the hour before one is twelve.
        if not 1 <= number <= 12:
            return None
        number = number - 1 or 12
    elif found["hour"] in hours.keys() - plain.keys():
        return None
    minute = 30 if found["past"] or found["to"] else 0
    return SpokenHour(number, minute, [parts[word] for word in found.captures("part")])


def _numbered(code: str, key: str) -> dict[str, int]:
    listed = enumerate(listed_in(code, key), 1)
    return {form: number for number, forms in listed for form in forms.split("/")}


def _shapes(code: str, name: str) -> str:
    """A pattern for a list such as `half past #, # thirty`. A space may be a dash, or left out."""
    shapes = (
        "[ '-]?".join(_HOUR if word == "#" else regex.escape(word) for word in shape.split())
        for shape in listed_in(code, f"typed.{name}")
    )
    return "|".join(shapes) or "(*FAIL)"
