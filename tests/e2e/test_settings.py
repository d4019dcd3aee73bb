"""`/settings`, as a group's admins use it."""

from datetime import UTC, datetime, time

import pytest

from bot.playground.sandbox import Sandbox
from bot.preferences.catalogue import pages, settings
from bot.preferences.stored import Preferences
from bot.table.state import Stage
from tests.e2e.kit import NAMES, GameDriver

FOR_ADMINS = "Only the group's admins may change its settings."
UNTOUCHED = Preferences(language="en")


async def open_menu(friends, *steps):
    await friends.say(friends.host, "/settings@" + friends.telegram.bot.username)
    menu = friends.group.bot_messages[-1]
    for step in steps:
        await friends.tap(friends.host, step, menu)
    return menu


def under(menu, heading, label):
    """The value's button in the row of that heading, or in the row below it."""
    start = menu.buttons.index(menu.button(heading))
    return next(key for key in menu.buttons[start + 1 :] if key.text.removeprefix("✓ ") == label)


async def answer(friends, text, reply_to=None, person=None):
    await friends.say(person or friends.host, text, reply_to)
    await friends.wait(15)
    return friends.group.last.text


async def test_one_menu_is_edited_in_place_and_a_game_follows_it(club):
    friends = club(5)
    menu = await open_menu(friends, "Classic · Timers")

    assert await friends.tap(friends.host, under(menu, "Night", "2:00"), menu) == (
        "✓ Classic · Night: 2 min"
    )
    assert under(menu, "Night: 2 min", "2:00").text == "✓ 2:00"
    await friends.tap(friends.host, "Back", menu)
    assert "Changed from the defaults\nClassic · Night: 2 min" in menu.text
    assert friends.group.bot_messages == [menu]

    await friends.box.restart()
    await friends.start_at_night("classic")
    assert friends.time_left == pytest.approx(120, abs=3)


async def test_a_new_menu_takes_the_old_ones_place_and_done_closes_it(club):
    friends = club(1)
    await open_menu(friends, "Masks")
    menu = await open_menu(friends)
    assert friends.group.bot_messages == [menu]

    await friends.tap(friends.host, "Done", menu)
    await friends.say(friends.host, "/settings story off")
    assert menu.text.endswith("/settings opens them again.")
    assert not menu.buttons


async def test_rights_are_checked_at_every_tap_and_every_typed_value(club):
    friends = club(2)
    bob = friends.people[1]
    assert await answer(friends, "/settings", person=bob) == FOR_ADMINS
    friends.group.promote(bob)
    await friends.say(bob, "/settings rules")
    menu = friends.group.last

    friends.group.demote(bob)

    assert await friends.tap(bob, under(menu, "Narrator", "Off"), menu) == FOR_ADMINS
    assert await answer(friends, "story off", menu, bob) == FOR_ADMINS
    assert await answer(friends, "/settings story off", person=bob) == FOR_ADMINS
    await friends.say(bob, "Nice rules!", menu)
    assert friends.group.texts.count(FOR_ADMINS) == 3
    assert await friends.preferences() == UNTOUCHED


async def test_an_anonymous_admin_may_and_a_channel_may_not(club):
    friends = club(1)
    friends.host.write_as_channel("/settings story off", friends.group)
    friends.host.write_anonymously("/settings masks on", friends.group)
    await friends.settle()
    menu = await open_menu(friends)
    friends.host.write_anonymously("pace forum", friends.group)
    friends.telegram.updates.history[-1].json["message"]["reply_to_message"] = menu.json()
    await friends.settle()

    assert FOR_ADMINS in friends.group.texts
    assert await friends.preferences() == Preferences(language="en", masks=True, pace="forum")


async def test_stale_and_doubled_taps_do_what_their_label_said(club):
    friends = club(1)
    menu = await open_menu(friends, "House rules")
    off = under(menu, "Narrator", "Off")
    await friends.tap(friends.host, "Back", menu)

    taps = [friends.host.tap(off, menu) for _ in range(4)]
    await friends.settle()

    assert [tap.text for tap in taps] == ["✓ Narrator: Off"] * 4
    assert await friends.preferences() == Preferences(language="en", story=False)


