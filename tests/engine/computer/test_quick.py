"""Computers use quick's powers with sense."""

import pytest

from tests.engine.computer.kit import quick, verbs

TABLE = "don m1 commissar doctor c1 c2 c3 c4 c5"


def on_trial(name, *said, cast=TABLE):
    return quick(cast).at_day().send(*said, f"c1 vote {name}").at_step("trial")


def test_the_commissar_checks_somebody_new_and_shoots_whom_he_has_found(moves):
    game = quick(TABLE)
    game.night("commissar check c1")
    made = moves(game.at_night(), "commissar")
    assert verbs(made) == {"check"}
    assert "check c1" not in made
    game.night("commissar check don")
    assert moves(game.at_night(), "commissar") == {"shoot don"}


def test_a_dispute_over_the_commissar_is_left_to_the_night_that_he_can_settle(moves):
    game = quick(TABLE).at_day().send("don say claim commissar, commissar say claim commissar")
    assert not moves(game, "c1") & {"vote don", "vote commissar"}
    assert moves(game.at_night(), "commissar") == {"shoot don"}


def test_the_town_hangs_a_reported_member_and_spares_a_cleared_citizen(moves):
    assert moves(on_trial("don", "commissar say report mafia don"), "c2") == {"hang"}
    assert moves(on_trial("c3", "commissar say report town c3"), "c2") == {"spare"}


def test_a_claim_at_the_trial_turns_the_verdict(moves):
    game = on_trial("doctor")
    assert moves(game, "c2") == {"hang"}
    assert moves(game.send("c2 hang, doctor say claim doctor"), "c2") == {"spare"}


@pytest.mark.parametrize(("said", "verdict"), [("", "spare"), ("c2 say report mafia m1", "hang")])
def test_a_member_spares_a_partner_unless_he_is_lost(moves, said, verdict):
    assert moves(on_trial("m1", said), "don") == {verdict}


@pytest.mark.parametrize(("others", "abstains"), [("c4", True), ("c4 c5", False)])
def test_without_a_case_the_town_sits_out_a_day_that_costs_nothing(moves, others, abstains):
    game = quick(f"don m1 c1 c2 c3 {others}").at_day()
    assert (moves(game, "c1") == {"abstain"}) is abstains
    assert moves(game, "don") != {"abstain"}


@pytest.mark.parametrize(("said", "made"), [("", "pass"), ("c2 say report mafia don", "take don")])
def test_a_hanged_kamikaze_takes_only_a_likely_culprit(moves, said, made):
    game = on_trial("kamikaze", said, cast=f"{TABLE} kamikaze").send("c1 hang").at_step("revenge")
    assert moves(game, "kamikaze") == {made}
    assert moves(game, "c1") == set()


def test_the_mafia_leave_a_kamikaze_alone_and_the_mistress_blocks_a_suspect(moves):
    game = quick(f"{TABLE} kamikaze mistress").at_day()
    game.send("kamikaze say claim kamikaze, commissar say report mafia m1").at_night()
    assert "kill kamikaze" not in moves(game, "don")
    assert moves(game, "mistress") == {"block m1"}


def test_the_lawyer_works_for_a_mafia_that_he_does_not_know(moves):
    cast = f"{TABLE} lawyer"
    assert moves(on_trial("don", "commissar say report mafia don", cast=cast), "lawyer") == {
        "spare"
    }
    game = quick(cast).at_day().send("commissar say report town c1").at_night()
    assert not moves(game, "lawyer") & {"shield c1", "shield commissar"}


def test_the_suicide_votes_against_the_trusted_and_a_town_that_knows_him_lets_him_be(moves):
    game = quick(f"{TABLE} suicide").at_day().send("commissar say report suicide suicide")
    assert "vote commissar" in moves(game, "suicide")
    assert moves(game.send("c1 vote suicide").at_step("trial"), "c2") == {"spare"}
