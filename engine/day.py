"""The day of either mode: ballots, passing through weights, penalties and protection."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from engine.events import Event
from engine.mode import Mode
from engine.roles import DayStage, Power
from engine.scene import Resolution
from engine.state import SILENCED, WARNED, Game, Seat

VOTE = "vote"


@dataclass(slots=True)
class Ballot:
    voter: Seat
    target: Seat
    power: str
    # Negative in the target's defence.
    weight: int = 1


class Day(Resolution):
    def __init__(self, game: Game, mode: Mode, excused: Collection[Seat]) -> None:
        super().__init__(game, mode, excused)
        self.ballots = [
            Ballot(move.seat, move.targets[0], move.power)
            for move in game.moves
            if move.slot == VOTE
        ]
        self.owing_no_vote = set(game.marked(SILENCED))
        self.penalty_votes: dict[Seat, int] = {}
        # Who is removed for absence: the kind and the rule of the announcement.
        self.removed: dict[Seat, tuple[str, str]] = {}
        # Who cannot be executed, and what happens if he would have been.
        self.shields: dict[Seat, Callable[[], None]] = {}
        self.saved: list[Seat] = []
        self.executed: Seat | None = None

    def resolve(self) -> list[Event]:
        powers = self.mode.powers
        self.take_up(move for move in self.game.moves if powers[move.power].kind == "pick")
        self._run(DayStage.WEIGHTS)
        self._punish_missed_votes()
        self._run(DayStage.PENALTIES)
        self._run(DayStage.PROTECTION)
        self._judge(self._count())
        self._run(DayStage.INFORMATION)
        self.spend()
        return self.events

    def missed(self, seat: Seat, power: Power) -> bool:
        """Whether he sent nothing for that power, and has no excuse."""
        excused = seat in self.excused or self.game.is_forgiven(seat, power.kind)
        return not excused and not self.game.move_in(seat, power.slot)

    def weigh(self, voter: Seat, weight: int) -> None:
        for ballot in self.ballots:
            if ballot.voter == voter:
                ballot.weight = weight

    def dismiss(self, seat: Seat, kind: str, rule: str) -> None:
        """Remove him when the day ends, whatever protects him; he stays in the count."""
        self.removed.setdefault(seat, (kind, rule))

    def _run(self, stage: DayStage) -> None:
        for rule in self.mode.day_rules.get(stage, ()):
            rule(self)
        for act in self.acts:
            if stage in act.power.by_day:
                act.power.by_day[stage](self, act)

    def _punish_missed_votes(self) -> None:
        game = self.game
        if game.closed:
            self.announce("closed_early", "R13")
        if game.closed or game.options.absence == "off":
            return
        vote = self.mode.powers[VOTE]
        voted = {ballot.voter for ballot in self.ballots}
        for seat in game.living:
            if seat in voted or seat in self.owing_no_vote or not self.missed(seat, vote):
                continue
            if game.options.absence == "strict":
                self.mode.punish_missed_vote(self, seat)
            elif game.has(seat, WARNED):
                self.dismiss(seat, "absent", self.mode.cites["removal"])
            else:
                game.mark(seat, WARNED, 2)
                self.tell(seat, "warned", self.mode.cites["vote"])

    def _count(self) -> dict[Seat, int]:
        scores = dict(self.penalty_votes)
        voters: dict[tuple[Seat, str], list[Seat]] = {}
        for ballot in self.ballots:
            scores[ballot.target] = scores.get(ballot.target, 0) + ballot.weight
            voters.setdefault((ballot.target, ballot.power), []).append(ballot.voter)
        rule = self.mode.cites["count"]
        for seat, score in sorted(scores.items(), key=lambda item: (-item[1], item[0])):
            self.note("score", rule, player=seat, count=score)
            for power in self.mode.common_powers:
                if (seat, power.name) in voters:
                    players = sorted(voters[seat, power.name])
                    self.note(f"ballots_{power.name}", power.rule, target=seat, players=players)
        return scores

    def _judge(self, scores: dict[Seat, int]) -> None:
        rule = self.mode.cites["verdict"]
        while (leader := self._sole_leader(scores)) in self.shields:
            self.saved.append(leader)
            self.shields[leader]()
            del scores[leader]
        self.executed = leader
        if leader is None:
            self.announce("nobody_executed", rule)
        elif leader in self.removed:
            del self.removed[leader]
            self.remove(leader, "absent", "executed_absent", self.mode.cites["removal"])
        else:
            self.remove(leader, "executed", "executed", rule)
        for seat in sorted(self.removed):
            self.remove(seat, "absent", *self.removed[seat])

    def _sole_leader(self, scores: dict[Seat, int]) -> Seat | None:
        top = max(scores.values(), default=0)
        if top <= 0:
            return None
        leaders = sorted(seat for seat, score in scores.items() if score == top)
        if len(leaders) > 1:
            self.note("tie", self.mode.cites["verdict"], players=leaders)
            return None
        return leaders[0]
