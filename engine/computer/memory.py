"""What has been heard, by the town and by each seat, and what one seat can make of it."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from engine.events import TOWN, Event
from engine.legal import choices
from engine.modes import MODES
from engine.state import Game, Seat
from engine.tactics.evidence import Board, Evidence
from engine.tactics.history import History
from engine.tactics.situation import Knowledge, Moment, Situation
from engine.views import SeatView, seat_view


class Seating(NamedTuple):
    """What the table adds to the game.

    Attributes:
        seed: decides the computers' tempers and whims.
        people: the seats that people play.
        vacant: the seats that nobody plays.
        proposal: whom a person in the mafia's chat has proposed to kill tonight.
    """

    seed: str = ""
    people: frozenset[Seat] = frozenset()
    vacant: frozenset[Seat] = frozenset()
    proposal: Seat | None = None


class Memory:
    """Sorts a game's events by their audience. What is for the referee alone is dropped."""

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self.history = History()
        self.told: defaultdict[Seat, list[Event]] = defaultdict(list)
        # What was worked out since the last news, and since the last claim or report.
        self._stamp: object = None
        self._views: dict[Seat, SeatView] = {}
        self._moments: dict[int, Moment] = {}
        self.hear(events)

    def hear(self, events: Iterable[Event]) -> None:
        public, told = [], self.told
        for event in events:
            audience = event.audience
            if type(audience) is tuple:
                for seat in audience:
                    told[seat].append(event)
            elif audience == TOWN:
                public.append(event)
        self.history.add(public)

    def situation(self, game: Game, seat: Seat, seed: str) -> Situation:
        """The game goes no further than this: tactics get the seat's view and its legal moves."""
        mode, history = MODES[game.mode], self.history
        if self._stamp != (stamp := (game.turn, len(game.living), len(history.news))):
            self._stamp, self._views, self._moments = stamp, {}, {}
        # By day, nothing that he reads of his view changes without news.
        if seat not in self._views or game.phase.kind == "night":
            self._views[seat] = seat_view(game, seat)
        view, now = self._views[seat], len(history.testimony)
        if now not in self._moments:
            town = view.town
            board = Board(town.phase, town.line_up, town.living, town.shown)
            self._moments = {now: Moment(Evidence(mode.tactics, mode.roles, board, history))}
        return Situation(
            mode.tactics,
            self._moments[now],
            Knowledge(seat, view.role, view.known, self.told[seat], view.partner_moves),
            lambda words: choices(game, seat, words).next,
            seed,
        )
