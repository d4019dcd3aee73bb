"""What claims, reports, votes and deaths do to a computer's beliefs."""

import pytest

from engine.tactics.beliefs import Beliefs
from tests.engine.computer.kit import classic, is_level, is_rising, quick, ranked, situation

TABLE = "don m1 commissar doctor lucky c1 c2 c3 c4 c5"
HIDDEN_DEAD = "boss deputy sheriff journalist doctor c1 c2 c3"


def guilt(game, name, thinker="c5"):
    return situation(game, thinker).guilt(game.seat(name))


def after(*said):
    return quick(TABLE).at_day().send(*said)


@pytest.mark.parametrize(("night", "mafia"), [("", 3), ("don kill foundling", 4)])
def test_every_deal_has_the_line_ups_number_of_each_side(night, mafia):
    game = classic()
    game.night(night)
    beliefs = situation(game, "c1").beliefs
    assert (sum(beliefs.mafia), sum(beliefs.maniac)) == pytest.approx((mafia, 1))
    assert beliefs.guilt[game.seat("c1")] == pytest.approx(0)


def test_nobody_else_is_suspected_once_all_the_guilty_are_known():
    game = ranked("boss doctor c1 c2 c3")
    game.night("doctor serum boss")
    assert situation(game, "c1").beliefs.guilt == [1, 0, 0, 0, 0]


def test_while_the_game_goes_on_the_guilty_are_not_all_among_the_unknown_dead():
    game = ranked("boss doctor c1 c2 c3 c4")
    game.day("c1 vote c2")
    assert guilt(game, "c2", "c1") < 0.01


def test_an_uncontested_report_is_believed():
    game = after("commissar say claim commissar, commissar say report mafia don")
    assert guilt(game, "don") > 0.85
    assert guilt(game, "commissar") < 0.1


def test_a_report_is_a_claim_and_saying_it_twice_adds_nothing():
    once = after("c1 say claim commissar, c1 say report mafia don")
    assert guilt(after(*["c1 say report mafia don"] * 3), "don") == guilt(once, "don")


def test_two_who_claim_one_role_are_not_both_true():
    game = after("don say claim doctor, doctor say claim doctor")
    deals, (don, doctor) = situation(game, "c5").beliefs.deals, map(game.seat, ("don", "doctor"))
    assert deals.chance(deals.of("town")[don] & deals.of("town")[doctor]) < 0.05
    assert guilt(game, "don") == pytest.approx(guilt(game, "doctor"))
    assert guilt(game, "don", thinker="doctor") > 0.9


def test_the_death_of_one_claimant_shows_what_the_other_is():
    said = "don say claim doctor, doctor say claim doctor"
    assert guilt(after(said, "doctor leave"), "don") > 0.85
    assert guilt(after(said, "don leave"), "doctor") < 0.06


def test_a_death_that_refutes_a_report_makes_its_makers_other_word_worthless():
    game = after("don say report mafia c1")
    game.night()
    game.send("don say report town m1")
    trusting = guilt(game, "m1")
    game.send("c1 leave")
    assert guilt(game, "don") > 0.85
    assert guilt(game, "m1") > 2 * trusting


def test_a_death_that_confirms_a_report_settles_a_dispute():
    game = after("commissar say report mafia m1, don say claim commissar")
    assert guilt(game, "commissar") > 0.3
    assert guilt(game.send("m1 leave"), "commissar") < 0.2


def test_the_last_words_of_a_shown_commissar_are_believed_and_a_civilians_are_not():
    game = quick(TABLE)
    game.night("don kill c1, commissar check m1")
    game.send("c1 say report mafia c2, commissar leave, commissar say report mafia m1")
    assert guilt(game, "m1") > 0.95
    assert is_level(game, situation(game, "c5").guilt, "c2 c3")


@pytest.mark.parametrize(
    "said",
    [
        pytest.param("c1 say claim lucky, c1 say claim doctor", id="a change of story"),
        pytest.param("c1 say claim don", id="a confession"),
    ],
)
def test_a_claim_that_cannot_be_true_counts_against_its_maker(said):
    assert guilt(after(said), "c1") > guilt(after(), "c1") + 0.1


