"""The host's own list of mask names."""

import regex

from bot.preferences.words import InvalidValue
from bot.table.names import NAMELESS, clean_name, clean_text, distinct_from

# Two full tables: each replacement takes a new mask.
MOST_MASKS = 60

# A name may follow a list's number or bullet. In quotes it may hold a comma.
_ENTRY = regex.compile(
    r"\s*+(?:\d{1,3}(?:\)|\.(?!\d))|[-–—*] |[•·])?+[^\S\n]*+"
    r"""(?:["«“„]([^"«»“”„\n]*)["»”“](?= *(?:[,;\r\n]|$))|([^,;\n]*))"""
)


def split_names(text: str) -> list[str]:
    """One to a line, or between commas."""
    return [quoted or bare for quoted, bare in _ENTRY.findall(clean_text(text))]


def read_masks(text: str) -> list[str]:
    """Of names that look alike, the first is kept."""
    kept: list[str] = []
    for name in map(clean_name, split_names(text)):
        if name != NAMELESS and distinct_from(kept, name, seat=0) == name:
            kept.append(name)
        if len(kept) > MOST_MASKS:
            raise InvalidValue("too_many_masks")
    if not kept:
        raise InvalidValue("no_masks")
    return kept
