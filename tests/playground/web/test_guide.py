"""The hint above the chats says only what the visitor can do now."""

import pytest

from bot.playground.sandbox import Sandbox
from bot.playground.web.guide import guide
from bot.table.state import Stage
from engine import MODES
from tests.e2e.kit import NAMES, GameDriver, deal_roles

ROLES = ("don", "mafioso", "lawyer", "hobo", "doctor", "cop", "civilian", "civilian")


@pytest.fixture
async def friends(database_url):
    async with Sandbox.open(database_url) as box:
        yield GameDriver(box, NAMES[: len(ROLES)])


def hint(friends, person):
    return guide(friends.table, friends.group, person)["hint"]


async def test_a_lobby_that_timed_out_is_offered_again_in_its_own_mode(friends):
    for mode in MODES:
        await friends.say(friends.host, f"/newgame {mode}")
        await friends.skip()

        advice = guide(friends.table, friends.group, friends.host)
        assert (advice["hint"], advice["command"]) == ("reopen", f"/newgame {mode}")


async def test_a_pick_and_a_claimed_vote_are_named_only_while_they_are_open(friends, monkeypatch):
    deal_roles(monkeypatch, ROLES)
    await friends.start("classic")
    don, lawyer, hobo, civilian = map(friends.the, ("don", "lawyer", "hobo", "civilian"))
    assert (hint(friends, lawyer), hint(friends, civilian)) == ("move", "talk")
    await friends.skip_to(Stage.BALLOT)
    assert hint(friends, lawyer) == "vote"

    await friends.spare_everybody()
    assert (hint(friends, don), hint(friends, civilian)) == ("move", "nothing")
    await friends.choose(don, hobo)
    assert hint(friends, don) == "nothing"

    await friends.skip_to(Stage.BALLOT)
    assert (hint(friends, don), hint(friends, hobo)) == ("vote_and_move", "nothing")
    await friends.vote(don, civilian)
    assert hint(friends, don) == "move"
    await friends.choose(don, civilian)
    assert hint(friends, don) == "voted"
