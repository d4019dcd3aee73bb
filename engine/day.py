"""A ballot in the working out: the votes, their weights, the penalties and the protection."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum, auto

from engine.events import REFEREE, Event
from engine.scene import Resolution, Scene
from engine.specs import PowerSpec
from engine.state import FINED, SILENCED, WARNED, Seat

# The slot of every vote.
VOTE = "vote"


class DayStage(IntEnum):
    """A day's stages in order. The verdict falls between the last two."""

    WEIGHTS = auto()
    PENALTIES = auto()
    PROTECTION = auto()
    INFORMATION = auto()


@dataclass(slots=True)
class Ballot:
    voter: Seat
    target: Seat
    power: str
    # Negative in the target's defence.
    weight: int = 1


class Day(Resolution):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        game = self.game
        self.ballots = [
            Ballot(move.seat, move.targets[0], move.power)
            for move in game.moves
            if move.slot == VOTE and move.targets
        ]
        self.owing_no_vote = set(game.marked(SILENCED))
        self.penalty_votes: dict[Seat, int] = {}
        for seat in game.marked(FINED):
            if game.players[seat].alive:
                self.penalise(seat, 1)
        # Who is removed for absence: the kind and the rule of the announcement.
        self.removed: dict[Seat, tuple[str, str]] = {}
        # Who cannot be executed, and what happens if he would have been.
        self.shields: dict[Seat, Callable[[], None]] = {}
        self.saved: list[Seat] = []
        self.executed: Seat | None = None

    def missed(self, seat: Seat, power: PowerSpec) -> bool:
        """Whether he sent nothing for that power, and has no excuse."""
        game = self.game
        return not game.move_in(seat, power.slot) and not game.is_forgiven(seat, power.kind)

    def missed_votes(self) -> list[Seat]:
        """Who owed a vote and cast none."""
        vote = self.mode.powers[VOTE]
        exempt = self.owing_no_vote | {ballot.voter for ballot in self.ballots}
        return [seat for seat in self.game.living if seat not in exempt and self.missed(seat, vote)]

    def weigh(self, voter: Seat, weight: int) -> None:
        for ballot in self.ballots:
            if ballot.voter == voter:
                ballot.weight = weight

    def penalise(self, seat: Seat, votes: int) -> None:
        """Add votes against him that nobody has cast."""
        self.penalty_votes[seat] = self.penalty_votes.get(seat, 0) + votes

    def dismiss(self, seat: Seat, kind: str, rule: str) -> None:
        """Remove him when the day ends, whatever protects him; he stays in the count."""
        self.removed.setdefault(seat, (kind, rule))

    def warn_or_dismiss(self, seat: Seat) -> None:
        """Lenient absence: a warning for a missed vote, and removal for a second one running."""
        if self.game.has(seat, WARNED):
            self.dismiss(seat, "absent", self.mode.cites["removal"])
        else:
            self.game.mark(seat, WARNED, 2)
            self.tell(seat, "warned", self.mode.cites["vote"])

    def remove_the_dismissed(self) -> None:
        for seat in sorted(self.removed):
            self.remove(seat, "absent", *self.removed[seat])

    def count(self) -> dict[Seat, int]:
        """Each player's score. The referee is told how it came about."""
        scores = dict(self.penalty_votes)
        # By power, then by target.
        voters: dict[str, dict[Seat, list[Seat]]] = {}
        for ballot in self.ballots:
            scores[ballot.target] = scores.get(ballot.target, 0) + ballot.weight
            voters.setdefault(ballot.power, {}).setdefault(ballot.target, []).append(ballot.voter)
        powers = self.mode.powers
        ways = [(f"ballots_{n}", powers[n].rule, voters[n]) for n in powers if n in voters]
        # These are half of a game's events, so they are made without `note`, which is slower.
        add, phase, rule = self.events.append, self.game.phase, self.mode.cites["count"]
        for seat in sorted(sorted(scores), key=scores.__getitem__, reverse=True):
            one = (seat,)
            add(Event("score", phase, rule, REFEREE, {"player": one}, {}, {"count": scores[seat]}))
            for kind, its_rule, by_target in ways:
                if seat in by_target:
                    seats = {"target": one, "players": tuple(sorted(by_target[seat]))}
                    add(Event(kind, phase, its_rule, REFEREE, seats, {}, {}))
        return scores

    def sole_leader(self, scores: dict[Seat, int]) -> Seat | None:
        """Who alone has the highest score, if that is above nought."""
        top = max(scores.values(), default=0)
        if top <= 0:
            return None
        leaders = sorted(seat for seat, score in scores.items() if score == top)
        if len(leaders) > 1:
            self.note("tie", self.mode.cites["verdict"], players=leaders)
            return None
        return leaders[0]
