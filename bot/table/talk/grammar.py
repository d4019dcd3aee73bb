"""A language's `phrases.po`, compiled. docs/languages.md describes its notation.

A pattern is matched against folded words, each followed by a space. A name, a seat's number or a
role stands in them as its slot, with the class of its ending: `NAME+to `.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache

import regex

import locales
from locales.folding import fold

NAME, NUMBER, ROLE, VILLAIN = "NAME", "NUMBER", "ROLE", "VILLAIN"
# The entries that hold patterns. Where two match the same words, the earlier one counts.
PUBLIC = (
    *("report_mafia", "report_town", "report_role", "report_same", "report_different"),
    *("report_visit", "claim", "ask", "call_vote", "accuse", "vouch"),
)
PROPOSE, FILLER = "propose", "filler"

_PIECE = re.compile(r"[()\[\]|$]|[^\s()\[\]|$]+")
_BRACKETS = {"(": "(?:", ")": ")", "[": "(?:", "]": ")?", "|": "|", "$": "$"}
_WORD = regex.compile(r"[\p{L}\p{N}]+")
# `7-ci` and `Ann'ı` are one word each.
_JOINER = regex.compile(r"(?<=[\p{L}\p{N}])[-'](?=\p{L})")


class Grammar:
    """The patterns, endings and word lists of one language."""

    def __init__(self, code: str) -> None:
        self._language = locales.language(code)
        self._spellings = [pair.split(">") for pair in self._text("spellings").split()]
        self._lists = dict(self._definitions("lists"))
        # By class: what a word loses, and what it gains.
        self._endings = {
            name: [self._ending(each) for each in endings.split()]
            for name, endings in self._definitions("endings")
        }
        self.role_words = [
            (ids.split(), [tuple(self.words(name)) for name in names.split(",")])
            for ids, names in self._definitions("roles")
        ]
        # Every word that a pattern spells out.
        self.vocabulary: set[str] = set()
        self.public = self._any_of((*PUBLIC, FILLER))
        self.proposal = self._any_of((PROPOSE, FILLER))
        self.veto = re.compile(f"(?<![^ ])(?:{self._entry('veto')})")
        self.reason = re.compile(self._entry("reason"))

    def words(self, text: str) -> list[str]:
        """Its folded words, without punctuation and emoji."""
        folded = _JOINER.sub("", fold(text))
        for typed, meant in self._spellings:
            folded = folded.replace(typed, meant)
        return _WORD.findall(folded)

    def stems(self, word: str) -> Iterator[tuple[str, str]]:
        """Each word of which this one may be a form, with the class of its ending."""
        yield word, ""
        for name, endings in self._endings.items():
            for lost, gained in endings:
                if word.endswith(gained) and len(word) > len(gained):
                    yield word.removesuffix(gained) + lost, name

    def _text(self, entry: str) -> str:
        return self._language.plain(f"phrases.{entry}")

    def _definitions(self, entry: str) -> Iterator[tuple[str, str]]:
        for line in self._text(entry).splitlines():
            name, _, meaning = line.partition("=")
            yield name.strip(), meaning

    def _ending(self, written: str) -> tuple[str, str]:
        lost, _, gained = written.rpartition(">")
        return "".join(self.words(lost)), "".join(self.words(gained))

    def _any_of(self, entries: Iterable[str]) -> re.Pattern[str]:
        return re.compile("|".join(f"(?P<{entry}>{self._entry(entry)})" for entry in entries))

    def _entry(self, entry: str) -> str:
        return self._pattern("|".join(self._text(entry).splitlines()))

    def _pattern(self, written: str, ending: str = "") -> str:
        """A written pattern as a regex. `ending` goes to each alternative's last word."""
        pieces, depth, parts = _PIECE.findall(written), 0, []
        for piece, following in zip(pieces, [*pieces[1:], "|"], strict=True):
            depth += (piece in "([") - (piece in ")]")
            is_last = depth == 0 and following == "|"
            parts.append(_BRACKETS.get(piece) or self._word(piece, ending if is_last else ""))
        return "".join(parts)

    def _word(self, piece: str, inherited: str) -> str:
        word, _, ending = piece.partition("+")
        ending = ending or inherited
        if word in (NAME, NUMBER, ROLE, VILLAIN):
            return re.escape(slot(word, ending))
        if word in self._lists:
            return f"(?:{self._pattern(self._lists[word], ending)})"
        (plain,) = self.words(word)
        self.vocabulary.add(plain)
        if not ending:
            before = r"\w+" if word.startswith("*") else ""
            return before + plain + (r"\w* " if word.endswith("*") else " ")
        endings = self._endings[ending]
        forms = {plain.removesuffix(old) + new for old, new in endings if plain.endswith(old)}
        return f"(?:{'|'.join(sorted(forms))}) "


def slot(name: str, ending: str) -> str:
    """How a name, a number or a role stands among the words that a pattern is matched against."""
    return f"{name}+{ending} "


@cache
def grammar(code: str) -> Grammar:
    return Grammar(code)
