"""C28 and C29: the Chemist's poison, and its cures."""

import pytest

from tests.engine.kit import WITH_CHEMIST, classic, names


@pytest.mark.parametrize(
    ("moves", "out", "poisoned"),
    [
        ("chemist kill c1", "", "c1"),
        ("chemist kill don", "", "don"),
        ("chemist kill c1, don kill c1", "c1", ""),
        ("chemist kill m1, cop shoot m1", "m1", ""),
        ("chemist kill c1, doctor heal c1", "", ""),
        ("chemist kill c1, cop shoot c1", "", ""),
        ("chemist kill hobo", "", ""),
        ("chemist kill woodman", "", ""),
        ("chemist kill snitch, don kill snitch", "", "snitch"),
        ("chemist kill cop, cop shoot chemist", "chemist", "cop"),
        ("chemist kill cop, don kill cop, cop shoot m1", "m1", "cop"),
        ("chemist kill cop, don kill cop, cop shoot don", "cop don", ""),
    ],
)
def test_c28_the_chemist_poisons_where_the_knife_would_kill(moves, out, poisoned):
    night = classic(WITH_CHEMIST).night(moves)
    assert (night.out, night.poisoned) == (names(out), names(poisoned))


def test_c28_the_poisoned_is_named_votes_moves_and_dies_at_the_next_dawn():
    game = classic(WITH_CHEMIST)
    night = game.night("chemist kill cop")
    assert (night.named, night.revealed) == ({"cop"}, {})
    assert game.day("cop vote c1").out == {"c1"}
    assert game.night("cop shoot m1").revealed == {"cop": "cop", "m1": "mafioso"}


@pytest.mark.parametrize(
    ("victim", "moves", "out"),
    [
        ("c1", "doctor heal c1", ""),
        ("c1", "cop shoot c1", ""),
        ("doctor", "doctor heal doctor", ""),
        ("m1", "doctor heal m1", ""),
        ("m1", "doctor heal m1, cop shoot m1", ""),
        ("c1", "doctor heal c1, chemist kill c1, don kill c1", ""),
        ("c1", "cop shoot c1, chemist kill c1, don kill c1", ""),
        ("m1", "cop shoot m1", "m1"),
        ("m1", "don hide m1", "m1"),
        ("m1", "don hide m1, cop shoot m1", "m1"),
        ("c1", "doctor heal c1, thief steal doctor", "c1"),
        ("c1", "cop shoot c1, woodman block cop", "c1"),
        ("c1", "woodman block chemist", "c1"),
        ("c1", "thief steal chemist", "c1"),
        ("c1", "cop shoot chemist", "c1 chemist"),
        ("c1", "chemist kill c1", "c1"),
        ("snitch", "don kill snitch", "snitch"),
    ],
)
def test_c29_what_stops_the_poison(victim, moves, out):
    game = classic(WITH_CHEMIST)
    game.night(f"chemist kill {victim}")
    night = game.night(moves)
    assert (night.out, night.poisoned, set(night.revealed)) == (names(out), set(), names(out))
    assert game.night().out == set()


def test_c29_the_bonus_does_not_stop_the_poison():
    game = classic(WITH_CHEMIST, bonus=("c1", 2))
    game.night("chemist kill c1")
    night = game.night("chemist kill c1")
    assert (night.out, night.news) == ({"c1"}, {"bonus:c1"})


def test_c29_the_cops_gun_cures_in_the_woodmans_hands():
    game = classic(WITH_CHEMIST)
    game.night("chemist kill c1, cop shoot woodman")
    assert game.night("woodman wield cop c1").out == set()


def test_c29_one_dies_of_poison_as_the_next_is_poisoned():
    game = classic(WITH_CHEMIST)
    game.night("chemist kill c1")
    night = game.night("chemist kill c2")
    assert (night.out, night.poisoned) == ({"c1"}, {"c2"})
    assert game.night().out == {"c2"}


def test_c28_the_chemists_move_is_poison_and_not_the_knife():
    game = classic(WITH_CHEMIST).at_night().send("chemist kill c1")
    assert (game.state.moves[0].power, game.events[0].rule) == ("poison", "C28")
