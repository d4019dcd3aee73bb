"""No message in the group counts down to a deadline that is not true."""

import pytest

from bot.table.setup import HOUR
from bot.table.state import Stage
from bot.table.timetable import DEADLINES, Timer


def countdowns(friends):
    """The instants still to come to which the group's messages count down."""
    entities = (e for message in friends.group.bot_messages for e in message.body.entities)
    instants = {entity["unix_time"] for entity in entities if entity["type"] == "date_time"}
    return {instant for instant in instants if instant > friends.box.clock.now()}


def deadlines(friends):
    due = friends.table.timetable.due
    return {int(due[name]) for name in DEADLINES if name in due}


@pytest.mark.parametrize("words", ["classic", "ranked", "classic forum"])
async def test_countdowns_stop_with_a_pause_and_follow_an_extension(club, words):
    friends = club(7)
    await friends.start(words, players=friends.people[1:])
    opening = friends.group.bot_messages[1]
    buttons = opening.keyboard

    for command, are_true in (("/extend", deadlines), ("/pause", None), ("/resume", deadlines)):
        await friends.say(friends.host, command)
        await friends.wait(8)
        shown = countdowns(friends)
        assert shown <= are_true(friends) and shown if are_true else not shown, command
    assert opening.keyboard == buttons and "6 players" in opening.text


async def test_a_stage_that_ends_early_takes_its_countdowns_with_it(club):
    friends = club(7)
    await friends.start("classic", players=friends.people[1:])
    await friends.say(friends.host, "/next")
    await friends.say(friends.host, "/extend 3 min")
    await friends.vote_in_a_ring()
    await friends.wait(5)

    assert friends.table.stage == Stage.NIGHT
    assert countdowns(friends) == deadlines(friends)
    assert not any(message.button("Ready") for message in friends.group.bot_messages)


async def test_all_that_hangs_on_a_forum_days_end_moves_with_it(club):
    friends = await club(5).start("classic forum")
    before = friends.table.timetable.due
    await friends.say(friends.host, "/extend 2 hours")
    due = friends.table.timetable.due
    moved = {name for name, at in due.items() if at == before[name] + 2 * HOUR}
    assert moved == {Timer.END, Timer.REMIND, Timer.REMIND_SPEAK, Timer.ROLL_CALL}


async def test_a_reminder_that_has_gone_out_comes_again_before_the_new_deadline(club):
    friends = await club(5).start_at_ballot("classic")
    await friends.wait(friends.time_left - 10)
    await friends.say(friends.host, "/extend")
    assert friends.table.timetable.due[Timer.REMIND] == friends.table.timetable.deadline - 20


@pytest.mark.parametrize("change", ["extension", "pause", "clock ahead", "clock back"])
async def test_a_new_status_and_a_later_reminder_have_the_new_deadline(box, club, change):
    friends = club(6)
    await friends.prefer(masks=True)
    await friends.start("classic", players=friends.people[1:])
    await friends.skip_to(Stage.BALLOT)
    doctor, old = friends.the("doctor"), deadlines(friends)
    if change == "extension":
        await friends.say(friends.host, "/extend")
    elif change == "pause":
        await friends.pause()
        await friends.wait(100)
        await friends.say(friends.host, "/resume")
    else:
        jump = HOUR if change == "clock ahead" else -HOUR
        box.clock.jump(jump)
        box.telegram.clock_lag += jump
    await friends.settle()
    seen = len(doctor.chat.bot_messages)
    await friends.whisper(doctor, "/status")
    await friends.wait(friends.time_left - 2)

    later = doctor.chat.bot_messages[seen:]
    shown = {e["unix_time"] for each in later for e in each.entities if e["type"] == "date_time"}
    assert shown == deadlines(friends) != old
    assert any("⏰" in message.text for message in later)
