"""A power that is costly, or can be used once, is kept for its moment."""

import pytest

from engine import MODES
from tests.engine.computer.kit import classic, ranked, verbs


@pytest.mark.parametrize(
    ("start", "cast", "name", "verb", "uses"),
    [
        (classic, "don cop c1 c2 c3 c4", "don", "hide", True),
        (classic, "don maniac c1 c2 c3", "don", "hide", True),
        (classic, "don chemist c1 c2 c3", "don", "hide", True),
        (classic, "don doctor c1 c2 c3", "don", "hide", False),
        (classic, "don cop c1 c2 c3 c4 c5", "don", "hide", False),
        (classic, "don snitch foundling c1", "don", "refuse_deal", True),
        (classic, "don snitch c1 c2", "don", "refuse_deal", False),
        (classic, "don foundling c1 c2", "don", "refuse_deal", False),
        (classic, "don snitch foundling c1 c2", "don", "refuse_deal", False),
        (classic, "don woodman c1 c2 c3 c4", "woodman", "block", True),
        (classic, "don woodman c1 c2 c3 c4 c5 c6 c7", "woodman", "block", False),
        (classic, "don m1 m2 maniac woodman c1 c2", "woodman", "block", True),
        (classic, "don cop c1 c2 c3 c4 c5 c6", "cop", "shoot", True),
        (classic, "don thief c1 c2 c3 c4 c5 c6", "thief", "steal", True),
        (ranked, "boss girl c1 c2 c3 c4 c5 c6", "girl", "block", True),
        (ranked, "boss doctor c1 c2 c3 c4 c5 c6", "doctor", "poison", False),
        (ranked, "boss doctor c1 c2 c3 c4 c5 c6", "doctor", "serum", False),
        (ranked, "boss deputy thug doctor c1 c2 c3", "doctor", "serum", True),
        (ranked, "boss maniac doctor c1 c2 c3 c4 c5 c6 c7 c8", "doctor", "heal_from", True),
        (ranked, "boss maniac c1 c2 c3 c4 c5 c6", "maniac", "kill", True),
        (ranked, "boss deputy thug maniac c1 c2 c3 c4 c5", "maniac", "butcher", True),
        (ranked, "boss deputy thug sheriff c1 c2 c3", "sheriff", "shoot", True),
        (ranked, "boss deputy thug sheriff journalist c1 c2 c3", "sheriff", "shoot", False),
        (ranked, "boss sheriff c1 c2 c3 c4 c5", "sheriff", "shoot", False),
    ],
)
def test_the_first_night(moves, start, cast, name, verb, uses):
    assert (verb in verbs(moves(start(cast).at_night(), name))) is uses


def test_the_boss_keeps_the_double_move_while_it_would_not_win(moves):
    made = moves(ranked(), "boss")
    assert {(move.split()[0], len(move.split())) for move in made} == {("kill", 2)}


def test_the_boss_returns_to_a_victim_who_cannot_be_healed_again(moves):
    game = ranked()
    game.night("boss kill c1, doctor heal c1")
    assert moves(game.at_night(), "boss") == {"kill c1"}


def test_the_doctor_does_not_heal_from_the_sheriff(moves):
    assert moves(ranked(), "doctor") == {"heal_from mafia", "heal_from maniac"}


@pytest.mark.parametrize(("name", "wasted"), [("thug", "block c1"), ("reporter", "interview c1")])
def test_a_member_does_not_waste_his_night_on_the_bosses_victim(moves, name, wasted):
    made = moves(ranked().send("boss kill c1"), name)
    assert made
    assert wasted not in made


def test_the_lawyer_defends_others_too(moves):
    assert moves(classic(), "lawyer", kinds=["pick"]) - {"defend lawyer"}


def test_one_vote_against_the_innocent_is_not_yet_worth_a_defence(moves):
    game = ranked()
    game.night("doctor serum c1")
    assert "defend c1" not in moves(game.send("c2 vote c1"), "doctor")


