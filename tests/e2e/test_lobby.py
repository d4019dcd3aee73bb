"""From `/newgame` to the deal."""

import pytest

from bot.playground.sandbox import Sandbox
from bot.table.state import Stage
from locales import LANGUAGES, language
from tests.e2e.kit import NAMES, GameDriver


@pytest.mark.parametrize("text", ["/newgame ranked", "/NewGame RANKED", "/newgame@{bot}  Ranked "])
async def test_newgame_is_taken_as_people_type_it(club, text):
    friends = club(5)
    await friends.say(friends.host, text.format(bot=friends.telegram.bot.username))

    (lobby,) = friends.group.bot_messages
    assert "ranks" in lobby.text
    assert "The deal: in 3 min" in lobby.text


@pytest.mark.parametrize("code", LANGUAGES)
async def test_a_mode_and_a_pace_may_be_named_as_the_menus_do_in_any_of_our_languages(club, code):
    friends = club(1)
    words = " ".join(
        language(code).plain(key) for key in ("mode.ranked.name", "settings.value.forum")
    )

    await friends.say(friends.host, f"/newgame {words.upper()}")

    assert (friends.table.setup.mode, friends.table.setup.pace) == ("ranked", "forum")


async def test_bare_newgame_offers_both_modes(club):
    friends = club(5)
    await friends.say(friends.host, "/newgame")
    await friends.tap(friends.people[1], "Ranked")

    assert (friends.table.setup.mode, friends.table.host.name) == ("ranked", "Bob")


async def test_a_misspelt_mode_opens_nothing(club):
    friends = club(5)
    await friends.say(friends.host, "/newgame clasic")

    assert friends.table is None
    assert "/newgame classic" in friends.group.last.text


async def test_the_one_lobby_message_shows_the_players_and_their_line_up(club):
    friends = club(7)
    await friends.open("classic")
    await friends.wait(1)

    (lobby,) = friends.group.bot_messages
    assert "Ann, Bob, Cy, Dan, Eve, Fay, Gus" in lobby.text
    assert "Roles for 7 players" in lobby.text
    assert "Lawyer" in lobby.text


async def test_a_stranger_joins_through_a_deep_link_and_a_known_player_in_place(club):
    friends = club(2)
    ann, bob = friends.people
    await friends.whisper(ann, "/start")
    await friends.open("classic", players=[])

    known, stranger = ann.tap("Join", friends.group), bob.tap("Join", friends.group)
    await friends.settle()
    assert "You have a seat" in known.text
    assert [guest.name for guest in friends.table.guests] == ["Ann"]

    bob.open_link(stranger.answer.url)
    await friends.settle()
    assert [guest.name for guest in friends.table.guests] == ["Ann", "Bob"]


async def test_the_game_starts_after_three_minutes(club):
    friends = club(4)
    await friends.open("classic")

    await friends.wait(179)
    assert friends.table.stage == Stage.LOBBY
    await friends.wait(1)
    assert friends.phase == "day 1"


async def test_a_lobby_that_is_short_closes_and_says_why(club):
    friends = club(3)
    await friends.open("ranked")
    await friends.say(friends.host, "/startgame")
    assert "2 players short" in friends.group.last.text

    await friends.skip()

    assert friends.table.status == "cancelled"
    assert "lobby is closed. The table is 2 players short" in friends.group.last.text


async def test_a_lobby_is_extended_by_a_minute_and_dealt_without_whoever_left(club):
    friends = club(5)
    await friends.open("classic")
    await friends.say(friends.host, "/extend")
    await friends.say(friends.people[1], "/leave")

    await friends.wait(239)
    assert friends.table.stage == Stage.LOBBY
    await friends.wait(1)
    assert friends.people[1] not in friends.living


@pytest.mark.parametrize("command", ["/startgame", "/extend", "/stopgame", "/addbots 3"])
async def test_only_the_host_and_admins_have_powers(club, command):
    friends = club(5)
    await friends.open("classic")
    before = friends.table

    await friends.say(friends.people[2], command)

    assert "Only the host" in friends.group.last.text
    assert friends.table == before


