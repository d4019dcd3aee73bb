"""Every command honours its arguments or refuses them, and names a player in one way."""

import pytest

from bot.handlers import routes
from bot.handlers.arguments import TEXT
from bot.handlers.command_line import read_line
from tests.e2e.kit import GameDriver

BOT = "mafia_bot"


@pytest.fixture
async def game(box):
    """Ann hosts without a seat."""
    names = ("Ann", "Bob", "Cy", "Clara Stone", "Dan Brown", "Dan Grey", "Élodie")
    people = [box.telegram.person(name) for name in names]
    people[2].rename("Cy", username="Cyrus_9")
    friends = GameDriver(box, (), people=people)
    return await friends.start("classic", players=people[1:])


def warned(friends):
    return [chair.label for chair in friends.table.chairs for _ in range(chair.warnings)]


def offered(message):
    return {key.text.split(". ")[1] for row in message.keyboard for key in row}


@pytest.mark.parametrize("space", "\t\n\r\x85\u00a0\u2003\u200b\u202f\u2028\u3000\u3164")
def test_any_space_parts_a_command_from_its_words(space):
    line = read_line(f"\u200e/NewGame{space}classic{space}", BOT, routes.COMMANDS, False)
    assert (line.name, line.tail, line.is_mistyped) == ("newgame", "classic", False)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        *((text, "newgame") for text in ("/newgme", "/new game", "/new_game", "/ newgame")),
        *((text, "newgame") for text in ("/newgameclassic", "/newgame,classic", "／newgame")),
        ("\\status", "status"),
        ("/stаtus", "status"),  # with a Cyrillic letter
        ("/puase", "pause"),
        ("/kik Bob", "kick"),
        ("/kick@Bob", "kick"),
        ("/addbots5", "addbots"),
        ("/next game", "nextgame"),
        ("/stop game", "stopgame"),
        ("/leave!", "leave"),
        (f"/dance@{BOT}", ""),
    ],
)
def test_a_near_miss_is_known_for_one(text, meant):
    for is_private in (False, True):
        line = read_line(text, BOT, routes.COMMANDS, is_private)
        assert (line.name, line.is_mistyped) == (meant, True)


@pytest.mark.parametrize(
    "text",
    ["/ban", "/weather Baku", "/note", "/stop", "/kickme", "/roll", "/kick@other_bot", "!status"],
)
def test_another_bots_command_is_none_of_ours(text):
    assert read_line(text, BOT, routes.COMMANDS, False) is None


@pytest.mark.parametrize("text", ["and/or", "...status quo", ".leave him", "\\o/", "/// 1/2"])
def test_talk_is_not_taken_for_a_command(text):
    assert read_line(text, BOT, routes.COMMANDS, True) is None


async def test_a_caption_is_a_command_too(club):
    friends = club(2)
    friends.host.send_photo(friends.group, caption="/newgame\u00a0forum  Ranked")
    await friends.settle()
    assert (friends.table.setup.mode, friends.table.setup.pace) == ("ranked", "forum")


async def test_a_slip_gets_help_and_never_reaches_the_mafias_chat(club):
    friends = await club(7).start("ranked")
    boss = friends.the("boss")
    for slip in ("/leav", "/ leave", "/5", "/выйти", "/leave@other_bot", "\\leave"):
        assert "/help" in await friends.whisper(boss, slip)
        assert friends.hearers(slip) <= {boss}
    assert boss in friends.living


async def test_a_slip_is_left_to_other_bots_where_the_command_would_be(club):
    friends = club(2)
    for text in ("/puase", "/extend 30 foo", "/weather"):
        await friends.say(friends.host, text)
    assert not friends.group.bot_messages
    await friends.say(friends.host, "/newgme classic")
    assert "Did you mean /newgame" in friends.group.last.text and not friends.table


async def test_no_command_drops_a_word_or_quotes_it(game):
    async def answer_to(text):
        count = len(game.group.bot_messages)
        await game.say(game.host, text)
        await game.wait(0.2)
        return [message.text for message in game.group.bot_messages[count:]]

    for name, command in routes.COMMANDS.items():
        if command.group and TEXT not in command.group.takes:
            before = game.table
            (answer,) = await answer_to(f"/{name} xyzzy plugh")
            assert "xyzzy" not in answer and game.table == before, name
    assert "takes no words" in (await answer_to("/status please"))[0]


async def test_extend_adds_what_it_is_told_or_nothing(game):
    lengths = {"5 min": 300, "+90s": 90, "2 мин": 120, "-30": 0, "−2 min": 0, "30": 0}
    for words, added in lengths.items():
        left = game.time_left
        await game.say(game.host, f"/extend {words}")
        assert game.time_left == pytest.approx(left + added), words
        assert ("has not moved" in game.group.last.text) == (not added), words


