"""OpenSkill, for sides of unequal size and strength.

OpenSkill adds up a team's skills, so seven citizens would be sure to beat three mafia. Here an
average player's skill is zero, so numbers alone are worth nothing, and each side has two unseen
team-mates, its *edges*, who are rated like players. They learn how often that side wins in this
group: one in all games, the other with these numbers of players.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import hypot, sqrt

from openskill.models import PlackettLuce

from bot.statistics.ratings.results import Result
from engine import Side, Winner

START = 1000
POINTS_A_UNIT = 200
# Luck is twice the spread of the players' skills, which is the unit.
_LUCK = 2.0
# Added to the doubt with every game, so that a rating can follow a player who improves.
_DRIFT = 0.02
# So large that a group's first surprises are put down to the sides, not to their players.
_EDGE_DOUBT = 2.5
# Until the group's own games say otherwise, the Maniac wins about one game in eight.
_FIRST_EDGE: dict[Side, float] = {"town": 0.0, "mafia": 0.0, "maniac": -7.5}

_MODEL = PlackettLuce(beta=_LUCK, tau=0.0)


@dataclass(frozen=True)
class Skill:
    mu: float = 0.0
    sigma: float = 1.0

    @property
    def points(self) -> int:
        return round(START + POINTS_A_UNIT * self.mu)


# A person's id, or the name of an edge.
Key = int | str
# Each member's weight.
Team = dict[Key, float]


def rate(
    sides: Sequence[Side], winner: Winner, results: Sequence[Result], known: Mapping[Key, Skill]
) -> dict[Key, Skill]:
    """The new skills of the rated people, and of the edges. `sides` is by seat."""
    game = _Game(sides, results, known)
    rated = [result for result in results if result.is_rated]
    after: dict[Key, Skill] = {}
    if winner != "draw" and len(rated) == len(results):
        after = game.play(winner, [side for side in game.teams if side != winner])
    for result in rated:
        person, before = result.person.id, game.before[result.person.id]
        lost_alone = result.side == winner or person not in after
        if result.outcome == "lost" and result.is_replacement:
            after[person] = before
        elif result.outcome == "lost" and lost_alone:
            after[person] = game.forfeit(result, winner)
        else:
            after.setdefault(person, before)
    return after


class _Game:
    def __init__(
        self, sides: Sequence[Side], results: Sequence[Result], known: Mapping[Key, Skill]
    ) -> None:
        self._sizes = Counter(sides)
        self._last_in_seat = {result.seat: result.person.id for result in results}
        self.before = {
            key: _drifted(known.get(key, Skill()))
            for key in list[Key](result.person.id for result in results)
        }
        self.teams: dict[Side, Team] = {}
        numbers = " ".join(f"{side}={size}" for side, size in sorted(self._sizes.items()))
        for side in self._sizes:
            edges: dict[Key, float] = {side: _FIRST_EDGE[side], f"{side} in {numbers}": 0.0}
            self.teams[side] = dict.fromkeys(edges, 1.0)
            for edge, first in edges.items():
                self.before[edge] = _drifted(known.get(edge, Skill(first, _EDGE_DOUBT)))
        for seat, person in self._last_in_seat.items():
            self.teams[sides[seat]][person] = self._weight(sides[seat])

    def play(self, winner: Side, losers: Sequence[Side]) -> dict[Key, Skill]:
        """The winners beat each losing side. Nothing is known of one loser against the other."""
        after = {key: self.before[key] for team in self.teams.values() for key in team}
        for loser in losers:
            for key, new in self._duel(self.teams[winner], self.teams[loser]).items():
                old, so_far = self.before[key], after[key]
                after[key] = Skill(
                    so_far.mu + new.mu - old.mu, so_far.sigma * new.sigma / old.sigma
                )
        return after

    def forfeit(self, result: Result, winner: Winner) -> Skill:
        """As if his side had lost: to the winners, or else to the largest other side."""
        others = [side for side, _ in self._sizes.most_common() if side != result.side]
        if not others:
            return self.before[result.person.id]
        rival = next((side for side in others if side == winner), others[0])
        team = dict(self.teams[result.side])
        team[result.person.id] = team.pop(self._last_in_seat[result.seat])
        return self._duel(self.teams[rival], team)[result.person.id]

    def _weight(self, side: Side) -> float:
        """With this weight, a side of strangers is equally uncertain whatever its size."""
        return 1 / sqrt(self._sizes[side])

    def _duel(self, winners: Team, losers: Team) -> dict[Key, Skill]:
        teams = (winners, losers)
        weighted = [
            [_MODEL.rating(self.before[k].mu * w, self.before[k].sigma * w) for k, w in t.items()]
            for t in teams
        ]
        return {
            key: Skill(rating.mu / weight, rating.sigma / weight)
            for team, ratings in zip(teams, _MODEL.rate(weighted), strict=True)
            for (key, weight), rating in zip(team.items(), ratings, strict=True)
        }


def _drifted(skill: Skill) -> Skill:
    return Skill(skill.mu, hypot(skill.sigma, _DRIFT))