def test_the_basement_is_for_a_member_whom_the_votes_have_given_away(moves):
    game = classic("don m1 cop c1 c2 c3 c4 c5 c6")
    game.day(*(f"{name} vote m1" for name in game.cast[2:]), "don vote c1")
    game.night()
    assert "hide don" in moves(game.at_night(), "don")


def test_the_woodman_always_fires_the_cops_gun(moves):
    game = classic()
    game.night("cop shoot woodman")
    assert {move.rpartition(" ")[0] for move in moves(game.at_night(), "woodman")} == {"wield cop"}


def test_a_role_that_is_known_is_not_interviewed(moves):
    game = ranked()
    game.night("doctor serum sheriff")
    assert "interview sheriff" not in moves(game.at_night(), "reporter")


@pytest.mark.parametrize("verb", ["kill", "butcher"])
def test_the_maniac_returns_to_a_victim_who_cannot_be_healed_again(moves, verb):
    game = ranked("boss maniac doctor c1 c2 c3 c4 c5")
    game.night(f"maniac {verb} c1, doctor heal c1")
    assert moves(game.at_night(), "maniac") == {"kill c1"}


def test_the_keymaster_offers_a_double_vote_only_to_whom_he_trusts(moves):
    assert moves(classic("don keymaster c1 c2"), "keymaster", kinds=["pick"]) == {"admit keymaster"}


@pytest.mark.parametrize("mode", MODES)
def test_every_tactic_is_for_a_power_of_its_mode(mode):
    assert MODES[mode].tactics.powers.keys() <= MODES[mode].powers.keys()


def test_the_basement_is_not_spent_once_the_cop_is_gone(moves):
    game = classic("don cop c1 c2 c3 c4").send("cop leave").at_night()
    assert "hide don" not in moves(game, "don")


@pytest.mark.parametrize(
    ("civilians", "scares"),
    [
        pytest.param(5, False, id="among ten the Doctor may not heal from a killer"),
        (6, True),
        (7, True),
        pytest.param(8, False, id="the others would still outvote the mafia"),
    ],
)
def test_the_boss_scares_when_a_kill_may_be_foreseen_and_the_end_is_near(moves, civilians, scares):
    town = " ".join(f"c{number + 1}" for number in range(civilians))
    game = ranked(f"boss deputy reporter thug maniac doctor {town}")
    game.night("boss kill c1")
    assert (verbs(moves(game.at_night(), "boss")) == {"scare"}) is scares


@pytest.mark.parametrize(("doctor", "made"), [("doctor", {"kill", "ask"}), ("girl", {"kill"})])
def test_the_boss_asks_the_council_only_when_a_kill_may_be_foreseen(moves, doctor, made):
    game = ranked(f"boss maniac {doctor} c1 c2 c3 c4 c5 c6 c7 c8 c9")
    game.night("boss kill c1")
    assert verbs(moves(game.at_night(), "boss")) == made


def test_the_boss_kills_one_when_the_double_move_is_spent(moves):
    game = ranked("boss deputy c1 c2 c3 c4 c5 c6")
    game.night("boss kill c5 c6")
    assert {len(move.split()) for move in moves(game.at_night(), "boss")} == {2}


def test_a_victim_is_no_easier_once_a_night_has_gone_by(moves):
    game = ranked()
    game.night("boss kill c1, doctor heal c1")
    game.night()
    assert moves(game.at_night(), "boss") > {"kill c1"}


@pytest.mark.parametrize("member", ["reporter", "thug"])
def test_the_last_member_kills_rather_than_use_his_own_power(moves, member):
    assert verbs(moves(ranked(f"{member} c1 c2 c3 c4"), member)) == {"kill"}


def test_a_pass_never_withdraws_a_move_that_stands(moves):
    game = classic()
    game.night("don kill woodman")
    assert moves(game.at_night().send("woodman block c1"), "woodman") == set()
