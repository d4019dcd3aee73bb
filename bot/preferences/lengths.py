"""A length of time as people type it: `90s`, `2 min`, `1:30`, `1,5 min`, `half an hour`."""

from functools import cache

import regex
from babel.units import format_unit

from bot.preferences.words import InvalidValue, entries, spellings
from bot.table.setup import DAY, HOUR, MINUTE
from locales import LANGUAGES, words_of
from locales.folding import fold

_UNITS = {"week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1.0}
_NEXT_SMALLER = {HOUR: MINUTE, MINUTE: 1.0}
_FRACTIONS = {"half": 0.5, "one_and_a_half": 1.5}

_STOPWATCH = regex.compile(r"(\d{1,3}):([0-5]\d)(?::([0-5]\d))? ?(\p{L}*)")
# "2 min 30" and "1h30" leave out the last unit; "a minute" and "minute" are both one.
_PARTS = (
    r"(?:(?P<part>(?:(?P<number>\d{1,7}(?:[.,]\d{1,3})?|\L<numbers>) ?)?(?P<unit>\L<units>))"
    r"(?!\p{L})[.,]? ?(?:\L<joints> )?)+(?P<rest>[0-5]?\d)?"
)


def read_length(text: str, stopwatch_unit: float = MINUTE) -> float:
    """In whole seconds. `stopwatch_unit` is what stands before the colon in `1:30`."""
    text = fold(text)
    if text == "0" or text in spellings("typed.off"):
        return 0.0
    if regex.fullmatch(r"\d+(?:[.,]\d+)?", text):
        raise InvalidValue("no_unit")
    if shown := _STOPWATCH.fullmatch(text):
        return _stopwatch(shown, stopwatch_unit)
    found = regex.fullmatch(
        _PARTS, text, numbers=list(_numbers()), units=list(_units()), joints=spellings("typed.and")
    )
    if not found:
        raise InvalidValue("not_a_length")
    units = [_units()[word] for word in found.captures("unit")]
    if units != sorted(set(units), reverse=True):
        raise InvalidValue("not_a_length")
    parts = zip(found.captures("part"), found.captures("unit"), units, strict=True)
    seconds = sum(_amount(part.removesuffix(word).strip()) * unit for part, word, unit in parts)
    if found["rest"]:
        if units[-1] not in _NEXT_SMALLER:
            raise InvalidValue("no_unit")
        seconds += int(found["rest"]) * _NEXT_SMALLER[units[-1]]
    return float(round(seconds))


def names_a_year(text: str, language: str) -> bool:
    """Whether the text has that language's word for a year.

    `read_length` knows all languages at once, and the Russian for a year is the Ukrainian short
    form of an hour.
    """
    year = fold(format_unit(1, "duration-year", locale=language)).split()[-1]
    return year in regex.findall(r"\p{L}+", fold(text))


def may_name_a_year(text: str, language: str | None) -> bool:
    """Whether its unit is a year in some language, and is not a known unit of this one."""
    own = (words_of(language, f"typed.{unit}") for unit in _UNITS) if language else ()
    known = {fold(word) for listed in own for word in listed.split(",")}
    foreign = " ".join(word for word in regex.findall(r"\p{L}+", fold(text)) if word not in known)
    return any(names_a_year(foreign, code) for code in LANGUAGES)


def _stopwatch(shown: regex.Match[str], usual_unit: float) -> float:
    first, second, third, word = shown.groups()
    unit = _units().get(word) if word else HOUR if third else usual_unit
    if unit not in _NEXT_SMALLER or (third and unit != HOUR):
        raise InvalidValue("not_a_length")
    return int(first) * unit + int(second) * _NEXT_SMALLER[unit] + int(third or 0)


def _amount(number: str) -> float:
    if not number[:1].isdigit():
        return _numbers()[number] if number else 1.0
    whole, _, decimals = number.replace(",", ".").partition(".")
    # "1.30 min" is 78 seconds or 90, and "1,000 s" is one or a thousand.
    if len(decimals) > 1 and decimals not in ("25", "75"):
        raise InvalidValue("unclear_fraction")
    return float(f"{whole}.{decimals}")


@cache
def _units() -> dict[str, float]:
    return {word: size for unit, size in _UNITS.items() for word in spellings(f"typed.{unit}")}


@cache
def _numbers() -> dict[str, float]:
    found = {word: part for name, part in _FRACTIONS.items() for word in spellings(f"typed.{name}")}
    for counting in entries("typed.numbers"):
        for number, forms in enumerate(counting, 1):
            found.update(dict.fromkeys(fold(forms).split("/"), number))
    return found
