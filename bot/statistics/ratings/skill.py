"""OpenSkill, for sides of unequal size and strength.

OpenSkill adds up a team's skills, so seven citizens would be sure to beat three mafia. Here an
average player's skill is zero, so numbers alone are worth nothing, and each side has two unseen
team-mates, its *edges*, who are rated like players. They learn how often that side wins in this
group: one in all games, the other with these numbers of players.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from math import hypot, sqrt
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.statistics.ratings.results import Result

START = 1000
POINTS_A_UNIT = 200
# Luck is twice the spread of the players' skills, which is the unit.
_LUCK = 2.0
# Added to the doubt with every game, so that a rating can follow a player who improves.
_DRIFT = 0.02
# So large that a group's first surprises are put down to the sides, not to their players.
_EDGE_DOUBT = 2.5
# Until the group's own games say otherwise, one who plays alone wins about one game in eight.
_LONE_EDGE = -7.5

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


class Camp(NamedTuple):
    """The seats of one side that share a result. Only a side that wins seat by seat has two."""

    side: str
    has_won: bool


def rate(
    camps: Sequence[Camp],
    results: Sequence[Result],
    known: Mapping[Key, Skill],
    lone_sides: Collection[str] = (),
) -> dict[Key, Skill]:
    """The new skills of the rated people, and of the edges. `camps` is by seat."""
    game = _Game(camps, results, known, lone_sides)
    rated = [result for result in results if result.is_rated]
    after = game.play() if len(rated) == len(results) else {}
    is_draw = any(result.outcome == "drew" for result in results)
    for result in rated:
        person, before = result.person.id, game.before[result.person.id]
        lost_alone = camps[result.seat].has_won or is_draw or person not in after
        if result.outcome == "drew" or (result.outcome == "lost" and result.is_replacement):
            after[person] = before
        elif result.outcome == "lost" and lost_alone:
            after[person] = game.forfeit(result)
        else:
            after.setdefault(person, before)
    return after


class _Game:
    def __init__(
        self,
        camps: Sequence[Camp],
        results: Sequence[Result],
        known: Mapping[Key, Skill],
        lone_sides: Collection[str],
    ) -> None:
        self._camps = camps
        self._sizes = Counter(camps)
        self._last_in_seat = {result.seat: result.person.id for result in results}
        self.before = {
            key: _drifted(known.get(key, Skill()))
            for key in list[Key](result.person.id for result in results)
        }
        self._teams: dict[Camp, Team] = {}
        by_side = Counter(camp.side for camp in camps)
        numbers = " ".join(f"{side}={size}" for side, size in sorted(by_side.items()))
        for camp in self._sizes:
            edges: dict[Key, float] = {
                camp.side: _LONE_EDGE if camp.side in lone_sides else 0.0,
                f"{camp.side} in {numbers}": 0.0,
            }
            self._teams[camp] = dict.fromkeys(edges, 1.0)
            for edge, first in edges.items():
                self.before[edge] = _drifted(known.get(edge, Skill(first, _EDGE_DOUBT)))
        for seat, person in self._last_in_seat.items():
            # With this weight, a team of strangers is equally uncertain whatever its size.
            self._teams[camps[seat]][person] = 1 / sqrt(self._sizes[camps[seat]])

    def play(self) -> dict[Key, Skill]:
        """Each winning side beats each losing one. Two winners, or two losers, are not compared."""
        after: dict[Key, Skill] = {}
        for winner, loser in permutations(self._teams, 2):
            if winner.has_won and not loser.has_won and winner.side != loser.side:
                for key, new in self._duel(self._teams[winner], self._teams[loser]).items():
                    old = self.before[key]
                    so_far = after.get(key, old)
                    after[key] = Skill(
                        so_far.mu + new.mu - old.mu, so_far.sigma * new.sigma / old.sigma
                    )
        return after

    def forfeit(self, result: Result) -> Skill:
        """His skill as if his side had lost: to the winners, or else to the largest other side."""
        own = self._camps[result.seat]
        others = [camp for camp, _ in self._sizes.most_common() if camp.side != own.side]
        if not others:
            return self.before[result.person.id]
        rival = next((camp for camp in others if camp.has_won), others[0])
        team = dict(self._teams[own])
        team[result.person.id] = team.pop(self._last_in_seat[result.seat])
        return self._duel(self._teams[rival], team)[result.person.id]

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
