"""Finds the statements in a line of chat. It would rather miss one than misread one.

A clause counts only if patterns and filler words account for all of it, so a negation or any other
unknown word voids it. A veto word, such as "if" or "says", voids the whole line.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from bot.table.talk.grammar import FILLER, NAME, NUMBER, PROPOSE, ROLE, VILLAIN, grammar, slot
from engine import MODES, Seat, Statement
from engine.statements import FINDINGS, KINDS

# A longer line is an argument, whose sense no pattern can be sure of.
LONGEST_LINE = 200
LONGEST_PHRASE_WORDS = 12
# A line of nothing but names could be read in thousands of ways. The rest of it is missed.
MOST_READINGS = 1000
SHORTEST_PART_OF_A_NAME = 3

_QUOTED_OR_JOKING = re.compile(r'["«»“”„🙄😂🤣🙃🤡😜😆😹]|(?<!\w)[\'‘]\w|^\s*>|/s\b', re.MULTILINE)
_SENTENCE = re.compile(r"([^.!?…\n]+)([.!?…\s]*)")
_CLAUSE_END = re.compile(r"[,;:()]|\s[-–—]+\s")


class Cast(NamedTuple):
    """Who and what can be named in a game.

    Attributes:
        mode: the id of its mode.
        players: by seat, the names that each goes by.
        roles: the names of each role in the game, by its id.
    """

    mode: str
    players: Sequence[Sequence[str]]
    roles: Mapping[str, Sequence[str]]


class _Mention(NamedTuple):
    """Words up to `end` that name a seat or a role."""

    end: int
    slot: str
    meaning: Seat | str


class _Match(NamedTuple):
    entry: str
    named: tuple[Seat | str, ...]


class Reader:
    """Reads one language for one game."""

    def __init__(self, language: str, cast: Cast) -> None:
        self._grammar, self._cast = grammar(language), cast
        self._known: defaultdict[tuple[str, ...], set[Seat | str]] = defaultdict(set)
        for seat, names in enumerate(cast.players):
            for words in map(self._grammar.words, names):
                for name in {tuple(words), *((part,) for part in words if self._is_telling(part))}:
                    self._known[name].add(seat)
        for role, names in cast.roles.items():
            slang = (name for ids, more in self._grammar.role_words if role in ids for name in more)
            for name in (*(tuple(self._grammar.words(each)) for each in names), *slang):
                self._known[name].add(role)
        self._longest = max(map(len, self._known))

    def statements(self, text: str) -> list[Statement]:
        """What the line says to the town. The only question that counts asks for a role."""
        found = [
            statement
            for match, is_question in self._matches(text, self._grammar.public)
            if match.entry == "ask" or not is_question
            for statement in _statements(match)
        ]
        return list(dict.fromkeys(found))

    def proposal(self, text: str) -> Seat | None:
        """The one victim that a line in the mafia's chat puts forward, also as a question."""
        matches = self._matches(text, self._grammar.proposal)
        named = {seat for match, _ in matches if match.entry == PROPOSE for seat in match.named}
        return int(named.pop()) if len(named) == 1 else None

    def _is_telling(self, part: str) -> bool:
        is_word = part.isalpha() and len(part) >= SHORTEST_PART_OF_A_NAME
        return is_word and part not in self._grammar.vocabulary

    def _matches(self, text: str, patterns: re.Pattern[str]) -> Iterator[tuple[_Match, bool]]:
        """Each phrase of the line, and whether it stands in a question."""
        if len(text) > LONGEST_LINE or self._is_not_in_earnest(text):
            return
        words: list[str] = []
        ends: list[int] = []
        is_asked: list[bool] = []
        for sentence, stop in _SENTENCE.findall(text):
            for clause in map(self._grammar.words, _CLAUSE_END.split(sentence)):
                for word in clause:
                    if self._grammar.reason.fullmatch(word + " "):
                        ends.append(len(words))
                    words.append(word)
                    is_asked.append("?" in stop)
                ends.append(len(words))
        parser = _Parser(words, self._mentions(words), set(ends), patterns)
        start = 0
        while start < len(words):
            end, matches = parser.parse(start) or (min(e for e in ends if e > start), [])
            yield from ((match, any(is_asked[start:end])) for match in matches)
            start = end

    def _is_not_in_earnest(self, text: str) -> bool:
        speaker, colon, _ = text.partition(":")
        is_attributed = bool(colon) and any(
            isinstance(each, int)
            for each in self._known.get(tuple(self._grammar.words(speaker)), ())
        )
        words = "".join(word + " " for word in self._grammar.words(text))
        return is_attributed or bool(
            _QUOTED_OR_JOKING.search(text) or self._grammar.veto.search(words)
        )

    def _mentions(self, words: list[str]) -> list[list[_Mention]]:
        """By the word at which they begin."""
        stems = [list(self._grammar.stems(word)) for word in words]
        parts = {part for name in self._known for part in name}
        fitting = [[each for each in forms if each[0] in parts] for forms in stems]
        return [
            [*self._names(fitting, start), *self._numbers(stems[start], start)]
            for start in range(len(words))
        ]

    def _names(self, stems: list[list[tuple[str, str]]], start: int) -> Iterator[_Mention]:
        """Words that could name two players, or two roles, name neither."""
        heads: set[tuple[str, ...]] = {()}
        for end, forms in enumerate(stems[start : start + self._longest], start + 1):
            meant: defaultdict[tuple[bool, str], set[Seat | str]] = defaultdict(set)
            for stem, ending in forms:
                for meaning in (m for head in heads for m in self._known.get((*head, stem), ())):
                    meant[isinstance(meaning, int), ending].add(meaning)
            for (_, ending), (meaning, *others) in meant.items():
                for name in () if others else self._slots(meaning):
                    yield _Mention(end, slot(name, ending), meaning)
            heads = {(*head, stem) for head in heads for stem, _ in forms}

    def _slots(self, meaning: Seat | str) -> tuple[str, ...]:
        if isinstance(meaning, int):
            return (NAME,)
        return (ROLE,) if MODES[self._cast.mode].roles[meaning].side == "town" else (ROLE, VILLAIN)

    def _numbers(self, stems: Iterable[tuple[str, str]], start: int) -> Iterator[_Mention]:
        for stem, ending in stems:
            if stem.isdecimal() and 1 <= int(stem) <= len(self._cast.players):
                yield _Mention(start + 1, slot(NUMBER, ending), int(stem) - 1)


