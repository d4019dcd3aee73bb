from random import Random

import pytest

import engine
from engine import computer

ALL_KINDS = ("vote", "command", "pick", "night")


@pytest.fixture
def moves():
    """Every move that a computer in that seat would make now, over many whims."""

    def decide(scenario, name, *, people="", vacant="", kinds=ALL_KINDS):
        memory = computer.Memory(scenario.history)
        company = computer.Company(
            *(frozenset(map(scenario.seat, names.split())) for names in (people, vacant))
        )
        seat = scenario.seat(name)
        made = set()
        for whim in range(25):
            for words in computer.decide(
                scenario.state, seat, kinds, Random(whim), memory, company
            ):
                assert engine.choices(scenario.state, seat, words).complete
                named = (scenario.cast[w] if isinstance(w, int) else w for w in words)
                made.add(" ".join(named))
        return made

    return decide
