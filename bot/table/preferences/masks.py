"""The host's own list of mask names."""

import regex

from bot.table.names import NAMELESS, clean_name, distinct_from
from bot.table.preferences.words import Unfit

# Two full tables: each replacement takes a new mask.
MOST_MASKS = 60

_SEPARATOR = regex.compile(r"[\n,;]")
_LIST_MARK = regex.compile(r"^\s*(?:\d{1,3}(?:\)|\.(?!\d))|[-–—*]\s|[•·])")
_QUOTED = regex.compile(r'^\s*["«“„](.*)["»”“]\s*$')


def read_masks(text: str) -> list[str]:
    """One to a line, or between commas. Of names that look alike, the first is kept."""
    kept: list[str] = []
    for entry in _SEPARATOR.split(text):
        name = clean_name(_QUOTED.sub(r"\1", _LIST_MARK.sub("", entry)))
        if name != NAMELESS and distinct_from(kept, name, seat=0) == name:
            kept.append(name)
        if len(kept) > MOST_MASKS:
            raise Unfit("too_many_masks")
    if not kept:
        raise Unfit("no_masks")
    return kept
