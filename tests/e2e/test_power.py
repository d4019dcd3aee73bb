"""Nobody takes a game, or the bot, from the others."""

import pytest

from bot.playground.sandbox import Sandbox
from bot.playground.stand_in.groups import Member
from bot.storage import games
from bot.table import pauses
from bot.table.setup import HOUR, MINUTE
from bot.table.state import Stage
from engine.state import Departure
from tests.e2e.kit import NAMES, GameDriver


@pytest.fixture
async def seated(club):
    """Ann hosts, owns the group and plays."""
    return await club(5).start("classic")


@pytest.fixture
def guest_hosted(club):
    """Bob is the host and no admin. Ann owns the group, and does not play."""
    friends = club(7)
    friends.owner, *friends.people = friends.people
    friends.host = friends.people[0]
    return friends


async def open_in_new_topic(friends, person):
    topic = friends.group.create_topic("Table")
    person.write("/newgame classic", friends.group, topic=topic)
    await friends.wait(1)
    return await friends.box.table(friends.group, topic)


async def test_a_person_and_a_group_each_have_a_share_of_the_open_games(database_url):
    limits = {"max_games_per_person": 2, "max_games_per_group": 3, "max_live_games": 1}
    async with Sandbox.open(database_url, **limits) as box:
        friends = GameDriver(box, NAMES[:3], kind="forum")
        ann, bob, cy = friends.people
        first = await open_in_new_topic(friends, ann)
        assert first and await open_in_new_topic(friends, ann)
        assert not await open_in_new_topic(friends, ann)
        assert "one person may (2)" in friends.group.last.text
        assert await open_in_new_topic(friends, bob)
        assert not await open_in_new_topic(friends, cy)
        assert "one group may (3)" in friends.group.last.text

        others = await GameDriver(box, NAMES[4:8]).start("classic")
        assert others.table.is_running
        await friends.whisper(cy, "/start")
        assert "as many games as" in await friends.tap(cy, "Join")

        ann.write("/stopgame", friends.group, topic=first.place.address.topic)
        await friends.settle()
        await friends.tap(ann, "Stop the game")
        await others.stop_game()
        assert await open_in_new_topic(friends, ann)


async def test_admins_choose_who_may_host(guest_hosted):
    friends = guest_hosted
    await friends.say(friends.owner, "/settings hosts admins")
    await friends.say(friends.host, "/newgame classic")
    assert "only admins open games" in friends.group.last.text and not friends.table

    await friends.say(friends.owner, "/newgame classic")
    await friends.join(*friends.people)
    await friends.say(friends.owner, "/leave")
    assert friends.table.host is None


@pytest.mark.parametrize(
    ("when", "how"),
    [
        *(("lobby", how) for how in ("leaves", "quits", "is kicked")),
        *(("game", how) for how in ("is banned", "quits", "blocks", "is kicked")),
    ],
)
async def test_a_host_who_is_gone_is_succeeded_and_has_no_powers(guest_hosted, how, when):
    friends, old = guest_hosted, guest_hosted.host
    await (friends.open if when == "lobby" else friends.start)("ranked")
    await friends.say(old, "/stopgame")
    question = friends.group.last

    {
        "leaves": lambda: old.leave(friends.group),
        "is banned": lambda: friends.group.ban(old),
        "quits": lambda: old.write("/leave"),
        "blocks": old.block,
        "is kicked": lambda: friends.owner.write("/kick Bob", friends.group),
    }[how]()
    await friends.settle()

    heir = friends.telegram.people[friends.table.host.id]
    assert heir is not old and heir in friends.hearers("You are now the host")
    assert "Only the host" in await friends.tap(old, "Stop the game", question)
    assert friends.table.stage != Stage.OVER
    await friends.say(heir, "/extend")
    assert friends.group.find("has added time")


async def test_a_ban_that_the_bot_did_not_hear_of_shows_at_the_next_tap(club):
    friends = club(6, bot="member")
    friends.host = friends.people[1]
    await friends.say(friends.host, f"/newgame@{friends.telegram.bot.username} classic")
    await friends.join(*friends.people[2:])
    friends.group.members[friends.host.id] = Member(friends.host, "kicked")

    assert "Only the host" in await friends.tap(friends.host, "Start now")
    assert friends.table.host.name == "Cy"


async def test_a_host_who_pauses_and_leaves_holds_nobody_up(guest_hosted):
    friends = await guest_hosted.start("classic", players=guest_hosted.people[1:])
    await friends.say(friends.host, "/pause")
    friends.host.leave(friends.group)
    await friends.settle()
    await friends.say(friends.telegram.people[friends.table.host.id], "/resume")
    assert friends.table.status == "running"


async def test_an_empty_lobby_goes_to_whoever_joins_next(guest_hosted):
    await guest_hosted.open("classic", players=[])
    guest_hosted.host.leave(guest_hosted.group)
    await guest_hosted.join(guest_hosted.people[2])
    assert guest_hosted.table.host.name == "Dan"


async def test_the_opener_may_give_up_his_seat_to_be_the_referee(guest_hosted):
    await guest_hosted.open("classic")
    await guest_hosted.say(guest_hosted.host, "/leave")
    await guest_hosted.tap(guest_hosted.host, "referee")
    assert guest_hosted.table.host.name == guest_hosted.table.referee.name == "Bob"


async def test_under_masks_a_seat_that_leaves_takes_no_host_with_it(guest_hosted):
    await guest_hosted.prefer(masks=True)
    friends = await guest_hosted.start("ranked")
    await friends.whisper(friends.host, "/leave")
    assert not friends.hearers("no longer hosts")


