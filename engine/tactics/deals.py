"""The deals that a player thinks possible, each with a weight.

A deal gives every seat a side. A set of deals is one integer with a bit for each deal, so a
condition such as `mafia[ann] & ~mafia[bob]` is worked out for all of them at once. That is what
makes thousands of deals cheap enough for every turn of every computer.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from math import factorial, prod
from random import Random

from engine.state import Seat

DealSet = int
# For each side, the deals in which each seat has that side.
_Columns = tuple[tuple[DealSet, ...], ...]

# Up to so many, every possible deal is held. Of more, a sample of this size is.
MOST_DEALS = 2048
SHUFFLES = 16
# Weights are kept as penalties: whole steps, of which two halve a weight.
STEPS_TO_HALVE = 2
PENALTY_DIGITS = 12
# Deals that weigh less than a thousandth of the best are left out of the sums.
STEPS_THAT_COUNT = 20


class Deals:
    """All deals with so many players of each side, in which the known seats have their sides."""

    def __init__(self, players: int, sizes: Mapping[str, int], known: Mapping[Seat, str]) -> None:
        unknown = [seat for seat in range(players) if seat not in known]
        left = Counter(sizes) - Counter(known.values())
        # The town takes up the slack, should somebody have changed sides unannounced.
        others = sorted(side for side in left if side != "town")
        places = [side for side in others for _ in range(left[side])][: len(unknown)]
        counts = (*map(places.count, others), len(unknown) - len(places))
        size, columns = _every_deal(counts) if _number(counts) <= MOST_DEALS else _sample(counts)

        self.all: DealSet = (1 << size) - 1
        self._nobody = [0] * players
        self._sides = {side: [0] * players for side in (*others, "town", *known.values())}
        for side, column in zip((*others, "town"), columns, strict=True):
            for seat, deals in zip(unknown, column, strict=True):
                self._sides[side][seat] = deals
        for seat, side in known.items():
            self._sides[side][seat] = self.all
        # Each deal's penalty as a binary number: the deals that have each digit, lowest first.
        self._digits = [0] * PENALTY_DIGITS

    def of(self, side: str) -> Sequence[DealSet]:
        """By seat, the deals in which he is on that side."""
        return self._sides.get(side, self._nobody)

    def same_side(self, first: Seat, second: Seat) -> DealSet:
        return any_of(seats[first] & seats[second] for seats in self._sides.values())

    def at_least(self, count: int, conditions: Iterable[DealSet]) -> DealSet:
        """The deals in which so many of the conditions hold."""
        reached = [self.all] + [0] * max(count, 0)
        for condition in conditions:
            for number in range(count, 0, -1):
                reached[number] |= reached[number - 1] & condition
        return reached[-1]

    def weigh(self, deals: DealSet, bits: float) -> None:
        """Multiplies the weight of those deals by 2 ** bits. It comes before any `chance`."""
        steps = round(bits * STEPS_TO_HALVE)
        penalised = steps and self.all & (~deals if steps > 0 else deals)
        if penalised in (0, self.all):
            return
        steps, digits, carry = abs(steps), self._digits, 0
        for place, digit in enumerate(digits):
            if steps & 1:
                digits[place] = digit ^ penalised ^ carry
                carry = digit & penalised | carry & (digit ^ penalised)
            elif carry:
                digits[place], carry = digit ^ carry, digit & carry
            elif not steps:
                break
            steps >>= 1

    def copy(self) -> "Deals":
        """The same deals, to be weighed further."""
        other = object.__new__(Deals)
        other.all, other._nobody, other._sides = self.all, self._nobody, self._sides
        other._digits = self._digits.copy()
        return other

    def reweighed(self, deals: DealSet, bits: float) -> "Deals":
        """A copy after one more `weigh`."""
        other = self.copy()
        other.weigh(deals, bits)
        return other

    def chance(self, deals: DealSet) -> float:
        """The share of all weight that those deals have."""
        if deals in (0, self.all):
            return float(deals != 0)
        return sum([weight * (deals & group).bit_count() for weight, group in self._by_weight])

    @cached_property
    def _by_weight(self) -> list[tuple[float, DealSet]]:
        """The deals in groups of equal weight. The weights of all deals add up to one."""
        groups = [(0, self.all)]
        for place in reversed(range(PENALTY_DIGITS)):
            if digit := self._digits[place]:
                step, split = 1 << place, []
                for penalty, group in groups:
                    high = group & digit
                    if high != group:
                        split.append((penalty, group ^ high))
                    if high:
                        split.append((penalty + step, high))
                limit = split[0][0] + step + STEPS_THAT_COUNT
                groups = [entry for entry in split if entry[0] < limit]
        least = groups[0][0]
        weighed = [(0.5 ** ((penalty - least) / STEPS_TO_HALVE), g) for penalty, g in groups]
        total = sum([weight * group.bit_count() for weight, group in weighed])
        return [(weight / total, group) for weight, group in weighed]


def any_of(conditions: Iterable[DealSet]) -> DealSet:
    deals = 0
    for condition in conditions:
        deals |= condition
    return deals


def _number(counts: tuple[int, ...]) -> int:
    return factorial(sum(counts)) // prod(map(factorial, counts))


@lru_cache(maxsize=1024)
def _every_deal(counts: tuple[int, ...]) -> tuple[int, _Columns]:
    """For each side that the first seat may have, every deal of the other seats."""
    seats = sum(counts)
    size, columns = 0, [[0] * seats for _ in counts]
    for side, count in enumerate(counts):
        if count:
            number, rest = _every_deal((*counts[:side], count - 1, *counts[side + 1 :]))
            columns[side][0] |= ((1 << number) - 1) << size
            for column, others in zip(columns, rest, strict=True):
                for seat, deals in enumerate(others, start=1):
                    column[seat] |= deals << size
            size += number
    return size or 1, tuple(map(tuple, columns))


@lru_cache(maxsize=128)
def _sample(counts: tuple[int, ...]) -> tuple[int, _Columns]:
    """Copies of one deal, shuffled apart: pairs of seats swap sides in a random half of them."""
    chance, everything = Random(str(counts)), (1 << MOST_DEALS) - 1
    first = [side for side, count in enumerate(counts) for _ in range(count)]
    columns = [[everything * (held == side) for held in first] for side in range(len(counts))]
    seats = list(range(len(first)))
    for _ in range(SHUFFLES):
        chance.shuffle(seats)
        for one, other in zip(seats[::2], seats[1::2], strict=False):
            swapped = chance.getrandbits(MOST_DEALS)
            for column in columns:
                differing = (column[one] ^ column[other]) & swapped
                column[one] ^= differing
                column[other] ^= differing
    return MOST_DEALS, tuple(map(tuple, columns))
