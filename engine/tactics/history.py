"""What the whole town has seen and heard: public moves, statements and news."""

from collections import defaultdict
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
        # Who has voted since the latest news, and who of them before the latest claim or report.
        self._voters: set[Seat] = set()
        self.voted_before_testimony: set[Seat] = set()

    def add(self, event: Event) -> None:
        if event.kind == MOVED:
            [voter] = event.seats["player"]
            self.moves[event.phase.number].append((voter, event.move))
            self._voters.add(voter)
            self.voted_before_testimony.discard(voter)
        elif is_statement(event):
            speaker, statement = statement_in(event)
            self.said[event.phase.number].append((speaker, statement))
            if statement.kind in KINDS_WITH_A_TERM:
                self.testimony.append(Testimony(speaker, statement, len(self.news), self.nights))
                self.voted_before_testimony = set(self._voters)
        else:
            self.news.append(event)
            self._voters, self.voted_before_testimony = set(), set()
            if event.phase.kind == "night":
                self.nights = event.phase.number

    def of_kind(self, *kinds: str) -> list[Event]:
        return [event for event in self.news if event.kind in kinds]
