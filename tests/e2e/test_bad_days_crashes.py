"""Outages, repeated updates, a database that fails, and errors inside one game."""

import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import update

import engine
from bot.playground.sandbox import Sandbox
from bot.playground.stand_in.faults import Trouble
from bot.storage import database, games, outbox, schema, updates
from bot.storage.errors import Deadlock, StorageUnavailable
from bot.table.setup import DAY, HOUR, MINUTE
from bot.table.state import Stage
from bot.views import reports
from tests.conftest import SERVER
from tests.e2e.kit import NAMES, GameDriver

AWAY = "I was away for a while"
on_sqlite = pytest.mark.skipif(bool(SERVER), reason="the fault is made on an SQLite file")


@pytest.fixture
async def box(database_url, monkeypatch):
    """Here the bot is expected to log errors."""
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.01)
    async with Sandbox.open(database_url) as box:
        yield box


def time_left(friends):
    return round(friends.time_left, 1)


async def go_down(friends, seconds):
    await friends.box.restart(downtime=seconds)
    await friends.settle()


async def lose_telegram(friends, seconds):
    fault = friends.telegram.fail(Trouble.DROPPED_CONNECTION, times=None)
    await friends.settle()
    friends.box.clock.advance(seconds)
    await friends.settle()
    fault.lift()
    await friends.settle()


async def into_the_ballot(friends):
    await friends.start_at_ballot("classic")
    await friends.wait(3)
    return friends


@pytest.mark.parametrize("outage", [go_down, lose_telegram])
async def test_an_outage_moves_a_live_deadline_by_its_length_and_the_group_is_told(club, outage):
    friends = club(5)
    await friends.open("classic")

    for stage in (Stage.LOBBY, Stage.TALK, Stage.BALLOT, Stage.NIGHT):
        await (friends.spare_everybody() if stage == Stage.NIGHT else friends.skip_to(stage))
        await friends.wait(10)
        left, seen = time_left(friends), len(friends.group.history)

        await outage(friends, 2 * HOUR)

        assert (friends.table.stage, time_left(friends)) == (stage, left)
        assert sum(AWAY in message.text for message in friends.group.history[seen:]) == 1


async def test_a_tap_made_in_an_outage_counts_unless_telegram_has_dropped_it(box, club):
    friends = await into_the_ballot(club(5))
    ann, bob, cy = friends.people[:3]
    await box.stop()
    ann.tap(friends.button_of(cy), friends.ballot)
    box.clock.advance(200)
    bob.tap(friends.button_of(cy), friends.ballot)
    box.clock.advance(100)

    await box.start()
    await friends.settle()

    assert "Cy · 1: Bob" in friends.ballot.text
    assert (await friends.vote(ann, cy)).startswith("Counted")


@pytest.mark.parametrize(("ends_before", "left"), [(16, 16), (14, 15), (-600, 15)])
async def test_a_forum_deadline_moves_only_if_under_15_minutes_would_remain(
    club, ends_before, left
):
    friends = await club(5).start("ranked forum")

    await go_down(friends, time_left(friends) - ends_before * MINUTE)

    assert (friends.phase, time_left(friends)) == ("night 1", left * MINUTE)
    assert bool(friends.hearers(AWAY)) == (left != ends_before)


async def test_failed_polls_cannot_keep_a_forum_phase_open(box, club):
    friends = await club(5).start("classic forum")
    box.clock.advance(time_left(friends) - 5 * MINUTE)

    await lose_telegram(friends, 5)

    assert time_left(friends) == 5 * MINUTE and not friends.hearers(AWAY)


async def test_an_outage_does_not_use_up_a_pause(club):
    friends = await club(5).start("classic")
    await friends.pause()

    await go_down(friends, 2 * DAY)
    await friends.say(friends.host, "/resume")

    assert friends.table.status == "running"


