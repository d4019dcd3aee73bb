"""The reason that a computer gives for its vote is true of the public record."""

from random import Random

import pytest

import engine
from engine import computer
from tests.engine.kit import ranked

TOWN_LOST = "c2 vote c4, c3 vote c4"
MEMBER_CAUGHT = "c2 vote thug, c3 vote thug"


@pytest.mark.parametrize(
    ("yesterday", "today", "vote", "reasons"),
    [
        ("", "", "vote c2", "hunch"),
        ("", "c1 vote c2", "vote c2", "hunch"),
        ("", "c3 vote c2", "vote c2", "follow"),
        ("", "c3 defend c2", "vote c2", "hunch"),
        ("", "c2 vote c1", "vote c2", "retort"),
        ("", "c2 defend c1", "vote c2", "hunch"),
        ("c2 vote c1, c3 defend c1", "", "vote c2", "retort"),
        ("c1 vote c2, c3 defend c2", "", "vote c2", "again"),
        ("c1 defend c2", "", "vote c2", "hunch"),
        (TOWN_LOST, "", "vote c2", "wronged"),
        (TOWN_LOST, "c3 vote c2", "vote c2", "wronged follow"),
        (TOWN_LOST, "", "defend c2", "doubt"),
        (MEMBER_CAUGHT, "", "defend c2", "proven"),
        (f"{MEMBER_CAUGHT}, c4 defend thug", "", "defend c4", "doubt"),
    ],
)
def test_a_vote_is_explained_by_the_votes_before_it(yesterday, today, vote, reasons):
    game = ranked()
    game.day(yesterday)
    assert reasons_for(game.at_day().send(today), f"c1 {vote}") == set(reasons.split())


def test_a_vote_against_a_shown_member_needs_no_other_reason():
    game = ranked()
    game.night("doctor serum thug")
    assert reasons_for(game.send("thug vote c1"), "c1 vote thug") == {"exposed"}


def reasons_for(game, move):
    town, chronicle = engine.town_view(game.state), computer.Memory(game.history).chronicle
    given = {computer.reason_for(town, chronicle, *game.parse(move), Random(n)) for n in range(9)}
    assert given <= set(computer.REASONS)
    return given