async def test_an_admin_and_a_host_who_is_no_admin_can_both_start(club):
    for starter in ("host", "admin"):
        friends = club(4)
        owner, friends.host = friends.people[:2]
        await friends.open("classic")
        await friends.say(friends.host if starter == "host" else owner, "/startgame")
        assert friends.table.is_running


async def test_stopgame_needs_confirming_by_somebody_who_may(club):
    friends = await club(5).start("classic")
    await friends.say(friends.host, "/stopgame")
    assert "Only the host" in await friends.tap(friends.people[1], "Stop the game")
    await friends.tap(friends.host, "Keep playing")
    assert friends.table.is_running

    await friends.stop_game()

    assert (friends.table.status, friends.table.game.winner) == ("stopped", None)
    assert "Don" in friends.group.find("The game is stopped").text


async def test_a_group_has_one_game_at_a_time(club):
    friends = await club(5).start("classic")
    first = friends.table.id

    await friends.say(friends.people[1], "/newgame ranked")

    assert "already running" in friends.group.last.text
    assert friends.table.id == first


async def test_each_topic_has_its_own_game(box, club):
    friends = club(5, kind="forum")
    second = friends.group.create_topic("More mafia")
    await friends.open("classic")

    friends.host.write("/newgame ranked", friends.group, topic=second)
    await friends.settle()

    assert (await box.table(friends.group, second)).setup.mode == "ranked"
    assert {message.topic for message in friends.group.bot_messages} == {friends.topic, second}


async def test_a_person_sits_in_one_live_game_at_a_time(box, club):
    friends = club(4)
    colleagues = GameDriver(box, (), title="Colleagues", people=friends.people)
    ann = friends.host
    await friends.open("classic")
    await colleagues.open("ranked", players=[])

    assert "already play in Friends" in await colleagues.tap(ann, "Join")
    await friends.say(ann, "/leave")
    assert "You have a seat" in await colleagues.tap(ann, "Join")
    assert "already play in Colleagues" in await friends.tap(ann, "Join")


async def test_the_bot_greets_a_new_group_with_a_button_for_each_mode(club):
    friends = club(4, bot="absent")
    welcome = await friends.whisper(friends.host, "/start")
    assert "Add me to a group" in welcome

    friends.host.open_link(friends.host.chat.last.buttons[0].url, group=friends.group)
    await friends.settle()

    (greeting,) = friends.group.bot_messages
    assert [button.text for button in greeting.buttons] == ["Classic", "Ranked", "Quick"]


async def test_with_no_game_open_commands_shared_with_other_bots_are_ignored(club):
    friends = club(4)
    for command in ("/startgame", "/stopgame", "/leave", "/extend", "/vote", "/status", "/start"):
        await friends.say(friends.host, command)
    await friends.say(friends.people[1], "/newgame@other_bot classic")
    assert not friends.group.bot_messages

    await friends.say(friends.people[1], f"/startgame@{friends.telegram.bot.username}")
    assert "No game is open" in friends.group.last.text


async def test_nextgame_calls_him_once(club):
    friends = club(4)
    bob = friends.people[1]
    await friends.whisper(bob, "/start")
    await friends.say(bob, "/nextgame")

    await friends.open("classic", players=[])
    bob.open_link(bob.chat.find("A lobby has opened in Friends").button("Join").url)
    await friends.settle()
    assert [guest.name for guest in friends.table.guests] == ["Bob"]

    await friends.skip()
    await friends.open("classic", players=[])
    assert sum("A lobby has opened" in text for text in bob.chat.texts) == 1


async def test_a_bot_at_capacity_opens_no_more_live_games(database_url):
    async with Sandbox.open(database_url, max_live_games=1) as box:
        await GameDriver(box, NAMES[:4]).open("classic")
        late = GameDriver(box, NAMES[4:8])

        await late.say(late.host, "/newgame classic")
        assert "as many games as" in late.group.last.text
        await late.say(late.host, "/newgame classic forum")
        assert late.table.setup.pace == "forum"
