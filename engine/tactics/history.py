"""What the whole town has seen and heard: public moves, statements and news."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from engine.events import MOVED, Event
from engine.state import Seat, Words
from engine.statements import KINDS_WITH_A_TERM, Statement, is_statement, statement_in


class Testimony(NamedTuple):
    """A claim or a report, and how much had happened when it was made."""

    speaker: Seat
    statement: Statement
    news: int
    nights: int


class History:
    def __init__(self) -> None:
        # By the number of the day, in order.
        self.moves: defaultdict[int, list[tuple[Seat, Words]]] = defaultdict(list)
        self.said: defaultdict[int, list[tuple[Seat, Statement]]] = defaultdict(list)
        self.testimony: list[Testimony] = []
        self.news: list[Event] = []
        self.nights = 0
        # How many public moves of which day had been made by the latest news, and by the latest
        # claim or report after it.
        self._day = self._by_news = self._by_testimony = 0

    def add(self, events: Iterable[Event]) -> None:
        moves = self.moves
        for event in events:
            day = event.phase.number
            if event.kind == MOVED:
                moves[day].append((event.seats["player"][0], event.move))
            elif is_statement(event):
                speaker, statement = said = statement_in(event)
                self.said[day].append(said)
                if statement.kind in KINDS_WITH_A_TERM:
                    made = Testimony(speaker, statement, len(self.news), self.nights)
                    self.testimony.append(made)
                    self._by_news = self._by_news if day == self._day else 0
                    self._day, self._by_testimony = day, len(moves.get(day, ()))
            else:
                self.news.append(event)
                self._day = day
                self._by_news = self._by_testimony = len(moves.get(day, ()))
                if event.phase.kind == "night":
                    self.nights = day

    @property
    def voted_before_testimony(self) -> set[Seat]:
        """Who has voted since the latest news, but not since the latest claim or report."""
        moves = self.moves.get(self._day, [])
        before = {voter for voter, _ in moves[self._by_news : self._by_testimony]}
        return before - {voter for voter, _ in moves[self._by_testimony :]}

    def of_kind(self, *kinds: str) -> list[Event]:
        return [event for event in self.news if event.kind in kinds]
