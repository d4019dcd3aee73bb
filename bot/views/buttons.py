"""What a button carries: `action:game:argument…`, within Telegram's 64 bytes.

A half-made move lives here and nowhere else, as its words with one character for each seat.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from bot.messages import Button, Keyboard
from engine import Phase, Word, Words

_SEATS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcd"
_SEAT_RUN = "@"


def pack(action: str, *args: object) -> str:
    return ":".join((action, *map(str, args)))


def unpack(data: str) -> tuple[str, tuple[str, ...]]:
    action, *args = data.split(":")
    return action, tuple(args)


def pack_phase(phase: Phase) -> str:
    return f"{phase.kind[0]}{phase.number}"


def unpack_phase(text: str) -> Phase:
    """Raises ValueError for anything that `pack_phase` does not make."""
    if text[:1] not in ("d", "n"):
        raise ValueError("no phase")
    return Phase("day" if text[0] == "d" else "night", int(text[1:]))


@lru_cache(maxsize=1024)
def pack_words(words: Words) -> str:
    parts: list[str] = []
    for are_seats, run in groupby(words, key=lambda word: isinstance(word, int)):
        if are_seats:
            parts.append(_SEAT_RUN + "".join(_SEATS[int(seat)] for seat in run))
        else:
            parts.extend(map(str, run))
    return " ".join(parts)


def unpack_words(text: str) -> Words:
    """Raises ValueError for anything that `pack_words` does not make."""
    words: list[Word] = []
    for part in text.split():
        if part.startswith(_SEAT_RUN):
            words.extend(_SEATS.index(character) for character in part[1:])
        else:
            words.append(part)
    if not words:
        raise ValueError("no words")
    return tuple(words)


def rows(buttons: Iterable[Button], width: int) -> Keyboard:
    listed = tuple(buttons)
    return tuple(listed[start : start + width] for start in range(0, len(listed), width))


def seat_rows(buttons: Iterable[Button]) -> Keyboard:
    """Two to a row while that fits a phone's screen, then three."""
    listed = tuple(buttons)
    return rows(listed, 2 if len(listed) <= 14 else 3)
