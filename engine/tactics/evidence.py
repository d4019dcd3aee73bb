"""The public evidence at one moment of a game. It is the same for every seat."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from engine.specs import RoleSpec
from engine.state import Phase, Seat, Word
from engine.statements import Statement
from engine.tactics.history import History
from engine.tactics.ties import PastDay, Tie, last_stands, ties_of

# Evidence is measured in bits: each one doubles or halves the weight of a deal.
CERTAIN = 8.0


@dataclass(frozen=True, kw_only=True)
class EvidenceRules:
    """What a mode's votes, news and reports are worth."""

    # The role that finds out players' sides. A report without a claim is a claim of it,
    # unless the finding is another role's.
    investigator: str = ""
    finders: Mapping[str, str] = field(default_factory=dict)
    # How surely a role's finding is true, given the line-up.
    certainty: Callable[[str, str, Collection[str]], float] = lambda role, term, line_up: CERTAIN
    # The role that takes over each of these when its holder leaves.
    heirs: Mapping[str, str] = field(default_factory=dict)
    # What a public move with that verb says of its maker and its target both being mafia.
    ties: Mapping[Word, float] = field(default_factory=lambda: {"vote": -1.4})
    # Once so many have voted against one player, a lone vote against another risks nothing, and
    # so says nothing: it is how members disown each other for free.
    foregone: float = inf
    # The news that names the target of the votes that name nobody.
    accusation: str = ""
    # What a piece of news says of the guilt of the players that it names.
    news: Mapping[str, float] = field(default_factory=dict)
    # The news that the mafia have one more member.
    recruitment: str = ""


class Board(NamedTuple):
    """What everybody can see at the table."""

    phase: Phase
    line_up: Sequence[str]
    living: Sequence[Seat]
    shown: Mapping[Seat, str]


class Evidence:
    def __init__(
        self, rules: EvidenceRules, roles: Mapping[str, RoleSpec], board: Board, history: History
    ) -> None:
        self.rules, self.roles, self.board, self.history = rules, roles, board, history
        self.players = len(board.line_up)
        self.sizes: Counter[str] = Counter([roles[role].side for role in board.line_up])
        recruits = len(history.of_kind(rules.recruitment))
        self.sizes.update(mafia=recruits, town=-recruits)
        self.usual = self.sizes["mafia"] / self.players
        # The dead whose roles were not shown.
        self.hidden = [
            s for s in range(self.players) if s not in board.shown and s not in board.living
        ]
        self._read_votes()
        self._read_news()
        self._read_testimony()

    def stands(self, day: int) -> list[Tie]:
        """Each player's last vote of that day, and his last word in its trial."""
        return last_stands(self.history.moves.get(day, ()), self.accused(day), self.rules.ties)

    def accused(self, day: int) -> Seat | None:
        return self._accused.get(day)

    def title(self, role: str, news: int | None = None) -> str:
        """The card that was dealt to whoever has that role now, or had it after so much news."""
        vacated = self._vacated.get(role)
        if vacated and (news is None or news > vacated[0]):
            return self.rules.heirs[role]
        return self.roles[role].disguise or role

    def title_of(self, seat: Seat, role: str) -> str:
        vacated = self._vacated.get(role)
        return role if vacated and vacated[1] == seat else self.title(role)

    def _read_votes(self) -> None:
        """Today's votes and accusations are not evidence yet: they may still change."""
        phase, history = self.board.phase, self.history
        trials = history.of_kind(self.rules.accusation)
        self._accused = {event.phase.number: event.seats["player"][0] for event in trials}
        today = phase.number if phase.kind == "day" else None
        days = [
            PastDay(
                max(phase.number - day - 1, 0),
                tuple(history.moves.get(day, ())),
                tuple(history.said.get(day, ())),
                self.accused(day),
            )
            for day in (history.moves.keys() | history.said.keys()) - {today}
        ]
        self.past = ties_of(tuple(days), tuple(self.rules.ties.items()), self.rules.foregone)
        self.ties = self.past.bits

    def _read_news(self) -> None:
        self.marks: defaultdict[Seat, float] = defaultdict(float)
        # For a role that has passed to its heir: when, and who held it first.
        self._vacated: dict[str, tuple[int, Seat]] = {}
        # Those who died in the night.
        self.victims: set[Seat] = set()
        rules, board = self.rules, self.board
        for number, event in enumerate(self.history.news):
            named = event.seats.get("player") or event.seats.get("players", ())
            if event.kind in rules.news:
                for seat in named:
                    self.marks[seat] += rules.news[event.kind]
            if named and named[0] not in board.living and "role" in event.terms:
                role = event.terms["role"][0]
                if rules.heirs.get(role) in board.line_up:
                    self._vacated.setdefault(role, (number, named[0]))
                if event.phase.kind == "night":
                    self.victims.add(named[0])

    def _read_testimony(self) -> None:
        # Each player's latest claim, as a title, and his reports.
        self.claims: dict[Seat, str] = {}
        self.reports: dict[Seat, list[Statement]] = {}
        # Who has changed one special role for another, has more results than there were nights,
        # or let another pose as the investigator for a day before he objected.
        self.caught: set[Seat] = set()
        # After how many nights each title was first claimed.
        self.first_claimed: dict[str, int] = {}
        for speaker, said, news, nights in self.history.testimony:
            earlier = self.claims.get(speaker)
            is_special = earlier is not None and not self.roles[earlier].repeats
            role = said.term
            if said.kind == "report":
                reports = self.reports.setdefault(speaker, [])
                if said not in reports:
                    reports.append(said)
                if len({r.targets for r in reports if r.term != "visit"}) > nights:
                    self.caught.add(speaker)
                role = self.rules.finders.get(said.term, self.rules.investigator)
                if is_special or role not in self.board.line_up:
                    continue
            elif is_special and self.title(role, news) != earlier:
                self.caught.add(speaker)
            title = self.claims[speaker] = self.title(role, news)
            is_late = self.first_claimed.setdefault(title, nights) < nights and title != earlier
            if is_late and role == self.rules.investigator and self._is_claimed_twice(title):
                self.caught.add(speaker)

    def _is_claimed_twice(self, title: str) -> bool:
        return [self.claims.get(seat) for seat in self.board.living].count(title) > 1
