"""A system clock that is set while games run, and one that differs from Telegram's."""

import pytest

from bot.playground.sandbox import Sandbox
from bot.storage import heartbeat, times
from bot.table.state import Stage
from tests.e2e.kit import NAMES, GameDriver
from tests.kit import disk_is_full

HOUR = 3600


@pytest.fixture
async def friends(database_url):
    async with Sandbox.open(database_url, limited=True) as box:
        friends = await GameDriver(box, NAMES[:5]).start_at_ballot("classic")
        await friends.wait(10)
        yield friends


def set_clock(box, seconds):
    """The bot's clock alone: Telegram's keeps its time."""
    box.clock.jump(seconds)
    box.telegram.clock_lag += seconds


def warnings(caplog):
    return [record.getMessage() for record in caplog.records if record.levelname == "WARNING"]


@pytest.mark.parametrize("seconds", [-HOUR, HOUR, -5])
async def test_a_ballot_takes_votes_and_ends_on_time_when_the_clock_is_set(
    friends, seconds, caplog
):
    ann, bob, cy = friends.people[:3]
    await friends.vote(ann, bob)
    left = friends.time_left
    set_clock(friends.box, seconds)
    assert await friends.box.app.run_timers() == 0

    assert (await friends.vote(bob, cy)).startswith("Counted")
    await friends.wait(left - 2)
    assert friends.table.stage == Stage.BALLOT
    assert f"{cy.name} · 1" in friends.ballot.text
    await friends.wait(3)
    assert friends.table.stage != Stage.BALLOT
    assert any(f"set by {seconds:+} s" in line for line in warnings(caplog))


@pytest.mark.parametrize("seconds", [-HOUR, HOUR])
async def test_a_clock_that_is_set_while_the_bot_is_down_costs_no_time(friends, seconds):
    left = friends.time_left
    await friends.box.stop()
    set_clock(friends.box, seconds)
    await friends.box.start()
    await friends.settle()
    assert friends.time_left == pytest.approx(left, abs=1)


async def test_timers_keep_the_old_time_until_they_could_be_moved(friends, monkeypatch):
    box, left = friends.box, friends.time_left
    set_clock(box, HOUR)
    with monkeypatch.context() as patch:
        patch.setattr(heartbeat, "beat", disk_is_full)
        await box.app.poll()
    assert box.app.clock.now() == pytest.approx(box.clock.now() - HOUR)
    await friends.settle()
    assert friends.time_left == pytest.approx(left)


@pytest.mark.parametrize("seconds", [-HOUR, HOUR])
async def test_two_workers_on_one_machine_move_the_timers_once(friends, seconds):
    box, left, first = friends.box, friends.time_left, friends.box.app
    await box.start()
    set_clock(box, seconds)
    await first.poll()
    await first.close()
    await friends.settle()
    assert friends.time_left == pytest.approx(left, abs=1)


async def test_a_jump_that_the_database_server_does_not_share_is_ignored(friends, monkeypatch):
    box, deadline, now = friends.box, friends.table.timetable.deadline, friends.box.clock.now()

    async def server_time(_):
        return now

    monkeypatch.setattr(times, "server_time", server_time)
    set_clock(box, HOUR)
    await friends.settle()
    assert (friends.table.timetable.deadline, box.app.clock.now()) == (deadline, now)


async def test_a_forum_game_keeps_its_hours_when_the_clock_goes_back(box):
    friends = await GameDriver(box, NAMES[2:11]).start("ranked forum")
    deadline = friends.table.timetable.deadline
    set_clock(box, -HOUR)
    await friends.settle()
    assert friends.table.timetable.deadline == deadline


@pytest.mark.parametrize(("lag", "words"), [(360, "ahead of"), (-360, "behind")])
async def test_a_clock_unlike_telegrams_plays_and_warns_once(box, caplog, lag, words):
    box.telegram.clock_lag = lag
    for _ in range(2):
        box.bob.write("/help")
        await box.settle()
    assert len(box.bob.chat.texts) == 2
    (warning,) = warnings(caplog)
    assert f"s {words} Telegram's" in warning


async def test_a_backlog_is_not_taken_for_a_wrong_clock(box, caplog):
    await box.stop()
    box.bob.write("/help")
    box.clock.advance(400)
    await box.start()
    await box.settle()
    assert (box.bob.chat.texts, warnings(caplog)) == ([], [])
