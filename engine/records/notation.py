"""A move as a record writes it: `NAME VERB ARGUMENTS`, split as a shell would."""

import shlex
import unicodedata
from collections.abc import Callable, Sequence
from typing import TypeVar

from engine.events import Refused
from engine.mode import Mode
from engine.roles import EARLY
from engine.state import Seat, Word, Words
from engine.statements import KINDS_WITH_A_TERM, SAY

T = TypeVar("T")

# In characters. Splitting takes time, and no move needs as many.
LONGEST_MOVE = 4000

# What word processors and phones put in place of plain quotes and spaces.
PLAIN_PUNCTUATION = str.maketrans("“”„«»‘’\u00a0\u202f", '"""""\'\'  ')
# What Uzbek keyboards also give for the apostrophe in a name.
_APOSTROPHES = str.maketrans("ʻʼ`", "'''")


def loose(text: str) -> str:
    """The text without what people do not mean: letter case, spacing and invisible marks."""
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    plain = unicodedata.normalize("NFKC", visible).translate(PLAIN_PUNCTUATION | _APOSTROPHES)
    # Turkish pairs İ with i and I with ı, which case folding does not know.
    return " ".join(plain.replace("İ", "i").replace("ı", "i").casefold().split())


class Notation:
    def __init__(self, mode: Mode, names: Sequence[str]) -> None:
        self._mode = mode
        self._names = names
        self._exact = {name: seat for seat, name in enumerate(names)}
        self._loose: dict[str, list[Seat]] = {}
        for seat, name in enumerate(names):
            self._loose.setdefault(loose(name), []).append(seat)

    def seat(self, name: str) -> Seat:
        if name in self._exact:
            return self._exact[name]
        seats = self._loose.get(loose(name), [])
        if len(seats) != 1:
            raise Refused("ambiguous_name" if seats else "no_such_player")
        return seats[0]

    def write(self, seat: Seat, words: Words) -> str:
        return self.write_words((seat, *words))

    def write_words(self, words: Words) -> str:
        parts = (self._names[word] if isinstance(word, int) else word for word in words)
        return " ".join(part if part.isalnum() else shlex.quote(part) for part in parts)

    def read(self, text: str) -> tuple[Seat, Words]:
        """The sender and the words of a move."""
        return _read(text, self._move)

    def read_ruling(self, text: str) -> Words:
        """The words of a ruling, which is written `VERB NAME [NUMBER]`."""
        return _read(text, self._ruling)

    def _move(self, parts: list[str]) -> tuple[Seat, Words]:
        if len(parts) < 2:
            raise Refused("no_such_move")
        return self.seat(parts[0]), self._words(parts[1:])

    def _ruling(self, parts: list[str]) -> Words:
        return (*map(loose, parts[:1]), *map(self.seat, parts[1:2]), *map(loose, parts[2:]))

    def _words(self, parts: list[str]) -> Words:
        """Names are told from keywords by position, so a player may be called `early` or `2`."""
        keywords = tuple(map(loose, parts))
        if keywords[0] == SAY:
            start = 3 if keywords[1:2] and keywords[1] in KINDS_WITH_A_TERM else 2
            return (*keywords[:start], *map(self.seat, parts[start:]))
        powers = self._mode.powers.values()
        power = next((p for p in powers if keywords[: len(p.words)] == p.words), None)
        if power is None or not power.most:
            return keywords
        start = len(power.words) + bool(power.options)
        early = len(parts) > start + power.most and keywords[-1] == EARLY
        words: list[Word] = [*keywords[:start], *map(self.seat, parts[start : len(parts) - early])]
        return (*words, EARLY) if early else tuple(words)


def _read(text: str, reader: Callable[[list[str]], T]) -> T:
    if len(text) > LONGEST_MOVE:
        raise Refused("move_too_long", count=LONGEST_MOVE)
    # As written first: a name may itself hold a curly quote.
    try:
        return reader(_split(text))
    except Refused:
        plain = text.translate(PLAIN_PUNCTUATION)
        if plain == text:
            raise
        return reader(_split(plain))


def _split(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError:
        raise Refused("open_quote") from None