def test_more_results_than_nights_count_against_their_maker():
    one = "c1 say report town c2"
    assert guilt(after(one, "c1 say report town c3"), "c1") > 2 * guilt(after(one), "c1")


def test_an_objection_that_comes_a_day_late_is_not_believed():
    game = after("commissar say claim commissar")
    game.night()
    assert is_rising(
        game, situation(game.send("don say claim commissar"), "c5").guilt, "commissar don"
    )


def test_a_claim_is_worth_less_when_the_holder_may_be_among_the_unknown_dead():
    def relief(night):
        game = ranked(HIDDEN_DEAD)
        game.night(night)
        return guilt(game, "boss", "c3") / guilt(
            game.send("boss say claim journalist"), "boss", "c3"
        )

    assert relief("") > relief("boss kill c1") > 1


def test_the_sergeant_may_claim_the_commissars_place_but_only_after_his_death():
    game = quick("don m1 commissar sergeant c1 c2 c3 c4 c5").at_day()
    game.send("don say claim commissar, commissar leave, sergeant say claim commissar")
    assert guilt(game, "sergeant") < 0.05
    assert guilt(game, "don") > 0.85


def test_a_clean_check_is_no_proof_while_a_lawyer_may_have_misled_it():
    def doubt(other):
        game = quick(f"don m1 commissar {other} c1 c2 c3 c4")
        game.night("commissar check c1")
        return guilt(game, "c1", "commissar")

    assert doubt("lawyer") > 5 * doubt("c5")


def test_a_members_accusers_look_better_and_his_defenders_worse():
    game = ranked()
    game.day("c1 vote thug, c2 vote thug, c3 defend thug")
    assert is_rising(game, situation(game, "girl").guilt, "c1 c4 c3")


def test_words_tie_players_as_votes_do_but_only_once_the_day_is_over():
    game = after("c1 say accuse don, c2 say vouch don, don leave")
    assert is_level(game, situation(game, "c5").guilt, "c1 c2")
    assert is_rising(game, situation(game.at_night(), "c5").guilt, "c1 c3 c2")


def test_a_vote_to_spare_a_member_is_remembered():
    game = after()
    game.day("c1 vote don", trial="c1 hang, c2 hang, c3 spare")
    assert is_rising(game, situation(game, "c5").guilt, "c1 c4 c3")


def test_what_he_alone_knows_changes_how_he_reads_the_votes():
    game = ranked()
    game.night("journalist compare sheriff thug")
    game.day("c1 vote thug, c3 defend thug")
    assert is_rising(game, situation(game, "journalist").guilt, "c1 c4 c3")


def test_whoever_has_voted_as_the_hobo_is_above_suspicion():
    game = classic()
    game.night("cop shoot hobo")
    game.day("cop command c1")
    assert guilt(game, "hobo") < 0.01


def test_a_citizens_shortcut_gives_the_beliefs_of_weighing_everything_anew():
    game = after("c1 say report mafia don, m1 say claim doctor, doctor say claim doctor")
    beliefs = situation(game, "c5").beliefs
    assert beliefs.guilt == pytest.approx(
        Beliefs(beliefs.evidence, beliefs.secrets).guilt, abs=0.01
    )


@pytest.mark.parametrize(("is_free", "clears_him"), [(False, True), (True, False)])
def test_a_lone_vote_against_a_member_clears_nobody_once_the_day_is_decided(is_free, clears_him):
    game = ranked("boss deputy doctor c1 c2 c3 c4 c5 c6")
    game.night("doctor serum boss")
    votes = ["deputy vote boss", "c1 vote c4", "c2 vote c4", "c3 vote c4"]
    game.day(*(reversed(votes) if is_free else votes))
    assert (guilt(game, "deputy") < guilt(game, "c6") - 0.02) is clears_him
