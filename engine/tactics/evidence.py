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

# Evidence is measured in bits: each one doubles or halves the weight of a deal.
CERTAIN = 8.0
# What a statement says of its speaker and its target both being mafia.
STATEMENT_TIES = {"accuse": -0.9, "call_vote": -1.2, "vouch": 0.8}
# A vote says so much less for each one before it: members too join a case that is lost.
CROWD = 0.25
# What is left of a stand's weight after each day: early ones were taken on less, and at less risk.
FADING = 0.7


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


# One player's stand on another, and its bits: against him if they are negative.
Tie = tuple[Seat, Seat, float]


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
        ties, accused = self.rules.ties, self.accused(day)
        # A word in the trial is kept under the complement of the seat, beside his vote.
        latest: dict[int, Tie] = {}
        for voter, words in self.history.moves.get(day, ()):
            bits = ties.get(words[0])
            if bits is not None and len(words) > 1 and type(named := words[1]) is int:
                latest[voter] = voter, named, bits
            elif bits is not None and accused is not None:
                latest[~voter] = voter, accused, bits
            else:
                latest.pop(voter, None)
        return list(latest.values())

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
        self.ties: dict[tuple[Seat, Seat], float] = {}
        ties = self.ties
        for day in (history.moves.keys() | history.said.keys()) - {today}:
            # To accuse a player and then vote against him is one stand, not two.
            stands = {
                (speaker, said.targets[0]): STATEMENT_TIES[said.kind]
                for speaker, said in history.said.get(day, ())
                if said.kind in STATEMENT_TIES
            }
            crowd = [0] * self.players
            for voter, target, bits in self.stands(day):
                if bits < 0:
                    is_free = not crowd[target] and max(crowd) >= self.rules.foregone
                    bits = 0 if is_free else bits / (1 + CROWD * crowd[target])
                    crowd[target] += 1
                    if stands.get((voter, target), 0) < bits:
                        continue
                stands[voter, target] = bits
            weight = FADING ** max(phase.number - day - 1, 0)
            for pair, bits in stands.items():
                ties[pair] = ties.get(pair, 0) + weight * bits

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