class _Parser:
    """Covers a line's words with phrases. A phrase may run on over a comma."""

    def __init__(
        self,
        words: list[str],
        mentions: list[list[_Mention]],
        clause_ends: set[int],
        patterns: re.Pattern[str],
    ) -> None:
        self._words, self._mentions, self._patterns = words, mentions, patterns
        self._clause_ends = clause_ends
        self._dead_ends: set[int] = set()
        self._readings_left = MOST_READINGS

    def parse(self, start: int) -> tuple[int, list[_Match]] | None:
        """The phrases from this word to the end of a clause, and that end. The longest go first."""
        if start in self._dead_ends:
            return None
        readings = list(islice(self._readings(start), self._readings_left))
        self._readings_left -= len(readings)
        found = [
            (end, _Match(match.lastgroup, named))
            for end, text, named in readings
            if (match := self._patterns.fullmatch(text)) and match.lastgroup
        ]
        order = self._patterns.groupindex
        for end, phrase in sorted(found, key=lambda each: (-each[0], order[each[1].entry])):
            phrases = [] if phrase.entry == FILLER else [phrase]
            if end in self._clause_ends:
                return end, phrases
            if rest := self.parse(end):
                return rest[0], phrases + rest[1]
        self._dead_ends.add(start)
        return None

    def _readings(self, start: int) -> Iterator[tuple[int, str, tuple[Seat | str, ...]]]:
        """Each run of words from here, with each mention in it taken as one and as plain words."""
        last = min(len(self._words), start + LONGEST_PHRASE_WORDS)
        runs: list[tuple[int, str, tuple[Seat | str, ...]]] = [(start, "", ())]
        for at, text, named in runs:
            if at > start:
                yield at, text, named
            if at < last:
                runs += [(m.end, text + m.slot, (*named, m.meaning)) for m in self._mentions[at]]
                runs.append((at + 1, f"{text}{self._words[at]} ", named))


def _statements(match: _Match) -> list[Statement]:
    seats = tuple(dict.fromkeys(each for each in match.named if isinstance(each, int)))
    role = next((each for each in match.named if isinstance(each, str)), "")
    finding = match.entry.partition("report_")[2]
    if FINDINGS.get(finding) == 2:
        return [Statement("report", seats, finding)]
    if finding:
        return [Statement("report", (s,), finding if finding in FINDINGS else role) for s in seats]
    kind = next(kind for kind in KINDS if kind == match.entry)
    return (
        [Statement(kind, term=role)] if kind == "claim" else [Statement(kind, (s,)) for s in seats]
    )
