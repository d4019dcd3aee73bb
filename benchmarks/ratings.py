"""Simulated groups: do the ratings find planted skill, and are they fair to every side?

Run `python -m benchmarks.ratings`. The games' line-ups are the classic mode's. Who wins is drawn
from a model that is not the ratings' own: a side is as good as the mean of its players.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import exp, sqrt
from random import Random
from statistics import correlation, fmean, stdev

from openskill.models import PlackettLuce, PlackettLuceRating

import engine
from bot.statistics.ratings import skill
from bot.statistics.ratings.results import Result
from bot.table.state import Person
from engine import MODES, Options, Side

MODE = MODES["classic"]
MEMBERS = 20
SIZES = range(6, 15)
# How much likelier each side is to win, among equal players.
WORLDS: dict[str, dict[Side, float]] = {
    "even": {"town": 1, "mafia": 1, "maniac": 0.25},
    "mafia 2:1": {"town": 1, "mafia": 2, "maniac": 0.25},
    "town 2:1": {"town": 2, "mafia": 1, "maniac": 0.5},
}


@dataclass(frozen=True)
class Played:
    sides: dict[int, Side]
    winner: Side


# Gives everybody's points before the first game and after each.
Ratings = Callable[[Sequence[Played]], Iterator[list[float]]]


def games(
    chance: Random,
    count: int,
    odds: Mapping[Side, float],
    skills: Sequence[float],
    typecast: Mapping[int, Side] | None = None,
) -> Iterator[Played]:
    """Those who are `typecast` get that side whenever they play and a seat of it is free."""
    for _ in range(count):
        roles = engine.line_up(MODE.id, chance.choice(SIZES), Options())
        free = [MODE.roles[role].side for role in chance.sample(roles, len(roles))]
        players = chance.sample(range(len(skills)), len(free))
        sides: dict[int, Side] = {}
        for player in players:
            if typecast and typecast.get(player) in free:
                sides[player] = free.pop(free.index(typecast[player]))
        sides |= {player: free.pop() for player in players if player not in sides}
        present = sorted(set(sides.values()))
        strengths = [
            odds[side] * exp(fmean(skills[p] for p in sides if sides[p] == side))
            for side in present
        ]
        yield Played(sides, chance.choices(present, strengths)[0])


def ours(played: Sequence[Played]) -> Iterator[list[float]]:
    known: dict[skill.Key, skill.Skill] = {}
    yield [skill.START] * MEMBERS
    for game in played:
        results = [
            Result(Person(player, ""), seat, "", side, "won" if side == game.winner else "lost")
            for seat, (player, side) in enumerate(game.sides.items())
        ]
        camps = [skill.Camp(side, side == game.winner) for side in game.sides.values()]
        known |= skill.rate(camps, results, known, lone_sides=("maniac",))
        yield [known.get(player, skill.Skill()).points for player in range(MEMBERS)]


def plain_openskill(played: Sequence[Played]) -> Iterator[list[float]]:
    """For comparison: the library's defaults, with each side as a team. On the same scale."""
    model = PlackettLuce()
    known: defaultdict[int, PlackettLuceRating] = defaultdict(model.rating)
    unit = skill.POINTS_A_UNIT / model.sigma
    yield [skill.START] * MEMBERS
    for game in played:
        present = sorted(set(game.sides.values()))
        teams = [[p for p in game.sides if game.sides[p] == side] for side in present]
        ranks = [float(side != game.winner) for side in present]
        rated = model.rate([[known[p] for p in team] for team in teams], ranks=ranks)
        for team, ratings in zip(teams, rated, strict=True):
            known.update(zip(team, ratings, strict=True))
        yield [skill.START + (known[player].mu - model.mu) * unit for player in range(MEMBERS)]


def recovery(ratings: Ratings, seed: int, count: int, world: str = "even") -> float:
    """The correlation of one group's ratings with its planted skills."""
    chance = Random(seed)
    skills = [chance.gauss(0, 1) for _ in range(MEMBERS)]
    *_, points = ratings(list(games(chance, count, WORLDS[world], skills)))
    return correlation(skills, points)


def gift(ratings: Ratings, seed: int, count: int, world: str, side: Side = "mafia") -> float:
    """Among equals, with fair deals: the points that a game on that side brings on average."""
    played = list(games(Random(seed), count, WORLDS[world], [0.0] * MEMBERS))
    return fmean(
        after[player] - before[player]
        for game, (before, after) in zip(played, pairwise(ratings(played)), strict=True)
        for player in game.sides
        if game.sides[player] == side
    )


def drift(ratings: Ratings, seed: int, count: int, world: str) -> float:
    """Among equals: the lead of three who keep drawing the mafia over three who draw the town."""
    typecast: dict[int, Side] = {p: "mafia" if p < 3 else "town" for p in range(6)}
    played = games(Random(seed), count, WORLDS[world], [0.0] * MEMBERS, typecast)
    *_, points = ratings(list(played))
    return fmean(points[:3]) - fmean(points[3:6])


def main(groups: int = 40) -> None:
    def mean_of(measure: Callable[..., float], digits: int, *args: object) -> str:
        cells = []
        for ratings in (ours, plain_openskill):
            values = [measure(ratings, seed, *args) for seed in range(groups)]
            error = stdev(values) / sqrt(groups)
            cells.append(f"{fmean(values):8.{digits}f} ± {error:<5.{digits}f}")
        return "".join(cells)

    print(f"{groups} groups of {MEMBERS}; mean ± standard error; ours, then plain OpenSkill")
    for count in (30, 100, 300):
        print(f"{f'correlation after {count} games':<40}{mean_of(recovery, 2, count)}")
    for world in WORLDS:
        print(f"Equal players, 200 games, odds {world}")
        for side in WORLDS[world]:
            print(f"{f'  points a game as {side}':<40}{mean_of(gift, 1, 200, world, side)}")
        print(f"{'  typecast mafia less typecast town':<40}{mean_of(drift, 0, 200, world)}")


if __name__ == "__main__":
    main()