async def test_data_that_no_button_has_changes_nothing(club):
    friends = club(1)
    menu = await open_menu(friends)
    forged = ("", ":set", ":eat:home", ":open:attic", ":set:home:seed:1", ":set:home:story")
    for data in (*forged, ":set:home:classic-talk:1s", ":set:home:classic-don:off"):
        tap = friends.host.send_data(f"settings{data}", menu)
        await friends.wait(1)
        assert tap.text == "That button is out of date."
    assert await friends.preferences() == UNTOUCHED


async def test_the_menus_link_and_the_private_chat_point_to_the_group(club):
    friends = club(1)
    menu = await open_menu(friends)
    friends.host.open_link(menu.entities[0]["url"])
    await friends.wait(5)
    await friends.whisper(friends.host, "/settings story off")
    assert friends.host.chat.texts.count("Send /settings in the group where you play.") == 2


async def test_a_reply_sets_a_value_under_privacy_mode_and_after_a_restart(club):
    friends = club(1, bot="member")
    menu = await open_menu(friends, "Ranked · Forum", "Dusk")
    await friends.box.restart()

    assert await answer(friends, "9pm", menu) == "✓ Ranked · Dusk: 21:00"
    assert "Now: 21:00" in menu.text
    assert (await friends.preferences()).hours == {"ranked": {"dusk": time(21)}}


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("talk 2", ["Talk: not changed", "needs its unit", "from 15 sec to 30 min", "90s"]),
        ("dusk 9", ["could be 09:00 or 21:00", "9:30 pm"]),
        ("zone Moskow", ["no time zone by that name", "Did you mean: Moscow?", "UTC+4"]),
        ("story off, absence <b>", ["Absence: not changed", "Auto, Lenient, Strict, Off"]),
        ("dusk 22:30", ["Classic: not changed", "from 22:30 to 22:00", "dusk 22:30, dawn 23:30"]),
        ("colour blue", ["no such setting", "/settings zone Baku"]),
        ("ranked 40", ["from 5 to 30 players"]),
    ],
)
async def test_a_refusal_gives_the_cause_and_an_example_and_changes_nothing(club, typed, said):
    friends = club(1)
    refusal = await answer(friends, f"/settings {typed}")
    assert [part for part in said if part not in refusal] == []
    assert await friends.preferences() == UNTOUCHED


async def test_a_button_cannot_make_the_hours_senseless_either(club):
    friends = club(1)
    menu = await open_menu(friends, "Classic · Forum")
    assert "would be over 12 h" in await friends.tap(
        friends.host, under(menu, "Dusk", "23:00"), menu
    )
    await friends.tap(friends.host, under(menu, "Dawn", "08:00"), menu)
    await friends.tap(friends.host, under(menu, "Dusk", "23:00"), menu)
    assert (await friends.preferences()).hours == {"classic": {"dusk": time(23), "dawn": time(8)}}


async def test_a_forum_game_keeps_a_fixed_offset(club):
    friends = club(4)
    confirmed = await answer(friends, "/settings zone GMT+5:30, pace forum")
    there = datetime.fromtimestamp(friends.group.last.at + 5.5 * 3600, UTC)
    assert f"UTC+05:30, where it is now {there:%H:%M}" in confirmed

    await friends.start("classic")

    assert datetime.fromtimestamp(friends.table.timetable.deadline, UTC).time() == time(15, 30)
    assert "21:00, UTC+05:30" in friends.ballot.text


async def test_the_line_up_is_previewed_and_a_won_one_is_refused(club):
    friends = club(5)
    menu = await open_menu(friends, "Ranked · Roles", "5")
    assert "Roles for 5 players" in menu.text
    assert "Thug" not in menu.text

    await friends.tap(friends.host, under(menu, "Thug", "On"), menu)
    assert "Thug" in menu.text
    toast = await friends.tap(friends.host, under(menu, "Mafia journalist", "On"), menu)

    assert "cannot be dealt to 5–8 players" in toast
    assert "Refused. With these roles the mafia would have won" in menu.text
    await friends.say(friends.host, "27", menu)
    assert "Roles for 27 players" in menu.text
    assert "Refused" not in menu.text
    await friends.start("ranked")
    assert friends.table.stage == Stage.LOBBY


