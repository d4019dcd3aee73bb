"""Seating the guests of a lobby."""

from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest

import engine
from bot.table import roster
from bot.table.state import Person
from tests.table.kit import setup_for


@pytest.mark.parametrize("mode", ["classic", "ranked"])
def test_a_role_follows_neither_from_the_order_of_joining_nor_from_the_seat(mode):
    setup = setup_for(mode)
    chance, deals, size = Random(1), 10_000, 5
    heads_by_arrival, heads_by_seat, seats_of_first = Counter(), Counter(), Counter()
    head = engine.line_up(mode, size, setup.options)[0]
    for _ in range(deals):
        guests = [Person(number, "abcde"[number]) for number in range(size)]
        seed = chance.randbytes(16).hex()
        table = SimpleNamespace(seed=seed, setup=setup, guests=guests, computer_guests=0, chairs=[])
        roster.seat_guests(table)
        seat = engine.deal(mode, size, setup.options, seed)[0].holder(head)
        heads_by_seat[seat] += 1
        heads_by_arrival[table.chairs[seat].person.id] += 1
        seats_of_first[[chair.person.id for chair in table.chairs].index(0)] += 1

    for counts in (heads_by_arrival, heads_by_seat, seats_of_first):
        chi_squared = sum((counts[n] - deals / size) ** 2 for n in range(size)) / (deals / size)
        assert chi_squared < 18.5  # p = 0.001 at four degrees of freedom
