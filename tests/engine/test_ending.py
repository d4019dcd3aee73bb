"""G8 to G13: who wins, and when."""

import pytest

from engine.victory import RULES
from tests.engine.kit import classic, ranked


def test_g8_nobody_alive_is_a_draw():
    game = ranked("boss maniac sheriff c1")
    game.night("boss kill sheriff c1, sheriff shoot maniac, maniac kill boss")
    assert game.winner == "draw"


@pytest.mark.parametrize("maniac", ["maniac", "chemist"])
@pytest.mark.parametrize("other", ["don", "cop", "woodman"])
def test_g9_the_maniac_beats_any_one_player(maniac, other):
    game = classic(f"{maniac} {other} c1 c2")
    game.day(f"c2 leave, {other} vote c1")
    assert game.winner == "maniac"


def test_g9_the_maniac_wins_alone():
    game = ranked("boss maniac sheriff c1")
    game.night("boss kill sheriff, sheriff shoot boss, maniac kill c1")
    assert game.winner == "maniac"


def test_g9_two_others_are_too_many():
    game = classic("don maniac c1 c2")
    game.day("don vote c1")
    assert game.winner is None


def test_g9_the_poisoned_count_as_alive():
    game = classic("chemist c1 c2 c3")
    game.day("c1 vote c3")
    game.night("chemist kill c1")
    assert game.winner is None


@pytest.mark.parametrize(
    ("cast", "winner"),
    [
        ("don m1 c1 c2 c3", "mafia"),
        ("don m1 c1 c2 c3 c4", None),
        ("don m1 maniac c1 c2", "mafia"),
        ("don m1 maniac c1", "mafia"),
        ("don m1 maniac c1 c2 c3", None),
        ("don foundling c1 c2", None),
    ],
)
def test_g10_the_mafia_win_at_parity(cast, winner):
    game = classic(cast)
    game.day("don vote c1")
    assert game.winner == winner


def test_g10_a_changed_foundling_counts_at_once():
    game = classic("don m1 foundling c1 c2 c3")
    game.night("don kill foundling")
    assert game.winner == "mafia"


def test_g10_is_checked_only_when_all_have_left():
    game = ranked("boss sheriff c1 c2")
    game.night("boss kill c1 c2, sheriff shoot boss")
    assert game.winner == "town"


def test_g10_a_removal_and_an_execution_are_checked_together():
    game = classic("don m1 c1 c2 c3", absence="strict")
    day = game.day("don vote c1, c2 vote c1, c3 vote c1, c1 vote don")
    assert (day.out, game.winner) == ({"c1", "m1"}, None)


@pytest.mark.parametrize(
    ("cast", "winner"),
    [
        ("don c1 c2 c3", "town"),
        ("don foundling c1 c2", "town"),
        ("don maniac c1 c2", None),
        ("don chemist c1 c2", None),
        ("don m1 c1 c2 c3", None),
    ],
)
def test_g11_the_town_wins_when_no_killer_is_left(cast, winner):
    game = classic(cast)
    game.day("c1 vote don")
    assert game.winner == winner


def test_g11_a_foundling_found_as_the_last_member_dies_keeps_the_game_going():
    game = classic("don cop foundling c1 c2")
    night = game.night("don kill foundling, cop shoot don")
    assert (night.became, game.winner) == ({"foundling": "mafioso"}, None)


def test_g11_nothing_is_accepted_after_the_end():
    game = classic("don cop c1 c2")
    game.day("c1 vote don")
    assert all(game.refuses(move) for move in ("cop shoot c1", "c2 vote c1", "c1 pass", "c1 leave"))
    assert game.offered("cop") == set()


def test_each_ending_has_its_rule():
    assert RULES == {"draw": "G8", "maniac": "G9", "mafia": "G10", "town": "G11"}


def test_g12_the_mafia_concede_together():
    game = classic("don m1 c1 c2 c3 c4")
    day = game.day("c1 vote c2, don surrender, m1 surrender")
    assert (day.revealed, day.tally) == ({"don": "don", "m1": "mafioso"}, {})
    assert (day.out, game.winner) == ({"don", "m1"}, "town")


def test_g12_they_leave_at_once_so_nobody_else_wins_in_between():
    game = ranked("boss thug maniac c1 c2")
    night = game.night("thug surrender, boss surrender")
    assert (night.revealed, night.became) == ({"boss": "boss", "thug": "thug"}, {})
    assert game.winner is None


def test_g12_the_phase_goes_on_for_the_maniac_without_their_moves():
    game = classic()
    night = game.night("don kill c1, maniac kill c2, don surrender, m1 surrender, m2 surrender")
    assert (night.out, game.winner) == ({"don", "m1", "m2", "c2"}, None)


def test_g12_all_must_concede_within_one_phase():
    game = classic("don m1 c1 c2 c3 c4")
    assert game.day("don surrender").out == set()
    assert game.night("m1 surrender").out == set()


def test_g12_only_the_living_need_agree():
    game = classic("don m1 c1 c2 c3 c4")
    game.day("c1 vote m1")
    assert game.night("don surrender").out == {"don"}


def test_g12_only_the_mafia_may_concede():
    game = classic()
    assert all(game.refuses(f"{name} surrender") for name in ("c1", "cop", "maniac", "foundling"))


def test_g12_a_found_foundling_must_agree_too():
    game = classic("don foundling c1 c2 c3 c4")
    game.night("don kill foundling")
    assert game.day("don surrender").out == set()


def test_g12_pass_withdraws_a_surrender():
    assert classic("don m1 c1 c2 c3").day("don surrender, don pass, m1 surrender").out == set()


def test_g12_another_move_does_not_withdraw_a_surrender():
    night = classic("don m1 c1 c2 c3").night("don surrender, don kill c1, m1 surrender")
    assert night.out == {"don", "m1"}


def test_g12_the_rest_concede_when_the_last_hold_out_leaves():
    game = classic("don m1 c1 c2 c3 c4")
    assert game.day("don surrender, m1 leave").out == {"don", "m1"}
    assert game.winner == "town"


def test_g12_the_town_hears_nothing_of_a_lone_surrender():
    assert classic().day("don surrender").heard == classic().day().heard


def test_g13_a_role_is_kept_as_dealt_and_as_it_became():
    game = classic("don m1 foundling c1 c2 c3")
    game.night("don kill foundling")
    found = game.player("foundling")
    assert (found.dealt_role, found.role, found.side) == ("foundling", "mafioso", "mafia")


def test_g13_the_dead_keep_their_side():
    game = ranked("boss deputy c1 c2 c3")
    game.day("c1 vote boss")
    game.day("c1 vote deputy")
    heir = game.player("deputy")
    assert (heir.dealt_role, heir.role, heir.side, game.winner) == (
        "deputy",
        "boss",
        "mafia",
        "town",
    )