async def test_an_open_lobby_follows_but_a_started_game_does_not(club):
    friends = club(5)
    await friends.open("classic")
    lobby = friends.group.find(button="Join")
    assert "Doctor" in lobby.text
    await friends.say(friends.host, "/settings doctor off")
    assert "Doctor" not in lobby.text
    await friends.say(friends.host, "/startgame")
    setup = friends.table.setup

    menu = await open_menu(friends, "House rules")
    toast = await friends.tap(friends.host, under(menu, "Narrator", "Off"), menu)

    assert "A game is running" in menu.text
    assert toast == "✓ Narrator: Off\nThis applies from the next game."
    assert friends.table.setup == setup


async def test_a_reply_to_the_menu_is_no_way_for_the_dead_to_talk(club):
    friends = club(7)
    await friends.say(friends.host, "/settings last words off")
    await friends.start("classic")
    victim = next(
        person
        for person in friends.all("civilian") + friends.all("cop")
        if person is not friends.host
    )
    await friends.execute(victim)
    menu = await open_menu(friends)
    assert (await friends.say(victim, "It was Bob!", menu)).deleted


async def test_the_hosts_mask_names_stay_text_and_are_dealt(club):
    friends = club(4)
    menu = await open_menu(friends, "Masks", "Mask names")
    confirmed = await answer(friends, "<b>Holmes\n/stopgame\nA&B\n{name}\na&b", menu)
    assert confirmed.startswith("✓ Mask names: 4 names\nMasks are off.")
    assert "<b>Holmes, /stopgame, A&B, {name}" in menu.text

    await friends.say(friends.host, "/settings masks on")
    await friends.start("classic")
    labels = {chair.label for chair in friends.table.chairs}
    assert labels == {"<b>Holmes", "/stopgame", "A&B", "{name}"}


async def test_back_to_the_defaults_for_a_page_and_for_all(club):
    friends = club(1)
    await friends.say(friends.host, "/settings night 2m, story off, names Holmes")
    menu = await open_menu(friends, "Ranked · Timers", "Reset this page", "Back")
    lengths = (await friends.preferences()).lengths
    assert lengths == {"classic": {"night": 120}, "quick": {"night": 120}}

    await friends.tap(friends.host, "Back to defaults", menu)
    assert not (await friends.preferences()).story
    await friends.tap(friends.host, "Yes, reset", menu)
    assert await friends.preferences() == Preferences(language="en", mask_names=["Holmes"])


async def test_a_tap_on_a_name_explains_it(club):
    friends = club(1)
    menu = await open_menu(friends, "Classic · Roles")
    assert "Bonus. One player, drawn in secret" in await friends.tap(friends.host, "Bonus", menu)
    assert "Lawyer. Defends" in await friends.tap(friends.host, "Lawyer", menu)


async def test_the_menu_changes_its_language_at_once(club):
    friends = club(1, kind="forum")
    menu = await open_menu(friends, "Basics")
    assert await friends.tap(friends.host, "Русский", menu) == "✓ Язык: Русский"
    assert "Часовой пояс" in menu.text
    assert menu.topic == friends.topic


async def test_every_page_is_reached_by_buttons_and_telegram_takes_it(club):
    friends = club(1, language="ru")
    menu = await open_menu(friends)
    seen, waiting, offered = set(), {"home"}, set()
    while waiting:
        seen.add(page := waiting.pop())
        friends.host.send_data(f"settings:open:{page}", menu)
        await friends.wait(0.2)
        assert menu.entities[0]["url"].endswith(page)
        assert len(menu.buttons) <= 100
        actions = [key.data.split(":")[1:] for key in menu.buttons]
        waiting |= {a[1] for a in actions if a[0] == "open" and not a[1][-1].isdigit()} - seen
        offered |= {a[2] for a in actions if a[0] == "set"}

    assert seen == {page.pack() for page in pages()}
    assert offered == set(settings())
    assert not friends.telegram.refused_calls


async def test_fast_taps_are_all_answered_at_once_within_telegrams_limits(database_url):
    async with Sandbox.open(database_url, limited=True) as box:
        friends = GameDriver(box, NAMES[:1])
        menu = await open_menu(friends, "Classic · Roles")
        await box.advance(5)
        keys = [key for key in menu.buttons if key.text == "Off"]
        for key in keys:
            assert (await friends.tap(friends.host, key, menu)).startswith("✓ Classic")
        await box.advance(10)

        assert [key.text for key in menu.buttons].count("✓ Off") == len(keys)
        assert len(menu.earlier) < len(keys)
        assert not box.telegram.floods
