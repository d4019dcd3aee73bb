"""`/forgetme`, and what the database keeps of a game."""

import pytest
from sqlalchemy import update

from bot.storage.schema import games
from engine.records import parse
from engine.verification import verify
from tests.e2e.kit import GameDriver
from tests.e2e.past import (
    assert_replays,
    execute_last,
    final_message,
    offer_seat,
    record_for,
    rows,
    story_for,
    tables_holding,
    town_wins,
)

NAMES = ["Annabel", "Bartholomew", "Cyrille", "Dagobert", "Evangeline", "Ferdinand", "Gustavo"]


async def forget(friends, person):
    await friends.whisper(person, "/forgetme")
    await friends.tap(person, "Forget me", person.chat)
    return person.chat.last.text


async def traces(box, person):
    return await tables_holding(box, person.name, person.id)


async def test_nothing_is_erased_until_he_confirms_in_private(box):
    friends = GameDriver(box, NAMES[:4])
    ann = await town_wins(friends)
    before = await traces(box, ann)
    assert {"people", "games", "parts", "ratings", "results"} <= before
    await friends.say(ann, "/forgetme")
    ann.send_data("forget", friends.group.last)
    ann.open_link(friends.group.last.buttons[0].url)
    await friends.settle()
    assert "Shall I forget you?" in ann.chat.last.text
    await friends.tap(ann, "Cancel", ann.chat)
    assert await traces(box, ann) == before


@pytest.mark.parametrize("masks", [False, True])
async def test_he_is_gone_and_the_others_history_is_whole(box, masks):
    friends = GameDriver(box, NAMES[:4])
    await friends.prefer(masks=masks)
    await town_wins(friends)
    ann, bob = friends.people[:2]
    await friends.say(ann, "/nextgame")
    story, ratings = await story_for(friends, bob), await rows(box, "ratings")
    blank = "👤" if masks else f"👤 {friends.table.seat_of(ann.id) + 1}"

    assert "forgotten you" in await forget(friends, ann)
    assert not await traces(box, ann)
    assert await story_for(friends, bob) == story.replace(ann.name, blank)
    assert await rows(box, "ratings") == [row for row in ratings if row.person != ann.id]
    record = await record_for(friends, bob)
    assert_replays(record, friends.table)
    assert verify(parse(record))
    assert "no finished games" in await friends.whisper(ann, "/stats")
    await town_wins(friends)


async def test_a_host_a_guest_and_both_people_of_one_seat_are_erased(box):
    friends = GameDriver(box, NAMES)
    host, guest, replacement, *players = friends.people
    await friends.open("classic", [guest])
    await friends.skip()
    assert friends.table.ending == "cancelled"
    await friends.start("classic", players)
    replaced = friends.the("don")
    await friends.whisper(replacement, "/start")
    await offer_seat(friends, replaced)
    await friends.tap(replacement, "Take the seat")
    await execute_last(friends, replacement)
    for person in (host, guest, replacement):
        await forget(friends, person)
        assert not await traces(box, person)
    reader = next(player for player in players if player is not replaced)
    assert f"(after {replaced.name})" in await story_for(friends, reader)
    await forget(friends, replaced)
    assert not await traces(box, replaced)


@pytest.mark.parametrize("plays", [True, False])
async def test_in_a_game_he_plays_on_and_is_erased_when_it_ends(box, plays):
    friends = GameDriver(box, NAMES[:5])
    await town_wins(friends)
    ann = friends.host
    await friends.start("classic", friends.people if plays else friends.people[1:])
    assert "Your game in Friends is not over" in await forget(friends, ann)
    assert not await traces(box, ann) & {"ratings", "results"}
    await execute_last(friends, friends.the("don"))
    assert (ann.name in final_message(friends).text) == plays
    assert not await traces(box, ann)
    assert [row.games for row in await rows(box, "ratings")] == [2] * 4


async def test_erasing_does_not_take_a_game_back_to_its_groups_old_id(box):
    friends = GameDriver(box, NAMES[:4], kind="basic")
    await town_wins(friends)
    friends.group = friends.group.migrate()
    await forget(friends, friends.host)
    assert [row.chat for row in await rows(box, "games")] == [friends.group.id]


async def test_a_game_that_cannot_be_read_is_blanked(box):
    friends = GameDriver(box, NAMES[:4])
    await town_wins(friends)
    async with box.app.database.transaction() as connection:
        await connection.execute(update(games).values(state=games.c.state + "}"))
    friends.host.write("/forgetme")
    await box.settle()
    friends.host.tap("Forget me")
    await box.settle()
    assert not await traces(box, friends.host)


async def test_nothing_typed_outlives_the_game(box):
    friends = GameDriver(box, NAMES)
    await friends.prefer(masks=True)
    await friends.start("classic")
    don, citizen = friends.the("don"), friends.the("cop")
    await friends.say(citizen, "xyzzy in the group")
    await friends.whisper(citizen, "xyzzy under a mask")
    await friends.whisper(don, "xyzzy to the mafia")
    to_link = next(button for button in don.chat.last.buttons if button.data.endswith(":link"))
    await friends.tap(don, to_link, don.chat.last)
    await friends.whisper(don, "xyzzy, never sent")
    assert {"link_lines", "drafts", "panels"} <= await tables_holding(box, "xyzzy")
    await friends.stop_game()
    assert not await tables_holding(box, "xyzzy")


async def test_a_line_for_a_group_where_the_bot_is_muted_goes_with_the_game(box):
    friends = GameDriver(box, NAMES[:4], bot="member")
    await friends.prefer(masks=True)
    await friends.start("classic")
    friends.the("cop").write("xyzzy")
    await box.app.poll()
    friends.group.mute(box.telegram.bot)
    await friends.settle()
    assert await tables_holding(box, "xyzzy") == {"outbox"}
    await friends.wait(1)
    await friends.whisper(friends.the("don"), "/leave")
    assert friends.table.ending == "finished" and not await tables_holding(box, "xyzzy")
