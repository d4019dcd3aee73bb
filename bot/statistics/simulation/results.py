"""What a number of games came to."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist

from engine import Winner

CONFIDENCE = 0.95


@dataclass
class Results:
    # How many games ended with each winner in each round.
    outcomes: Counter[tuple[Winner, int]] = field(default_factory=Counter)

    @property
    def games(self) -> int:
        return self.outcomes.total()

    def wins(self, side: Winner) -> int:
        return sum(count for (winner, _), count in self.outcomes.items() if winner == side)

    def rate(self, side: Winner) -> float:
        return self.wins(side) / self.games

    def interval(self, side: Winner) -> tuple[float, float]:
        return wilson_interval(self.wins(side), self.games)

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * count for (_, rounds), count in self.outcomes.items()) / self.games

    @property
    def shortest_and_longest(self) -> tuple[int, int]:
        lengths = [rounds for _, rounds in self.outcomes]
        return min(lengths), max(lengths)


def wilson_interval(wins: int, games: int, confidence: float = CONFIDENCE) -> tuple[float, float]:
    """Unlike the plain normal interval, it stays honest near 0 and 1."""
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = (wins + z * z / 2) / (games + z * z)
    margin = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return max(centre - margin, 0.0), min(centre + margin, 1.0)