async def test_a_seated_host_needs_the_majority_to_stop(seated):
    await seated.say(seated.host, "/stopgame")
    await seated.tap(seated.host, "Stop the game")
    assert "3 must agree" in seated.group.last.text
    for person in seated.people[:2]:
        await seated.tap(person, "I agree")
    assert "not playing" in await seated.tap(seated.outsider(), "I agree")
    assert seated.table.is_running

    await seated.tap(seated.people[2], "I agree")
    assert seated.table.status == "stopped"


async def test_an_anonymous_admin_decides_only_by_showing_the_bot_that_he_has_no_seat(seated):
    neutral = seated.outsider()
    seated.group.promote(neutral)
    seated.host.write_anonymously("/kick Bob", seated.group)
    await seated.settle()
    await seated.tap(seated.host, "I agree")
    assert len(seated.living) == 5

    await seated.tap(neutral, "I agree")
    assert seated.people[1] in seated.hearers("You have been removed")


async def test_the_last_person_alive_cannot_stop_the_game_of_the_dead(club):
    friends = await club(2).start("classic", computers=8)
    bob = friends.people[1]
    table = friends.table
    victim = table.game.players[table.seat_of(bob.id)]
    victim.alive, victim.departure = False, Departure(table.game.phase, "killed")
    async with friends.box.app.database.transaction() as connection:
        await games.save(connection, [(table, games.encode(table))])
    await friends.say(friends.host, "/stopgame")
    await friends.tap(friends.host, "Stop the game")
    assert friends.table.is_running and "living or dead, 2 must" in friends.group.last.text
    await friends.tap(bob, "I agree")
    assert friends.table.status == "stopped"


async def test_alone_with_computers_a_host_asks_nobody(club):
    friends = await club(1).start("classic", computers=5)
    await friends.say(friends.host, "/pause")
    await friends.wait(HOUR)
    assert friends.table.status == "paused"
    await friends.say(friends.host, "/stopgame")
    await friends.tap(friends.host, "Stop the game")
    assert friends.table.status == "stopped"


async def test_a_seated_host_can_hold_a_game_up_only_for_minutes(seated):
    deadline = seated.table.timetable.deadline
    while seated.table.stage == Stage.TALK:
        await seated.say(seated.host, "/extend 2 min")
        await seated.say(seated.host, "/pause")
        await seated.wait(MINUTE)
        assert seated.box.clock.now() < deadline + 13 * MINUTE
    assert seated.table.status == "running"


async def test_the_players_who_agreed_to_a_pause_can_end_it(seated):
    await seated.pause()
    await seated.wait(HOUR)
    await seated.say(seated.people[1], "/resume")
    await seated.tap(seated.people[2], "I agree")
    await seated.say(seated.host, "/kick Bob")
    assert seated.table.status == "paused"
    await seated.tap(seated.people[3], "I agree")
    assert seated.table.status == "running"


async def test_a_pause_of_a_given_length_ends_by_itself(guest_hosted):
    friends = await guest_hosted.start("classic")
    await friends.say(friends.owner, "/pause 20 min")
    await friends.wait(19 * MINUTE)
    assert friends.table.status == "paused"
    await friends.wait(MINUTE + 1)
    assert friends.table.status == "running"


async def test_a_seated_host_cannot_unrate_the_game_with_a_computer(club):
    friends = await club(5).start("classic forum")
    await friends.whisper(friends.people[1], "/leave")
    await friends.tap(friends.host, "give it to a computer")
    assert not any(chair.computer for chair in friends.table.chairs)
    await friends.agree()
    assert any(chair.computer for chair in friends.table.chairs)


async def test_a_player_who_mutes_the_bot_until_the_game_lapses_has_left_it(club, monkeypatch):
    monkeypatch.setitem(pauses.LONGEST_PAUSE, "live", MINUTE)
    friends = await club(4).start("classic")
    friends.group.owner = friends.the("don")
    friends.group.mute(friends.telegram.bot)
    await friends.wait(MINUTE + 1)
    assert friends.table.game.winner == "town"


async def test_a_host_who_is_no_admin_cannot_keep_a_lobby_open_for_ever(guest_hosted):
    await guest_hosted.open("classic", players=[])
    await guest_hosted.say(guest_hosted.host, "/extend 2 hours")
    assert "at most 57 min" in guest_hosted.group.last.text
    await guest_hosted.say(guest_hosted.host, "/extend 57 min")
    await guest_hosted.wait(2 * MINUTE)
    await guest_hosted.say(guest_hosted.host, "/extend")
    assert "far enough away" in guest_hosted.group.last.text


async def test_whoever_is_kicked_from_the_lobby_is_told_and_stays_out(club):
    friends = club(6)
    await friends.open("classic forum")
    bob = friends.people[1]
    await friends.say(friends.host, "/kick Bob")
    assert "has removed you" in bob.chat.last.text
    assert "were removed" in await friends.tap(bob, "Join")

    await friends.say(friends.host, "/startgame")
    await friends.whisper(friends.people[2], "/leave")
    assert "were removed" in await friends.tap(bob, "Take the seat")


async def test_only_a_member_is_seated_and_a_failed_check_asks_him_to_try_again(club):
    friends = club(3)
    await friends.open("classic", players=[])
    _, bob, cy = friends.people
    friends.group.ban(bob)
    for outsider in (bob, friends.telegram.person("Zed")):
        assert "Only members" in await friends.tap(outsider, "Join")

    friends.telegram.fail(502, "getChatMember", times=4)
    assert "try again" in await friends.tap(cy, "Join")
    assert "try again" in await friends.whisper(cy, f"/start join_{friends.table.id}")
    assert not friends.table.guests
    await friends.tap(cy, "Join")
    assert friends.table.is_guest(cy.id)
