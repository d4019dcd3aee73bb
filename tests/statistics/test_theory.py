"""The engine against the exact chances of the simplest game of Mafia."""

from fractions import Fraction
from random import Random

import pytest

import engine
from bot.statistics.simulation.results import wilson_interval
from engine import Options

GAMES = 1000


def mafia_win(mafia, players, chance):
    """Everybody votes for one random living player, and the mafia kill at random."""
    roles = ["don", *["mafioso"] * (mafia - 1), *["civilian"] * (players - mafia)]
    game, _ = engine.set_up("classic", roles, Options(absence="off"), "")
    while not game.winner:
        if game.phase.kind == "day":
            victim = chance.choice(game.living)
            for voter in set(game.living) - {victim}:
                engine.play(game, voter, ("vote", victim))
        else:
            victim = chance.choice(game.living_of("town"))
            engine.play(game, game.living_of("mafia")[0], ("kill", victim))
        engine.end_phase(game)
    return game.winner == "mafia"


@pytest.mark.parametrize(
    ("mafia", "players", "exact"),
    [(1, 5, "8/15"), (1, 7, "16/35"), (2, 9, "221/315"), (3, 9, "31/35")],
)
def test_the_mafia_win_as_often_as_theory_says(mafia, players, exact):
    chance = Random(f"{mafia} of {players}")
    wins = sum(mafia_win(mafia, players, chance) for _ in range(GAMES))
    low, high = wilson_interval(wins, GAMES)
    assert low < Fraction(exact) < high


def test_the_interval_is_wilsons():
    assert wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
