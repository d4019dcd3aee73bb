"""What a mode tells the table about its roles and verbs."""

import pytest

import engine
from tests.engine.kit import names


@pytest.mark.parametrize(("mode", "verbs"), [("classic", "vote"), ("ranked", "vote defend")])
def test_a_mode_names_the_verbs_of_its_ballot(mode, verbs):
    assert engine.MODES[mode].vote_verbs == tuple(verbs.split())
    assert engine.MODES[mode].votes_are_final is (mode == "classic")


@pytest.mark.parametrize(
    ("mode", "fixed"), [("classic", "don mafioso chemist civilian"), ("ranked", "boss civilian")]
)
def test_the_host_may_switch_all_but_these_roles(mode, fixed):
    roles = engine.MODES[mode].roles.values()
    assert {role.id for role in roles if not role.optional} == names(fixed)


@pytest.mark.parametrize(
    ("role", "words", "power"),
    [
        ("maniac", ("kill", 1), "maniac_kill"),
        ("thug", ("kill", 1), "mafia_kill"),
        ("boss", ("block", 1), "thug_block"),
        ("boss", ("ask", "among"), "ask_among"),
    ],
)
def test_a_verb_means_what_it_does_for_that_role(role, words, power):
    assert engine.MODES["ranked"].power_for(role, words).name == power
