"""What a number of games came to."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist

from engine import MODES, Game, Winner, winners

CONFIDENCE = 0.95


@dataclass
class Results:
    # How many games each side won, or ended in a draw. One game may have several winning sides.
    won: Counter[Winner] = field(default_factory=Counter)
    # How many games ended in each round.
    lengths: Counter[int] = field(default_factory=Counter)

    def add(self, game: Game) -> None:
        roles = MODES[game.mode].roles
        sides = {roles[game.players[seat].role].wins_with for seat in winners(game)}
        self.won.update(sides | {game.winner} if game.winner else sides)
        self.lengths[game.phase.number] += 1

    def merge(self, other: "Results") -> None:
        self.won += other.won
        self.lengths += other.lengths

    @property
    def games(self) -> int:
        return self.lengths.total()

    def wins(self, side: Winner) -> int:
        return self.won[side]

    def rate(self, side: Winner) -> float:
        return self.wins(side) / self.games

    def interval(self, side: Winner) -> tuple[float, float]:
        return wilson_interval(self.wins(side), self.games)

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * count for rounds, count in self.lengths.items()) / self.games

    @property
    def shortest_and_longest(self) -> tuple[int, int]:
        return min(self.lengths), max(self.lengths)


def wilson_interval(wins: int, games: int, confidence: float = CONFIDENCE) -> tuple[float, float]:
    """Wilson's interval of a rate. Unlike the plain normal one, it holds near 0 and 1."""
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = (wins + z * z / 2) / (games + z * z)
    margin = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return max(centre - margin, 0.0), min(centre + margin, 1.0)
