"""Getting people to a lobby: its pin, its return to the foot, its last call, and `/nextgame`."""

from bot.storage.waiting_list import CALLS_A_DAY
from bot.table.gathering import BURYING_MESSAGES, LAST_CALL_SECONDS, REST_SECONDS
from bot.table.setup import DAY
from engine import MODES


def lobbies(game):
    return [message for message in game.group.bot_messages if message.button("Start")]


async def chatter(game, count):
    for number in range(count):
        game.people[number % len(game.people)].write("So, as I was saying", game.group)
    await game.settle()


def calls(person):
    return [message for message in person.chat.bot_messages if "lobby has opened" in message.text]


async def open_and_close(game, host=None):
    game.box.settings.lobby_seconds = 20
    await game.say(host or game.host, "/newgame classic")
    await game.skip()


async def test_a_live_lobby_is_pinned_until_it_closes(club):
    game = club(2)
    await game.open("classic")
    assert [game.group.pinned] == lobbies(game)
    game.box.clock.advance(game.time_left)
    await game.settle()
    assert not game.group.pinned and not game.group.pin_notices


async def test_a_buried_lobby_returns_to_the_foot_but_not_too_often(club):
    game = club(2)
    await game.open("classic")
    (first,) = lobbies(game)
    await game.wait(REST_SECONDS)
    await chatter(game, BURYING_MESSAGES - 1)
    assert lobbies(game) == [first]
    await chatter(game, 1)
    (second,) = lobbies(game)
    assert second is game.group.last is game.group.pinned and "Ann, Bob" in second.text

    await chatter(game, 5 * BURYING_MESSAGES)
    await game.wait(REST_SECONDS - 1)
    assert lobbies(game) == [second]
    await game.wait(1)
    assert lobbies(game) == [game.group.last] != [second]


async def test_a_short_lobby_says_once_how_many_it_needs(club):
    game = club(3)
    await game.open("classic", game.people[:2])
    await game.say(game.host, "/extend")
    await game.wait(game.time_left - LAST_CALL_SECONDS - 1)
    assert not game.hearers("and we can play")
    await game.wait(1)
    call = game.group.last
    assert f"{MODES['classic'].min_players - 2} more players" in call.text and "30 sec" in call.text
    await game.join(game.people[2])
    assert len(game.table.guests) == 3
    await game.say(game.host, "/extend")
    await game.skip()
    assert sum("and we can play" in text for text in game.group.texts) == 1


async def test_a_lobby_with_enough_players_makes_no_last_call(club):
    game = club(5)
    await game.open("classic")
    await game.skip()
    assert game.table.is_running and not game.hearers("and we can play")


async def test_a_standing_request_brings_a_few_calls_a_day_until_its_button_ends_it(box, club):
    game, other = club(2), club(1)
    bob = game.people[1]
    other.group.add(bob)
    await game.whisper(bob, "/start")
    await game.say(bob, "/nextgame")
    await game.tap(bob, "every time", bob.chat)
    await other.say(bob, "/nextgame всегда")
    await open_and_close(game, host=bob)
    assert not calls(bob)
    for _ in range(CALLS_A_DAY):
        await open_and_close(game)
        await open_and_close(other)
    assert len(calls(bob)) == CALLS_A_DAY
    assert all(call.button("Stop calling") for call in calls(bob))

    await box.restart(downtime=DAY)
    await open_and_close(game)
    await game.tap(bob, "Stop calling", calls(bob)[CALLS_A_DAY])
    await open_and_close(game)
    assert len(calls(bob)) == CALLS_A_DAY + 1
    await game.whisper(bob, "/nextgame off")
    await open_and_close(other)
    assert len(calls(bob)) == CALLS_A_DAY + 1


async def test_a_standing_request_moves_with_its_group_and_ends_when_he_leaves(club):
    game = club(2, kind="basic")
    bob = game.people[1]
    await game.whisper(bob, "/start")
    await game.say(bob, "/nextgame always")
    game.group = game.group.migrate()
    for _ in range(2):
        await open_and_close(game)
    bob.leave(game.group)
    await open_and_close(game)
    assert len(calls(bob)) == 2
    stranger = bob.send_data(f"callme:{game.group.id}", bob.chat.last)
    await game.settle()
    assert "in that group" in stranger.text
