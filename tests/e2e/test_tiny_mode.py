"""A mode of which `bot/` has never heard is played from its lobby to its rated end."""

import pytest

from bot.playground.scripted import Party
from bot.table.state import Stage
from tests import tiny_mode
from tests.e2e import past


@pytest.fixture(autouse=True)
def installed():
    with tiny_mode.installed():
        yield


async def test_a_waiting_step_and_a_personal_win_need_nothing_from_the_bot(club):
    friends = await club(5).start("tiny")
    prophet, bandit, villager = (friends.the(role) for role in ("prophet", "bandit", "villager"))
    await friends.spare_everybody()
    assert (friends.table.stage, friends.table.stage_name) == (Stage.STEP, "omen")
    assert friends.time_left == pytest.approx(25, abs=2)

    await friends.choose(prophet, villager)
    await friends.choose(bandit, villager)
    await friends.skip()
    await friends.execute(bandit)

    assert friends.table.game.winner == "town"
    assert f"A win of their own: {prophet.name}" in past.final_message(friends).text
    assert friends.telegram.calls_to("sendPhoto")
    ratings = await past.rows(friends.box, "ratings")
    assert {row.person for row in ratings if row.mu < 0} == {bandit.id}
    assert {row.person for row in ratings if row.wins} == {p.id for p in friends.people} - {
        bandit.id
    }
    assert prophet.name in await past.story_for(friends, prophet)
    past.assert_replays(await past.record_for(friends, bandit), friends.table)
    await friends.say(prophet, "/stats")
    assert "won 1 of 1" in friends.group.last.text


async def test_a_step_that_nobody_answers_ends_at_its_deadline(club):
    friends = await club(5).start("tiny")
    prophet = friends.the("prophet")
    await friends.spare_everybody()
    await friends.skip()
    assert friends.phase == "night 1"
    await friends.skip()
    await friends.execute(friends.the("bandit"))
    ratings = await past.rows(friends.box, "ratings")
    assert next(row.mu for row in ratings if row.person == prophet.id) < 0


async def test_scripted_users_and_computers_play_it_to_the_end(club):
    friends = club(4)
    await friends.start("tiny", computers=4)
    party = Party(friends.group, friends.people, friends.box.chance)
    assert (await friends.box.play(party)).status == "finished"
