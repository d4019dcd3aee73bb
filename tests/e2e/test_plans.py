"""Planned games: from `/schedule` to the lobby."""

from datetime import datetime, timedelta
from itertools import pairwise

import pytest
from sqlalchemy import select

from bot.handlers.plans import PLANS_PER_GROUP, PLANS_PER_MEMBER
from bot.storage import access, flags, jobs, plans, schema
from bot.storage.jobs import Job
from bot.table import wall_clock
from bot.table.setup import MINUTE

ZONE = "Europe/Berlin"
# The sandbox's clock starts on Friday, 15 January 2027, at 09:00 in that zone.
FRIDAY = datetime(2027, 1, 15, 21)


@pytest.fixture
def planned(club):
    """A group with a plan, for which its first people have signed up."""

    async def plan(words="friday 21:00 classic", *, coming=2, **details):
        game = club(5, **details)
        await game.prefer(time_zone=ZONE)
        for person in game.people:
            person.write("/start")
        await game.say(game.host, f"/schedule {words}")
        for person in game.people[:coming]:
            assert "signed up" in await game.tap(person, "I'm in")
        return game

    return plan


async def wait_until(game, local, minutes=0, zone=ZONE):
    """Stops at each job's time, but spares the test a lobby's many timers."""
    box, end = game.box, wall_clock.instant_of(local, zone) + minutes * MINUTE
    while box.clock.now() < end:
        box.clock.advance(min(await box.app.jobs.next_due() or end, end) - box.clock.now())
        await game.settle()


async def plans_of(game):
    async with game.box.app.database.reading() as connection:
        return await plans.of_chat(connection, game.group.id)


def said(chat, words):
    return sum(words in text for text in chat.texts)


async def test_those_who_sign_up_are_reminded_and_confirm_with_a_tap(planned):
    game = await planned("friday 21:00 ranked", coming=3, kind="forum")
    ann, bob, cy, dan, _ = game.people
    await game.tap(ann, "I'm in")
    await game.tap(cy, "I can't come")
    text = game.group.find("Planned game").text
    assert "Friday, January 15, 21:00 (Berlin)" in text and "Coming (2): Ann, Bob" in text

    await wait_until(game, FRIDAY, -16)
    assert not game.hearers("You signed up for a game")
    await game.box.restart()
    await wait_until(game, FRIDAY, -1)
    assert game.hearers("You signed up for a game") == {ann, bob} and not game.table

    await wait_until(game, FRIDAY)
    assert (game.table.setup.mode, game.table.host.id) == ("ranked", ann.id)
    assert not game.table.guests and game.time_left >= 5 * MINUTE
    assert game.hearers("Tap to take your seat") == {ann, bob}
    bob.open_link(bob.chat.last.button("I'm here").url)
    await game.join(dan)
    assert {guest.id for guest in game.table.guests} == {bob.id, dan.id}
    assert not game.group.find("Planned game").buttons and not await plans_of(game)


async def test_a_newcomer_who_signs_up_is_led_to_start_the_bot(planned, box):
    game = await planned(coming=0)
    new = box.telegram.person("Zed", started=False)
    game.group.add(new)
    game.group.title = "Renamed"
    tap = new.tap("I'm in", game.group)
    await game.settle()
    new.open_link(tap.answer.url)
    await wait_until(game, FRIDAY, -5)
    assert (
        said(new.chat, "signed up for the game in Renamed")
        == said(new.chat, "The lobby opens")
        == 1
    )


async def test_an_unclear_time_is_refused_and_a_missing_zone_is_named(club):
    game = club(1)
    for words, reason in (
        ("friday 9", "09:00 or 21:00"),
        ("classic ranked 21:00", "more than one"),
    ):
        await game.say(game.host, f"/schedule {words}")
        assert reason in game.group.last.text and not await plans_of(game)
    await game.say(game.host, "/schedule ranked friday 21:00")
    assert "has not chosen a time zone" in game.group.last.text


async def test_plans_are_listed_and_cancelled_by_their_host_or_an_admin(planned):
    game = await planned()
    ann, bob, cy = game.people[:3]
    await game.say(cy, "/schedule every sunday 18:00 ranked")
    await game.say(bob, "/plans")
    listing = game.group.last
    assert "1. Friday, January 15" in listing.text and "18:00 (Berlin), weekly" in listing.text
    assert "Only the one who planned" in await game.tap(cy, "Cancel 1", listing)
    double_tap = [ann.tap("Cancel 1", listing) for _ in range(2)]
    await game.settle()
    assert "cancelled" in double_tap[0].text and len(await plans_of(game)) == 1
    assert game.hearers("is called off") == {ann, bob}
    await game.tap(cy, "Cancel 1", listing)
    await wait_until(game, FRIDAY + timedelta(3))
    assert "No game is planned" in listing.text and not game.table


async def test_a_weekly_game_keeps_its_hour_through_daylight_saving(box, club):
    before = datetime(2027, 3, 26, 21)
    box.clock.advance(wall_clock.instant_of(before, ZONE) - 3600 - box.clock.now())
    game = club(1)
    await game.prefer(time_zone=ZONE)
    await game.say(game.host, "/schedule every friday 21:00")
    old_button = game.group.last.button("I'm in")
    opened = []
    for week in range(3):
        await wait_until(game, before + timedelta(weeks=week), 1)
        await game.join(game.host)
        opened.append(game.table.opened_at)
    assert [(b - a) / 3600 for a, b in pairwise(opened)] == [167, 168]
    stale = game.host.send_data(old_button.data, game.group.last)
    await game.settle()
    assert "closed" in stale.text


