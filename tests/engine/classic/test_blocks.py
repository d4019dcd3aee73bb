"""C20 to C22: the Woodman's block and the Thief."""

import pytest

from tests.engine.kit import WITH_CHEMIST, classic, names


@pytest.mark.parametrize(
    ("moves", "out"),
    [
        ("woodman block cop, cop shoot m1", ""),
        ("woodman block cop, cop shoot c1, don kill c1", "c1"),
        ("woodman block maniac, maniac kill c1", ""),
        ("woodman block doctor, doctor heal c1, don kill c1", "c1"),
        ("woodman block thief, thief steal don, don kill c1", "c1"),
        ("woodman block don, m1 kill c1", ""),
        ("woodman block m1, m1 kill c1", "c1"),
        ("woodman block c1, don kill c1", "c1"),
    ],
)
def test_c20_what_the_woodmans_block_cancels(moves, out):
    assert classic().night(moves).out == names(out)


def test_c20_it_stops_the_chemist():
    assert classic(WITH_CHEMIST).night("woodman block chemist, chemist kill c1").poisoned == set()


def test_c20_a_wasted_block_is_spent_and_takes_no_pick():
    game = classic()
    game.night("woodman block lawyer")
    assert game.day("lawyer defend c1, c2 vote c1").out == set()
    game.night("!woodman block don")


def test_c20_he_is_not_told_whether_it_worked():
    worked = classic().night("woodman block cop, cop shoot m1")
    wasted = classic().night("woodman block c1")
    assert worked.told("woodman") == wasted.told("woodman")


@pytest.mark.parametrize(
    ("moves", "out"),
    [
        ("thief steal cop, cop shoot m1", ""),
        ("thief steal maniac, maniac kill thief", ""),
        ("thief steal doctor, doctor heal c1, don kill c1", "c1"),
        ("thief steal don, m1 kill c1", ""),
        ("thief steal don, don kill c1, don hide m1, cop shoot m1", ""),
        ("thief steal woodman, woodman block don, don kill c1", "c1"),
        ("thief steal woodman, don kill woodman", ""),
        ("thief steal m1, don hide m1, cop shoot m1", "m1"),
        ("thief steal m1, don hide m1, maniac kill m1", "m1"),
        ("thief steal don, don hide don, don kill c1, cop shoot don", "c1 don"),
        ("thief steal m1, m1 kill c1", "c1"),
        ("thief steal m1, m1 hide m2, cop shoot m2", ""),
        ("thief steal hobo, don kill hobo", ""),
        ("thief steal snitch, don kill snitch", ""),
        ("thief steal foundling, don kill foundling", ""),
    ],
)
def test_c21_what_a_theft_does(moves, out):
    assert classic().night(moves).out == names(out)


def test_c21_a_robbed_woodman_still_takes_weapons():
    game = classic()
    game.night("thief steal woodman, maniac kill woodman")
    assert game.night("woodman wield maniac c1").out == {"c1"}


@pytest.mark.parametrize("pick", ["lawyer defend c1", "bouncer bar c1", "keymaster admit c1"])
def test_c21_a_robbed_picker_has_no_pick_for_one_day_but_votes(pick):
    picker = pick.split()[0]
    game = classic()
    assert game.night(f"thief steal {picker}").learned == {}
    assert game.day(f"!{pick}, {picker} vote c2").out == {"c2"}
    game.day(pick)


def test_c21_the_basement_is_spent_by_a_dragging_out_and_nobody_is_stopped():
    game = classic()
    assert game.night("don hide don, don kill c1, thief steal don").learned == {}
    game.night("!don hide m1")


def test_c21_a_theft_lasts_one_night_and_gives_the_thief_nothing():
    game = classic()
    game.night("thief steal maniac")
    assert game.night("!thief kill c1, maniac kill c2").out == {"c2"}


def test_c21_he_may_rob_one_player_every_night():
    game = classic()
    assert [game.night("thief steal don, don kill c1").out for _ in range(3)] == [set()] * 3


def test_c21_robbing_the_owner_does_not_stop_a_taken_weapon():
    game = classic()
    game.night("don kill woodman")
    night = game.night("woodman wield mafia c1, thief steal don")
    assert (night.out, night.learned) == ({"c1"}, {})


def test_c21_a_disarmed_don_can_still_be_dragged_out():
    game = classic()
    game.night("don kill woodman")
    assert game.night("don hide don, thief steal don, cop shoot don").out == {"don"}


def test_c22_the_block_beats_a_theft_from_the_woodman():
    game = classic()
    game.night("maniac kill woodman")
    night = game.night("woodman block thief, thief steal woodman, woodman wield maniac c1")
    assert (night.out, night.learned) == ({"c1"}, {"thief": {"stopped"}})


def test_c22_a_blocked_thief_takes_no_tool_and_drags_nobody_out():
    assert (
        classic().night("woodman block thief, thief steal m1, m1 hide m1, cop shoot m1").out
        == set()
    )
    game = classic()
    game.night("woodman block thief, thief steal lawyer")
    game.day("lawyer defend c1")


def test_c21_a_stolen_tool_is_missed_for_the_day_alone():
    game = classic()
    game.night("thief steal lawyer")
    assert "no_pick_today" in {supply.kind for supply in game.view("lawyer").supplies}
    assert "no_pick_today" not in {
        supply.kind for supply in game.at_night().view("lawyer").supplies
    }


def test_c20_a_block_is_wasted_on_whoever_made_no_move_even_if_another_was_stopped():
    night = classic().night("woodman block c1, thief steal cop, cop shoot c2")
    assert "C20 block_wasted woodman c1" in night.explanations
