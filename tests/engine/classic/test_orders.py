"""C17 and C18: whose order the mafia follow, and the Basement."""

import pytest

from tests.engine.kit import CLASSIC, WITH_CHEMIST, classic

BIG_MAFIA = f"{CLASSIC} m3 m4"


@pytest.mark.parametrize(
    ("orders", "victim"),
    [
        ("m1 kill c2, m2 kill c2, don kill c1", "c1"),
        ("m1 kill c1, m2 kill c2, m3 kill c2", "c2"),
        ("m2 kill c1, m1 kill c2", "c2"),
        ("m2 kill c1, m3 kill c1, m4 kill c2, m1 kill c2", "c2"),
        ("don pass, m2 kill c1", "c1"),
        ("don kill c2, m2 kill c1, don pass", "c1"),
        ("don hide m1, m2 kill c1", "c1"),
        ("m1 kill c1, m1 kill c1, m2 kill c2, m3 kill c2", "c2"),
    ],
)
def test_c17_which_kill_counts(orders, victim):
    assert classic(BIG_MAFIA).night(orders).out == {victim}


def test_c17_the_don_decides_from_any_seat():
    assert classic("m1 m2 c1 c2 c3 c4 don").night("m1 kill c1, don kill c2").out == {"c2"}


@pytest.mark.parametrize(
    "orders",
    [
        "don hide m1, m2 hide m2, m3 hide m2",
        "m1 hide m2, m2 hide m1, m3 hide m1",
        "m3 hide m2, m2 hide m1",
        "don pass, m2 hide m1",
    ],
)
def test_c17_the_basement_is_ordered_in_the_same_way(orders):
    assert classic(BIG_MAFIA).night(orders, "cop shoot m1, maniac kill m2").out == {"m2"}


def test_c17_the_living_don_is_the_shooter_whoever_ordered():
    game = classic()
    game.night("m1 kill hobo")
    assert game.day("!m1 command c1, don command c2").out == {"c2"}


def test_c17_else_the_lowest_seat_that_ordered_the_target_shoots():
    game = classic(BIG_MAFIA)
    game.day("c1 vote don")
    game.night("m3 kill hobo, m2 kill hobo, m1 kill c2")
    assert game.day("!m1 command c3, !m3 command c3, m2 command c4").out == {"c4"}


def test_c17_a_don_who_quits_in_the_night_is_not_the_shooter():
    night = classic().night("don leave, m1 kill snitch, m1 refuse_deal")
    assert night.out == {"don", "snitch"}


@pytest.mark.parametrize("member", ["don", "m1"])
def test_c18_the_basement_stops_the_cop_and_the_maniac_and_he_still_shoots(member):
    moves = f"{member} hide {member}, {member} kill c1, cop shoot {member}, maniac kill {member}"
    assert classic().night(moves).out == {"c1"}


def test_c18_it_keeps_the_chemist_out():
    assert classic(WITH_CHEMIST).night("don hide m1, chemist kill m1").poisoned == set()


def test_c18_it_is_spent_even_if_nobody_comes_and_lasts_one_night():
    game = classic()
    game.night("m1 hide m1")
    assert game.night("!don hide m1, !m2 hide m2, cop shoot m1").out == {"m1"}


def test_c18_only_a_member_may_be_hidden():
    assert classic().at_night().refuses("don hide c1")


def test_c18_a_block_on_the_don_does_not_stop_it():
    game = classic()
    assert game.night("don hide don, don kill c1, woodman block don, cop shoot don").out == set()
    assert game.at_night().refuses("don hide m1")