@pytest.mark.parametrize(("delay", "held"), [(12, 12), (100, 30)])
async def test_a_live_clock_waits_for_its_prompts_but_only_30_seconds(box, club, delay, held):
    friends = await into_the_ballot(club(5))
    box.telegram.fail(Trouble.FLOOD, chat=friends.the("cop").chat, retry_after=delay)
    await friends.spare_everybody()
    dusk = friends.group.find("Night 1").at

    await friends.skip()

    assert box.clock.now() - dusk == pytest.approx(held + 60, abs=0.01)


async def test_a_prompt_that_has_failed_for_good_holds_no_clock(club):
    friends = await into_the_ballot(club(5))
    friends.the("cop").delete_account()

    await friends.spare_everybody()

    assert friends.phase == "night 1" and not friends.table.timetable.hold


@pytest.mark.parametrize("between", ["nothing", "a poll", "a restart"])
async def test_an_update_that_comes_twice_counts_once(box, club, between):
    friends = club(8)

    async def twice():
        fresh = box.telegram.updates.waiting()
        if between != "nothing":
            await (box.restart() if between == "a restart" and fresh else box.app.poll())
        for each in fresh:
            box.telegram.updates.repeat(each)
        await GameDriver.settle(friends)

    await friends.open("ranked")
    friends.settle, deadline = twice, friends.table.timetable.deadline
    await friends.say(friends.host, "/extend")
    await friends.say(friends.host, "/addbots 1")
    assert (friends.table.timetable.deadline, friends.table.head_count) == (deadline + MINUTE, 9)
    await friends.say(friends.host, "/addbots -1")
    await friends.say(friends.host, "/startgame")
    await friends.whisper(friends.the("boss"), "Whom tonight?")
    assert "".join(friends.the("deputy").chat.texts).count("Whom tonight?") == 1

    await friends.skip()
    ann, bob, cy = friends.people[:3]
    await friends.vote(ann, bob)
    first_vote = box.telegram.updates.history[-1]
    await friends.vote(ann, cy)
    box.telegram.updates.repeat(first_vote)
    await friends.settle()
    assert "Cy · 1: Ann" in friends.ballot.text


