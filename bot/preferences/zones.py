"""A time zone as people type it: a city or a country in any of our languages, or an offset."""

from collections import defaultdict
from difflib import get_close_matches
from functools import cache
from zoneinfo import available_timezones

import regex
from babel import Locale
from babel.core import get_global
from babel.dates import get_timezone_location

from bot.preferences.words import InvalidValue, entries, spellings, without
from locales import LANGUAGES
from locales.folding import fold, letters

# In minutes east of Greenwich.
_OFFSETS = range(-12 * 60, 14 * 60 + 1, 15)
_MOSCOW = 3 * 60
_DECIMAL_HOURS = {"5": 30, "75": 45}
_MOST_SUGGESTIONS = 4

_OFFSET = regex.compile(
    r"(?P<base>[\p{L}/]*) ?(?P<sign>[+-]) ?(?P<hours>\d\d?)"
    r"(?:[.,](?P<decimals>5|75)|[:.,]?(?P<minutes>[0-5]\d))?"
)


def read_zone(text: str) -> str:
    """An IANA name, or a fixed offset in the form `UTC+05:30`."""
    text = without(fold(text), "typed.around_zone").strip("() ")
    if offset := _OFFSET.fullmatch(text):
        return _fixed(offset)
    if text.removeprefix("etc/") in spellings("typed.utc"):
        return "UTC"
    places = _places()
    zones = sorted(places.get(letters(text), ()))
    if len(zones) > 1:
        raise InvalidValue("several_zones", zones if len(zones) <= _MOST_SUGGESTIONS else [])
    if not zones:
        alike = get_close_matches(letters(text), places, n=1, cutoff=0.75)
        raise InvalidValue(
            "not_a_zone", [z for a in alike if len(places[a]) == 1 for z in places[a]]
        )
    return zones[0]


def _fixed(offset: regex.Match[str]) -> str:
    minutes = _DECIMAL_HOURS.get(offset["decimals"]) or int(offset["minutes"] or 0)
    minutes = (60 * int(offset["hours"]) + minutes) * (-1 if offset["sign"] == "-" else 1)
    if offset["base"] == "etc/gmt":
        # These names count westward, as POSIX does: Etc/GMT-4 is UTC+4.
        minutes = -minutes
    elif offset["base"] in spellings("typed.msk"):
        minutes += _MOSCOW
    elif offset["base"] and offset["base"] not in spellings("typed.utc"):
        raise InvalidValue("not_a_zone")
    if minutes not in _OFFSETS:
        raise InvalidValue("no_such_offset")
    hours, rest = divmod(abs(minutes), 60)
    return f"UTC{'-' if minutes < 0 else '+'}{hours:02}:{rest:02}" if minutes else "UTC"


@cache
def _places() -> dict[str, set[str]]:
    """Every name for a place, with the zones that it can mean."""
    known = available_timezones()
    aliases, countries = get_global("zone_aliases"), get_global("zone_territories")
    places: defaultdict[str, set[str]] = defaultdict(set)
    # Names without a slash, such as EST, are fixed offsets that people do not mean by them.
    for name in (name for name in known if "/" in name and not name.startswith("Etc/")):
        zone = aliases.get(name, name)
        if zone not in known or zone not in countries:
            continue
        names = [name, *(get_timezone_location(zone, code, True) for code in LANGUAGES)]
        names += [Locale(code).territories.get(countries[zone], name) for code in LANGUAGES]
        if name.partition("/")[0] == zone.partition("/")[0]:
            names.append(name.rpartition("/")[2])
        for each in names:
            places[letters(each)].add(zone)
    for listed in entries("typed.places"):
        for spoken, _, zones in (entry.partition("=") for entry in listed):
            meant = {aliases.get(zone, zone) for zone in zones.split()}
            places.update({letters(each): meant for each in spoken.split("/")})
    return dict(places)