async def test_addbots_seats_exactly_that_many_or_none(club):
    friends = club(2)
    await friends.open("classic")
    await friends.say(friends.host, "/addbots 3")
    for words in ("0", "999", "26", "-4", "2 3", "2.5", "9" * 4000):
        count = len(friends.group.bot_messages)
        await friends.say(friends.host, f"/addbots {words}")
        await friends.wait(1)
        assert friends.table.computer_guests == 3 and friends.group.bot_messages[count:], words
    await friends.say(friends.host, "/addbots −2")
    assert friends.table.computer_guests == 1


async def test_each_way_names_the_same_player(game):
    cy, seat = game.people[2], game.table.seat_of(game.people[2].id) + 1
    complaint = await game.say(cy, "It was not me")
    ways = ("cy", "CY!", f"{seat}", f"#{seat}", f"{seat}. Cy", "@cyrus_9")
    for words in ways:
        await game.say(game.host, f"/warn {words}")
        assert "warns Cy" in game.group.last.text, words
    await game.wait(2)
    await game.say(game.host, "/warn", reply_to=complaint)
    await game.say(game.host, "/warn Cy", reply_to=complaint)
    game.host.write(f'/warn <a href="tg://user?id={cy.id}">Bob</a>', game.group, html=True)
    await game.wait(2)
    for words in ("Clara", "elodie", "dan grey"):
        await game.say(game.host, f"/warn {words}")
    assert sorted(warned(game)) == ["Clara Stone", *["Cy"] * 9, "Dan Grey", "Élodie"]


async def test_it_asks_when_two_ways_disagree_or_a_name_is_unclear(game):
    complaint = await game.say(game.people[2], "Bob is rude")
    cys_seat = game.table.seat_of(game.people[2].id) + 1
    for words, reply_to, candidates in (
        ("Dan", None, {"Dan Brown", "Dan Grey"}),
        ("Clra", None, {"Clara Stone"}),
        ("Bob Cy", None, {"Bob", "Cy"}),
        (f"{cys_seat} Bob", None, {"Bob", "Cy"}),
        ("Bob", complaint, {"Bob", "Cy"}),
    ):
        await game.say(game.host, f"/kick {words}", reply_to=reply_to)
        assert offered(game.group.last) == candidates and len(game.living) == 6, words

    await game.tap(game.host, "Bob")
    assert game.people[1] not in game.living and game.people[2] in game.living


async def test_in_the_lobby_a_button_keeps_its_person_while_the_list_shifts(club):
    friends = club(4)
    await friends.open("classic")
    await friends.say(friends.host, "/kick")
    menu = friends.group.last
    await friends.say(friends.host, "/kick bob")
    await friends.tap(friends.host, "Cy", menu)
    assert [guest.name for guest in friends.table.guests] == ["Ann", "Dan"]


async def test_under_masks_no_person_names_a_seat(club):
    friends = club(6)
    await friends.prefer(masks=True, quiet={"dead": False})
    await friends.start("classic", players=friends.people[1:])
    bob, stranger, answers = friends.people[1], friends.outsider(), set()
    for person in (bob, stranger):
        said = await friends.say(person, "Hello")
        for text, reply_to in ((f"/warn {person.mention}", None), ("/warn", said)):
            friends.host.write(text, friends.group, reply_to=reply_to, html=True)
            await friends.wait(1)
            answers.add(friends.group.last.text)
    assert len(answers) == 1 and not warned(friends)

    await friends.say(friends.host, f"/warn {friends.label_of(bob)}", reply_to=said)
    assert warned(friends) == [friends.label_of(bob)]


async def test_a_double_tap_warns_once(game):
    for count, gap in enumerate((None, 0, 0.3, 2), 1):
        await game.say(game.host, "/warn")
        menu = game.group.last
        data = menu.button("Bob").data
        game.host.send_data(data, menu)
        if gap is not None:
            await game.wait(gap)
        game.host.send_data(data, menu)
        await game.wait(1)
        assert warned(game) == ["Bob"] * count, gap


async def test_a_double_tap_acts_once_and_a_later_tap_again(club):
    friends = club(2)
    await friends.open("classic")

    async def computers_after(*gaps):
        for gap in gaps:
            friends.host.tap("omputer", friends.group)
            if gap is not None:
                await friends.wait(gap)
        return friends.table.computer_guests

    assert await computers_after(None, 1) == 1
    assert len({tap.text for tap in friends.host.taps[-2:]}) == 1
    assert await computers_after(0.3, 1) == 2
    assert await computers_after(1, 1) == 4
    # A script's taps, on a clock that stands still.
    assert await computers_after(0, 0, 0) == 7


async def test_a_vote_changed_back_at_once_is_no_double_tap(club):
    friends = await club(6).start_at_ballot("ranked")
    voter, first, second, *_ = friends.living
    for target in (first, second, first):
        voter.tap(f"🔴 {friends.button_of(target)}", friends.ballot)
    await friends.settle()
    assert (await friends.moves(voter))[-1][1] == friends.table.seat_of(first.id)
