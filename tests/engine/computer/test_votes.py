"""When a computer follows the others' votes, and when it stands against them."""

import pytest

from tests.engine.computer.kit import classic, ranked


def test_other_votes_do_not_outweigh_what_he_knows(moves):
    game = classic("don m1 cop c1 c2 c3 c4 c5")
    game.night("cop shoot c1")
    assert "vote c1" not in moves(game.send("c2 vote c1"), "cop")


def test_the_maniac_joins_a_crowd_but_nobody_follows_a_lone_one(moves):
    game = classic("don maniac c1 c2 c3 c4 c5").send("c1 vote c2")
    assert all(len(moves(game, name)) > 3 for name in ("maniac", "c3"))
    assert moves(game.send("c3 vote c2, c4 vote c2"), "maniac") == {"vote c2"}


def test_a_trusted_vote_draws_more_than_a_suspects(moves):
    game = ranked("boss deputy doctor sheriff c1 c2 c3 c4")
    game.night("doctor serum sheriff, boss kill c3 c4", boss_exposed=True)
    assert moves(game.send("sheriff vote c1, boss vote c2"), "deputy") == {"vote c1"}


def test_the_doctor_with_his_heavy_vote_is_readier_to_defend(moves):
    game = ranked("boss doctor c1 c2 c3 c4 c5").at_day().send("c1 vote c2, c3 vote c2")
    assert moves(game, "doctor") == {"defend c2"}
    assert "defend c2" not in moves(game, "c4")


def test_a_member_sometimes_dares_to_defend_a_partner(moves):
    game = ranked("boss deputy c1 c2 c3 c4 c5").at_day().send("c1 vote deputy, c2 vote deputy")
    assert moves(game, "boss") > {"defend deputy"}


def test_no_member_spends_his_vote_on_a_defence_in_the_endgame(moves):
    game = ranked("boss deputy c1 c2 c3 c4").at_day().send("c1 vote deputy, c2 vote deputy")
    assert "defend deputy" not in moves(game, "boss")


def test_a_defence_draws_no_votes_against(moves):
    game = ranked("boss maniac c1 c2 c3 c4 c5").at_day()
    game.send("c1 defend c2, c3 defend c2, c4 vote c5, boss vote c5, c2 vote c5")
    assert moves(game, "maniac") == {"vote c5"}


@pytest.mark.parametrize(("third_vote", "defends"), [("", False), ("c5 vote c2", True)])
def test_a_blue_vote_takes_one_red_vote_off_the_danger(moves, third_vote, defends):
    game = ranked("boss doctor c1 c2 c3 c4 c5").at_day()
    game.send("c1 vote c2, c3 vote c2, c4 defend c2", third_vote)
    assert ("defend c2" in moves(game, "doctor")) is defends


def test_a_vote_is_better_spent_on_a_known_member_than_on_a_defence(moves):
    game = ranked("boss doctor c1 c2 c3 c4 c5")
    game.night("doctor serum boss")
    assert moves(game.send("c1 vote c2, c3 vote c2"), "c4") == {"vote boss"}


def test_a_member_does_not_defend_a_partner_who_is_found_out(moves):
    game = ranked("boss deputy doctor c1 c2 c3 c4")
    game.night("doctor serum deputy")
    assert "defend deputy" not in moves(game.send("c1 vote deputy, c2 vote deputy"), "boss")


def test_a_member_defends_no_stranger_whom_the_town_has_cause_to_suspect(moves):
    game = ranked("boss deputy c1 c2 c3 c4 c5").at_day().send("c1 vote c3, c2 vote c3")
    assert "defend c3" not in moves(game, "boss")


@pytest.mark.parametrize(("others", "gives_him_up"), [("c2 c3", False), ("c2 c3 c4 c5 c6", True)])
def test_an_exposed_partner_is_given_up_except_in_the_endgame(moves, others, gives_him_up):
    game = ranked(f"boss deputy doctor c1 {others}")
    game.night("doctor serum deputy")
    made = moves(game.send("doctor vote deputy, c1 vote deputy"), "boss")
    assert ("vote deputy" in made) is gives_him_up


def test_three_votes_draw_more_than_two(moves):
    game = classic("don maniac c1 c2 c3 c4 c5").send("c1 vote c2, c3 vote c2, don vote c2")
    game.send("c4 vote c5, c2 vote c5")
    assert moves(game, "maniac") == {"vote c2"}


def test_a_vote_against_a_suspect_adds_to_the_case_against_him(moves):
    game = ranked("boss deputy doctor c1 c2 c3 c4")
    game.night("doctor serum deputy")
    assert moves(game.send("c1 vote deputy"), "c2") == {"vote deputy"}


def test_whoever_is_in_danger_joins_even_a_lone_vote(moves):
    game = classic("don c1 c2 c3 c4 c5 c6 c7 c8").send("c3 vote c4, c1 vote c2")
    assert len(moves(game, "c2")) > 1
    assert moves(game.send("c5 vote c2"), "c2") == {"vote c4"}


def test_the_maniac_adds_to_a_scattered_count_which_a_citizen_does_not_heed(moves):
    game = classic("don maniac c1 c2 c3 c4 c5").send("c1 vote c2, c3 vote c4")
    assert moves(game, "maniac") == {"vote c2", "vote c4"}
    assert len(moves(game, "c5")) > 3


def test_whoever_holds_the_hobos_vote_does_not_set_his_own_against_it(moves):
    game = classic("don hobo woodman c1 c2")
    assert "vote hobo" in moves(game, "don")
    game.night("don kill hobo")
    made = moves(game, "don")
    assert {"vote c1", "command c1"} <= made
    assert "vote hobo" not in made


def test_in_a_game_that_is_stuck_even_a_settled_mind_changes(moves):
    game = classic("don cop c1 c2")
    game.night("cop shoot c1")
    assert "vote c1" not in moves(game, "cop")
    for _ in range(20):
        game.day("don vote cop, cop vote don, c1 vote c2, c2 vote c1")
        game.night()
    assert "vote c1" in moves(game, "cop")
