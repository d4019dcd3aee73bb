import pytest

import engine
from engine import computer
from tests.engine.computer.kit import ALL_KINDS


@pytest.fixture
def moves():
    """Every move that a computer in that seat would make now, over many tempers and whims."""

    def decide(game, name, *, kinds=ALL_KINDS, **table):
        memory, seat, made = game.memory, game.seat(name), set()
        for seating in game.seatings(**table):
            for words in computer.decide(game.state, seat, kinds, memory, seating):
                assert engine.choices(game.state, seat, words).complete
                made.add(game.text(words))
        return made

    return decide