async def test_a_weekly_game_that_nobody_joins_stops_by_itself(planned):
    game = await planned("fridays 21:00", coming=0)
    for week, is_joined in enumerate((False, True, False, False)):
        assert await plans_of(game)
        await wait_until(game, FRIDAY + timedelta(weeks=week), 1)
        assert game.table.status == "lobby"
        if is_joined:
            await game.join(game.host)
    await wait_until(game, FRIDAY + timedelta(weeks=3), 10)
    assert "stopped planning" in game.group.last.text and not await plans_of(game)


@pytest.mark.parametrize(("late", "opens"), [(20, True), (40, False), (60 * 24 * 15, False)])
async def test_after_an_outage_a_game_opens_late_or_is_called_off_once(planned, box, late, opens):
    game = await planned("every friday 21:00")
    await box.restart(downtime=(12 * 60 + late) * MINUTE)
    await game.settle()
    assert (bool(game.table), said(game.group, "could not open")) == (opens, not opens)
    assert not game.hearers("The lobby opens in")
    (plan,) = await plans_of(game)
    assert 0 < plan.starts_at - box.clock.now() < 7 * 24 * 60 * MINUTE


async def test_a_plan_follows_its_group_to_a_supergroup(planned):
    game = await planned(kind="basic")
    game.group = game.group.migrate()
    await game.settle()
    await game.tap(game.people[2], "I'm in")
    assert "Coming (3)" in game.group.find("Planned game").text
    await wait_until(game, FRIDAY)
    assert game.table.status == "lobby"


async def test_a_plan_keeps_its_hour_when_the_group_changes_its_zone(planned):
    game = await planned()
    await game.say(game.host, "/schedule today 10:00")
    await game.say(game.host, "/settings zone Baku")
    assert game.hearers("21:00 (Baku)") == {*game.people[:2], game.group}
    assert said(game.group, "hour has passed") == 1
    await wait_until(game, FRIDAY, -1, "Asia/Baku")
    assert not game.table
    await game.wait(MINUTE)
    assert game.table


async def test_a_lobby_that_is_open_already_serves_the_plan(planned):
    game = await planned()
    await wait_until(game, FRIDAY, -1)
    await game.open("classic", game.people[:1])
    lobby = game.table.id
    await wait_until(game, FRIDAY)
    assert game.table.id == lobby and game.hearers("Tap to take your seat") == {game.people[1]}


@pytest.mark.parametrize("is_undone", [True, False])
async def test_a_drain_delays_a_planned_lobby_and_says_so_once(planned, box, is_undone):
    game = await planned()
    async with box.app.database.transaction() as connection:
        await flags.put(connection, flags.Flag.DRAINING)
    await wait_until(game, FRIDAY, 2)
    assert not game.table and said(game.group, "maintenance") == 1
    if is_undone:
        async with box.app.database.transaction() as connection:
            await flags.clear(connection, flags.Flag.DRAINING)
    box.clock.advance(26 * MINUTE)
    await wait_until(game, FRIDAY, 31)
    assert (bool(game.table), bool(game.hearers("called off"))) == (is_undone, not is_undone)


async def test_who_may_host_holds_when_planning_and_again_at_the_hour(club):
    game = club(2)
    ann, bob = game.people
    await game.prefer(time_zone=ZONE)
    await game.say(bob, "/schedule friday 21:00 forum")
    assert not await plans_of(game)
    await game.say(bob, "/schedule friday 21:00")
    await game.say(ann, "/settings hosts admins")
    await game.say(bob, "/schedule saturday 21:00")
    assert len(await plans_of(game)) == 1
    await wait_until(game, FRIDAY, 1)
    assert not game.table and "cannot open yet" in game.group.last.text


async def test_plans_are_limited_and_do_not_clash(club):
    game = club(2)
    ann, bob = game.people
    await game.say(ann, "/schedule every monday 20:00")
    await game.say(bob, "/schedule 25 jan 20:15")
    assert "already planned" in game.group.last.text
    for person, most in ((bob, 1 + PLANS_PER_MEMBER), (ann, PLANS_PER_GROUP)):
        for day in range(len(await plans_of(game)), most + 1):
            await game.wait(30)
            await game.say(person, f"/schedule {day} feb 12:00")
        assert len(await plans_of(game)) == most and "as many plans" in game.group.last.text


async def test_forgetting_erases_sign_ups_standing_requests_and_the_hosts_name(planned, box):
    game = await planned()
    ann = game.host
    await game.say(ann, "/nextgame always")
    await game.whisper(ann, "/forgetme")
    ann.tap(ann.chat.last.buttons[0], ann.chat.last)
    await game.settle()
    async with box.app.database.reading() as connection:
        for table in (schema.plans, schema.sign_ups, schema.waiting_list, schema.panels):
            rows = str((await connection.execute(select(table))).all())
            assert str(ann.id) not in rows.replace(str(game.group.id), "") and "Ann" not in rows
    await wait_until(game, FRIDAY)
    await game.join(game.people[1])
    assert game.table.host.id == game.people[1].id


async def test_plans_go_with_a_banned_host_and_with_the_bot(planned, box):
    banned, left = await planned(), await planned()
    async with box.app.database.transaction() as connection:
        await access.put(connection, banned.host.id, banned=True)
        await jobs.schedule(connection, Job("enforce_ban", subject=str(banned.host.id)))
    left.group.kick(box.telegram.bot)
    await box.settle()
    assert not await plans_of(banned) and not await plans_of(left)
    assert await box.app.jobs.next_due() is None
