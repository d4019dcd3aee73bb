"""Computers follow what they have been told, weigh the votes, and protect their side."""

from tests.engine.computer.kit import classic, is_rising, ranked, situation, verbs
from tests.engine.kit import WITH_CHEMIST

VILLAGE = "don m1 cop doctor lawyer woodman c1 c2 c3 c4"
TOWN = "boss deputy sheriff journalist doctor girl c1 c2 c3"


def test_the_cop_leaves_alone_whom_he_has_missed(moves):
    game = classic(VILLAGE)
    game.night("cop shoot c1")
    assert "vote c1" not in moves(game.at_day(), "cop")
    assert "vote c1" in moves(game, "c2")
    assert "shoot c1" not in moves(game.at_night(), "cop")


def test_the_town_turns_on_those_who_spared_a_member(moves):
    game = classic(VILLAGE)
    accusers = ("cop", "doctor", "lawyer", "woodman", "c1", "c2", "c3")
    game.day(*(f"{name} vote m1" for name in accusers), "don vote c1, m1 vote c4, c4 vote m1")
    game.night()
    assert is_rising(game, situation(game, "c2").guilt, "cop woodman don")


def test_the_mafia_close_ranks_when_one_verdict_wins(moves):
    game = classic("don m1 c1 c2 c3").send("c1 vote m1, m1 vote c2")
    assert moves(game, "don") == {"vote c2"}


def test_whoever_leads_the_count_backs_his_likeliest_rival(moves):
    game = classic(VILLAGE).send("c1 vote c2, c3 vote c2, cop vote c4, doctor vote c4")
    assert moves(game, "c2") == {"vote c4"}


def test_the_mafia_go_for_an_unmasked_cop(moves):
    game = classic("don m1 m2 cop c1 c2 c3 c4 c5 c6")
    game.night("don kill cop, cop shoot m1")
    assert {move for move in moves(game.at_night(), "don") if "kill" in move} == {"kill cop"}


def test_the_mafia_do_not_shoot_the_woodman_twice(moves):
    game = classic(VILLAGE)
    game.night("don kill woodman")
    game.night()
    assert "kill woodman" not in moves(game.at_night(), "don")


def test_the_mafia_recruit_the_foundling_whom_the_snitch_has_named(moves):
    game = classic()
    game.night("don kill snitch")
    assert {m for m in moves(game.at_night(), "don") if "kill" in m} == {"kill foundling"}


def test_the_doctor_cures_the_poisoned(moves):
    game = classic(WITH_CHEMIST)
    game.night("chemist kill c1")
    assert moves(game.at_night(), "doctor") == {"heal c1"}


def test_the_woodman_does_not_risk_the_mafias_gun_on_a_guess(moves):
    game = classic()
    game.night("don kill woodman")
    assert moves(game.at_night(), "woodman") == {"pass"}


def test_the_woodman_fires_the_mafias_gun_at_a_likely_maniac(moves):
    game = classic("don maniac woodman c1")
    game.night("don kill woodman")
    assert any(move.startswith("wield mafia") for move in moves(game.at_night(), "woodman"))


def test_the_journalist_compares_a_stranger_with_the_sheriff(moves):
    assert all(move.startswith("compare sheriff") for move in moves(ranked(TOWN), "journalist"))


def test_the_sheriff_shoots_whom_his_partner_has_compared_and_accused(moves):
    game = ranked(TOWN)
    assert moves(game, "sheriff") == {"pass"}
    game.night("journalist compare sheriff deputy")
    assert moves(game, "journalist") == {"vote deputy"}
    game.day("journalist vote deputy, boss defend deputy")
    assert moves(game, "sheriff") == {"shoot deputy"}


def test_the_town_votes_out_an_exposed_boss(moves):
    game = ranked()
    game.night("boss kill c1 c2", boss_exposed=True)
    assert moves(game, "c3") == {"vote boss"}


def test_a_player_who_is_known_to_be_innocent_is_defended(moves):
    game = ranked(TOWN)
    game.night("doctor serum c1")
    game.send("boss vote c1, deputy vote c1")
    assert moves(game, "doctor") == {"defend c1"}


def test_the_boss_kills_two_when_that_wins(moves):
    made = moves(ranked("boss deputy c1 c2 c3 c4"), "boss")
    assert {len(move.split()) for move in made} == {3}


def test_a_vote_that_stands_is_not_changed(moves):
    game = ranked(TOWN).at_day().send("c1 vote c2, c3 vote boss, girl vote boss")
    assert moves(game, "c1") == set()
    assert moves(game.send("c2 leave"), "c1")


def test_the_woodman_turns_the_knife_on_a_suspect(moves):
    game = classic("don maniac woodman c1 c2")
    game.night("maniac kill woodman")
    assert any(move.startswith("wield maniac") for move in moves(game.at_night(), "woodman"))


def test_the_chemist_poisons_a_new_victim(moves):
    game = classic(WITH_CHEMIST)
    game.night("chemist kill c1")
    made = moves(game.at_night(), "chemist")
    assert made
    assert "kill c1" not in made


def test_the_doctor_silences_a_member_whom_the_town_has_spared(moves):
    game = ranked(TOWN)
    game.night("doctor serum deputy")
    assert moves(game.at_night(), "doctor") == {"poison deputy"}


def test_the_maniac_does_not_hand_the_mafia_the_game_on_a_guess(moves):
    made = moves(ranked("boss deputy maniac c1 c2 c3"), "maniac")
    assert verbs(made) == {"torture"}


def test_a_boss_who_is_found_out_kills_and_scares_when_the_doctor_may_heal(moves):
    game = ranked()
    game.night("boss kill c1, doctor serum boss")
    assert verbs(moves(game.at_night(), "boss")) == {"kill_and_scare"}


def test_the_maniac_who_knows_a_member_does_not_stop_to_torture(moves):
    game = ranked("boss deputy maniac doctor c1 c2")
    game.night("doctor serum deputy")
    assert moves(game.at_night(), "maniac") == {"butcher deputy"}


def test_the_thug_blocks_a_sheriff_who_was_shown(moves):
    game = ranked()
    game.night("doctor serum sheriff")
    assert moves(game.at_night(), "thug") == {"block sheriff"}


def test_the_journalist_checks_the_likeliest_suspect_of_whom_he_is_not_yet_sure(moves):
    game = ranked()
    game.night("doctor serum thug")
    game.day("c1 defend thug, thug defend c1")
    assert moves(game, "journalist") == {"compare sheriff c1"}


def test_a_journalist_on_his_own_measures_against_whom_he_has_cleared(moves):
    game = ranked(TOWN)
    game.night("journalist compare sheriff c1")
    made = moves(game.at_night().send("sheriff leave"), "journalist")
    assert {move.split()[1] for move in made} <= {"c1", "journalist"}


def test_the_serum_is_for_a_suspect_whose_role_is_unknown(moves):
    game = ranked("boss deputy reporter thug doctor c1 c2 c3 c4 c5 c6")
    game.night("boss kill c5 c6", boss_exposed=True)
    made = moves(game.at_night(), "doctor")
    assert verbs(made) == {"serum"}
    assert "serum boss" not in made


def test_the_lawyer_defends_the_wronged_and_not_the_likely_guilty(moves):
    game = classic(VILLAGE)
    game.day("don vote lawyer", *(f"{name} vote m1" for name in game.cast[2:]))
    made = moves(game.at_day(), "lawyer", kinds=["pick"])
    assert len(made) > 1
    assert "defend don" not in made
