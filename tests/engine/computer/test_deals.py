"""The weighted deals, against a plain list of them."""

from itertools import permutations
from random import Random

import pytest

from engine.tactics.deals import MOST_DEALS, Deals

SIZES = {"mafia": 2, "maniac": 1, "town": 4}


def test_chances_are_those_of_summing_over_every_deal():
    sides = [side for side, count in SIZES.items() for _ in range(count)]
    weights = {deal: 1.0 for deal in set(permutations(sides)) if deal[6] == "town"}
    deals, chance = Deals(7, SIZES, {6: "town"}), Random(1)
    for _ in range(12):
        one, other = chance.sample(range(7), 2)
        bits = chance.choice([-2, -1.5, -0.5, 1, 1.5])
        deals.weigh(deals.of("mafia")[one] & ~deals.same_side(one, other), bits)
        for deal in weights:
            weights[deal] *= 2**bits if deal[one] == "mafia" != deal[other] else 1

    def exact(holds):
        return sum(w for deal, w in weights.items() if holds(deal)) / sum(weights.values())

    for side in SIZES:
        expected = [exact(lambda deal: deal[seat] == side) for seat in range(7)]  # noqa: B023
        assert list(map(deals.chance, deals.of(side))) == pytest.approx(expected, abs=1e-3)
    two_honest = deals.at_least(2, deals.of("town")[:3])
    assert deals.chance(two_honest) == pytest.approx(exact(lambda d: d[:3].count("town") >= 2))


def test_a_sample_of_a_large_table_is_even_and_fits_the_line_up():
    deals = Deals(30, {"mafia": 10, "maniac": 1, "town": 19}, {0: "mafia"})
    mafia = deals.of("mafia")
    assert deals.all.bit_count() == MOST_DEALS
    assert (deals.at_least(10, mafia), deals.at_least(11, mafia)) == (deals.all, 0)
    assert not any(a & b for a, b in zip(mafia, deals.of("maniac"), strict=True))
    assert list(map(deals.chance, mafia[1:])) == pytest.approx([9 / 29] * 29, abs=0.04)


def test_reweighing_leaves_the_original_alone():
    deals = Deals(4, {"mafia": 1, "town": 3}, {})
    first = deals.of("mafia")[0]
    assert deals.chance(first) == 0.25
    assert (deals.reweighed(first, 1).chance(first), deals.chance(first)) == (0.4, 0.25)
