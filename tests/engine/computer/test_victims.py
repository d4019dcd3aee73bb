"""Whom a killer wants out of the way, and whom a protector guards."""

import pytest

from engine import computer
from engine.ranked.tactics import victim_score
from engine.tactics.victims import danger_score
from tests.engine.computer.kit import classic, is_rising, ranked, situation


@pytest.mark.parametrize("role", ["sheriff", "journalist", "doctor", "girl", "maniac"])
def test_the_mafia_prefer_a_role_that_they_have_interviewed(role):
    game = ranked()
    game.night(f"reporter interview {role}")
    assert is_rising(game, victim_score(situation(game, "reporter")), f"thug c1 {role}")


@pytest.mark.parametrize(
    ("start", "night", "killer", "least_wanted_first"),
    [
        (ranked, "boss ask among c1 c2 c3 c4", "boss", "c1 girl"),
        (ranked, "boss ask among c1 c2 c3 girl", "boss", "c4 c1"),
        (ranked, "reporter interview c1", "reporter", "c1 c2"),
        (classic, "don kill hobo", "don", "hobo c1"),
        (
            lambda: classic("don m1 maniac woodman c1 c2"),
            "maniac kill woodman",
            "maniac",
            "woodman c1",
        ),
    ],
)
def test_a_killer_weighs_what_he_has_learned(start, night, killer, least_wanted_first):
    game = start()
    game.night(night)
    assert is_rising(game, victim_score(situation(game.at_night(), killer)), least_wanted_first)


def test_the_councils_answers_add_up():
    game = ranked()
    game.night("boss ask among c1 c2 c3 girl")
    game.night("boss ask among c1 c2 c4 girl")
    assert is_rising(game, victim_score(situation(game.at_night(), "boss")), "doctor c3 girl")


def test_the_mafia_leave_alive_whom_the_town_suspects():
    game = ranked()
    game.day("c1 vote c2, c3 vote c2, c4 defend c3")
    guilt, worth = situation(game, "boss").public_guilt, victim_score(situation(game, "boss"))
    suspect, trusted = sorted(map(game.seat, ("c1", "girl")), key=guilt.__getitem__, reverse=True)
    assert worth(suspect) < worth(trusted)


def test_the_mafia_go_for_a_members_accuser_but_for_a_known_sheriff_first():
    game = ranked()
    game.night("reporter interview sheriff")
    game.day("c1 vote thug, c2 defend thug, sheriff defend thug")
    assert is_rising(game, victim_score(situation(game, "reporter")), "c2 c3 c1 sheriff")


def test_the_doctor_guards_a_role_that_was_shown_and_not_a_member():
    game = ranked()
    game.night("doctor serum sheriff, boss kill c3 c4", boss_exposed=True)
    assert is_rising(game, danger_score(situation(game.at_night(), "doctor")), "boss c1 sheriff")


@pytest.mark.parametrize(
    ("name", "verb", "usually"), [("doctor", "heal", True), ("boss", "kill", False)]
)
def test_the_doctor_mostly_guards_a_shown_sheriff_and_the_mafia_mostly_expect_it(
    name, verb, usually
):
    game = ranked("boss sheriff doctor c1 c2 c3 c4 c5 c6")
    game.night("doctor serum sheriff")
    state, memory = game.at_night().state, game.memory
    made = [computer.decide(state, game.seat(name), ["night"], memory, s) for s in game.seatings()]
    share = made.count([(verb, game.seat("sheriff"))]) / len(made)
    assert 0 < share < 1
    assert (share > 0.5) is usually


def test_the_doctor_guards_the_trusted_before_the_suspected():
    game = ranked()
    game.day("c1 vote thug, c2 vote thug, c3 defend thug")
    assert is_rising(game, danger_score(situation(game, "doctor")), "c3 c4 c1")