@contextmanager
def full_disk(box):
    """The system refuses every write to a file."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def locked_database(box):
    with closing(sqlite3.connect(box.app.database.file)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@on_sqlite
@pytest.mark.parametrize("trouble", [full_disk, locked_database])
async def test_a_failing_database_refuses_taps_honestly_and_loses_nothing(box, club, trouble):
    friends = await into_the_ballot(club(5))
    ann, bob, cy, dan, _ = friends.people
    await friends.vote(ann, bob)
    left = time_left(friends)

    with trouble(box):
        tap = bob.tap(friends.button_of(cy), friends.ballot)
        dan.write("/status")
        await box.app.poll()
        box.clock.advance(100)
        await box.app.poll()
        assert await box.app.run_timers() == 0
    await friends.settle()

    assert "did not count" in tap.text and time_left(friends) == left
    assert dan.chat.find("Alive (5)")
    await box.restart()
    box.telegram.updates.repeat(box.telegram.updates.history[-2])
    await friends.settle()
    assert "Votes cast: 1 " in friends.ballot.text
    assert (await friends.vote(bob, dan)).startswith("Counted")


async def test_no_deadline_passes_before_an_outage_has_been_made_up_for(box, club):
    friends = await into_the_ballot(club(5))
    ann, bob = friends.people[:2]
    transaction = box.app.database.transaction

    def locked_once():
        box.app.database.transaction = transaction
        raise StorageUnavailable("database is locked")

    box.app.outages.lose(box.clock.now())
    box.clock.advance(100)
    box.app.database.transaction = locked_once
    ann.tap(friends.button_of(bob), friends.ballot)
    await box.app.poll()
    await friends.settle()

    assert friends.table.stage == Stage.BALLOT


async def test_a_deadlock_between_workers_costs_no_tap(club, monkeypatch):
    friends = await into_the_ballot(club(5))
    claim = updates.claim

    async def deadlock(*_):
        monkeypatch.setattr(updates, "claim", claim)
        raise Deadlock("deadlock detected")

    monkeypatch.setattr(updates, "claim", deadlock)

    assert (await friends.vote(*friends.people[:2])).startswith("Counted")


# Where an error can arise, and whether a call there is about a given game.
PLACES = {
    "the rules": (engine, "end_step", lambda table, game, *_: game.seed == table.seed),
    "a view": (
        reports,
        "messages",
        lambda table, renderer, _: renderer.table.id == table.id,
    ),
    "saving the state": (
        games,
        "encode",
        lambda table, saved: saved.id == table.id and saved.stage != table.stage,
    ),
    "saving a message": (
        outbox,
        "dump",
        lambda table, mail: mail.game == table.id and mail.holds_clock,
    ),
}


def plant_error(monkeypatch, place, table):
    module, name, is_meant = PLACES[place]
    sound = getattr(module, name)

    def faulty(*args, **kwargs):
        if is_meant(table, *args):
            raise KeyError("planted")
        return sound(*args, **kwargs)

    monkeypatch.setattr(module, name, faulty)


@pytest.fixture
async def neighbours(box):
    """Two games whose nights end at the same instant."""
    clubs = [GameDriver(box, NAMES[:5], title=title) for title in ("Unlucky", "Lucky")]
    return [await each.start("ranked") for each in clubs]


@pytest.mark.parametrize("place", PLACES)
async def test_an_error_pauses_its_own_game_until_it_is_mended(neighbours, monkeypatch, place):
    unlucky, lucky = neighbours
    await unlucky.choose(unlucky.the("sheriff"), victim := unlucky.the("doctor"))

    with monkeypatch.context() as patch:
        plant_error(patch, place, unlucky.table)
        await lucky.skip()
        await unlucky.settle()
        assert (lucky.phase, lucky.table.status) == ("day 1", "running")
        assert (unlucky.phase, unlucky.table.status) == ("night 1", "paused")
        assert "I have paused this game" in unlucky.group.last.text
        await unlucky.say(unlucky.host, "/resume")
        assert unlucky.table.status == "paused"
    await unlucky.say(unlucky.host, "/resume")

    assert unlucky.phase == "day 1" and victim not in unlucky.living


async def test_a_game_that_fails_at_each_deadline_can_be_stopped(neighbours, monkeypatch):
    unlucky, lucky = neighbours
    plant_error(monkeypatch, "the rules", unlucky.table)
    await lucky.skip()

    await unlucky.stop_game()

    assert unlucky.table.ending == "stopped"


async def test_a_tap_that_meets_an_error_is_told_and_spoils_no_other(neighbours, monkeypatch):
    unlucky, lucky = neighbours
    play = engine.play

    def faulty(game, *args, **kwargs):
        events = play(game, *args, **kwargs)
        return 1 / 0 if game.seed == unlucky.table.seed else events

    monkeypatch.setattr(engine, "play", faulty)
    taps = [
        each.the("sheriff").tap(each.button_of(each.the("doctor")))
        for each in (lucky, unlucky, unlucky)
    ]
    await unlucky.settle()

    assert [tap.text.split()[0] for tap in taps[:2]] == ["Noted:", "Something"]
    assert taps[2].text == "The game is paused."
    assert unlucky.table.status == "paused" and not unlucky.table.game.moves


async def test_a_game_that_cannot_be_read_is_closed_once_and_frees_its_group(box, neighbours):
    unlucky, lucky = neighbours
    spoil = update(schema.games).where(schema.games.c.id == unlucky.table.id).values(state="{")
    async with box.app.database.transaction() as connection:
        await connection.execute(spoil)

    taps = [person.tap("Sleep", unlucky.group) for person in unlucky.people]
    await lucky.skip()

    assert all(tap.text for tap in taps) and lucky.phase == "day 1"
    assert sum("I cannot read" in text for text in unlucky.group.texts) == 1
    await unlucky.open("classic")
    assert unlucky.table.head_count == 5


async def test_no_tap_brings_a_game_back_once_it_is_closed_as_unreadable(box, neighbours):
    unlucky, _ = neighbours
    async with box.app.database.transaction() as connection:
        await games.write_off(connection, unlucky.table.id, box.clock.now())

    assert "out of date" in await unlucky.tap(unlucky.host, "Sleep")
