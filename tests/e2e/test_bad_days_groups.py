"""What Telegram and a group's admins can do to a game."""

import pytest

from bot.playground.sandbox import Sandbox
from bot.playground.stand_in.faults import Trouble
from bot.playground.stand_in.groups import Member
from bot.table.setup import DAY, HOUR
from bot.table.state import Stage
from tests.e2e.kit import NAMES, GameDriver


async def test_a_rush_of_joins_is_merged_and_a_429_holds_only_its_own_chat(database_url):
    async with Sandbox.open(database_url, limited=True) as box:
        friends, others = GameDriver(box, NAMES[:6]), GameDriver(box, NAMES[6:8], title="Others")
        for person in friends.people:
            person.write("/start")
        await friends.open("classic", [])
        await friends.wait(5)
        for person in friends.people:
            person.tap("Join", friends.group)
            await friends.wait(0.15)
        assert len(box.telegram.calls_to("editMessageText")) <= 1

        box.telegram.fail(Trouble.FLOOD, "sendMessage", chat=friends.group, retry_after=20)
        await friends.say(friends.host, "/startgame")
        await friends.wait(2)
        await others.say(others.host, "/newgame classic")
        assert others.group.find(button="Join") and not friends.hearers("Ready to vote")
        assert friends.hearers("Your role") == set(friends.people)

        await friends.wait(22)
        assert friends.group.find(button="Ready to vote") and not box.telegram.floods


async def test_a_deleted_account_holds_up_nothing(box, club):
    friends = club(6)
    party = await box.start_game(friends.group, friends.people, "ranked")
    await friends.settle()
    friends.the("sheriff").delete_account()

    assert (await box.play(party)).ending == "finished"


@pytest.mark.parametrize("is_told", [True, False])
@pytest.mark.parametrize("how", ["kick", "remove", "delete"])
async def test_a_game_whose_group_is_lost_is_stopped_and_frees_its_players(box, club, how, is_told):
    friends = await club(5).start("classic")

    friends.group.delete() if how == "delete" else getattr(friends.group, how)(box.telegram.bot)
    if not is_told:
        box.telegram.updates.clear()
    await friends.wait(0 if is_told else 230)

    assert (friends.table.ending, friends.table.game.winner) == ("stopped", None)
    assert friends.hearers("I can no longer run the game") == set(friends.people)
    elsewhere = await GameDriver(box, (), people=friends.people).start("classic")
    assert len(elsewhere.living) == 5


@pytest.mark.parametrize("told_of_end", [True, False])
@pytest.mark.parametrize("told_of_start", [True, False])
async def test_a_muted_bot_pauses_the_game_until_it_may_write(
    box, club, told_of_start, told_of_end
):
    friends, bot = await club(5).start("classic"), box.telegram.bot

    def set_status(change, status, is_told):
        change(bot) if is_told else friends.group.members.update({bot.id: Member(bot, status)})

    set_status(friends.group.mute, "restricted", told_of_start)
    await friends.wait(600)
    assert (friends.phase, friends.table.status) == ("day 1", "paused")
    assert friends.hearers("I cannot write in Friends") == set(friends.people)

    set_status(friends.group.unmute, "member", told_of_end)
    await friends.wait(0 if told_of_end else 160)
    assert not friends.table.timetable.pause
    assert friends.group.find("The game goes on")


@pytest.mark.parametrize("told_of_end", [True, False])
async def test_a_forum_game_goes_on_after_a_mute_of_days(box, club, told_of_end):
    friends = await club(5).start("classic forum")
    friends.group.mute(box.telegram.bot)
    await friends.settle()
    for _ in range(7):
        box.clock.advance(DAY / 2)
        await friends.settle()

    friends.group.unmute(box.telegram.bot)
    if not told_of_end:
        box.telegram.updates.clear()
    await friends.wait(0 if told_of_end else 600)

    assert (friends.phase, friends.table.status) == ("day 1", "running")
    assert sum(m.text.count("I cannot write in") for m in friends.group.bot_messages) <= 1


@pytest.mark.parametrize("paused_by_host", [False, True])
async def test_a_game_is_not_resumed_into_a_group_that_cannot_see_it(box, club, paused_by_host):
    friends = await club(5).start("classic")
    if paused_by_host:
        await friends.say(friends.host, "/pause")
    friends.group.mute(box.telegram.bot)
    await friends.say(friends.host, "/status")

    await friends.say(friends.host, "/resume")

    assert friends.table.timetable.pause.cause == "muted"


async def test_a_bot_stripped_of_its_rights_plays_the_game_to_its_end(box, club):
    friends = club(5)
    party = await box.start_game(friends.group, friends.people, "classic")
    await box.play(party, until=lambda table: table.stage == Stage.BALLOT)

    friends.group.demote(box.telegram.bot)

    assert (await box.play(party)).ending == "finished"


@pytest.mark.parametrize("first_news", ["old chat", "new chat", "failed send"])
async def test_settings_and_the_game_follow_a_group_to_its_new_id_once(box, club, first_news):
    friends = club(5, kind="basic")
    await friends.prefer(absence="off")
    await friends.start_at_ballot("classic")
    ann, bob, cy = friends.people[:3]
    await friends.vote(ann, bob)
    if first_news == "failed send":
        cy.write("/status", friends.group)
        await box.app.poll()
        cy.write("/newgame classic", friends.group)

    friends.group = friends.group.migrate(new_chat_first=first_news == "new chat")
    if first_news == "failed send":
        await box.app.send_ready()
    await friends.settle()

    assert sum("whom does the town execute" in text for text in friends.group.texts) == 1
    assert sum("The game has moved" in text for text in friends.group.texts) == 1
    await friends.vote(cy, bob)
    assert "Bob · 2" in friends.ballot.text
    assert (await friends.preferences()).absence == "off"


async def test_a_deleted_lobby_or_ballot_comes_back_at_its_next_change(club):
    friends = club(5)
    await friends.open("classic")
    friends.group.find(button="Join").delete()
    await friends.say(friends.people[-1], "/leave")
    await friends.join(friends.people[-1])
    await friends.say(friends.host, "/startgame")
    await friends.skip_to(Stage.BALLOT)
    ann, bob = friends.people[:2]

    ann.tap(friends.button_of(bob), friends.ballot)
    friends.ballot.delete()
    await friends.settle()

    assert "Bob · 1: Ann" in friends.ballot.text and friends.group.pinned is friends.ballot


@pytest.mark.parametrize(("pace", "within"), [("live", 33), ("forum", HOUR)])
async def test_a_deleted_lobby_or_ballot_comes_back_though_nothing_changes(club, pace, within):
    friends = club(5)
    await friends.open(f"classic {pace}")
    await friends.wait(within)
    lobby = friends.group.find(button="Join")
    assert len(friends.group.bot_messages) == 1

    lobby.delete()
    await friends.wait(within)
    assert friends.group.find(button="Join")

    await friends.say(friends.host, "/startgame")
    await friends.skip_to(Stage.BALLOT)
    friends.ballot.delete()
    await friends.wait(within)
    assert (await friends.vote(*friends.people[:2])).startswith("Counted")


async def test_a_closed_topic_pauses_its_game_until_it_is_reopened(club):
    friends = await club(5, kind="forum").start("classic")

    friends.group.close_topic(friends.topic)
    await friends.wait(HOUR)
    assert friends.table.status == "paused"

    friends.group.reopen_topic(friends.topic)
    await friends.wait(55)
    assert friends.ballot.topic == friends.topic
    assert (await friends.vote(*friends.people[:2])).startswith("Counted")


@pytest.mark.parametrize("was_closed", [False, True])
async def test_the_game_of_a_deleted_topic_goes_on_in_general(club, was_closed):
    friends = await club(5, kind="forum").start("classic")
    if was_closed:
        friends.group.close_topic(friends.topic)
    await friends.skip_to(Stage.BALLOT)

    friends.group.delete_topic(friends.topic)
    friends.topic = None
    await friends.wait(33)

    assert friends.ballot.topic is None
    assert (await friends.vote(*friends.people[:2])).startswith("Counted")


async def test_the_game_of_a_deleted_topic_is_stopped_if_general_has_its_own(box, club):
    friends = await club(5, kind="forum").start_at_ballot("classic")
    friends.host.write("/newgame ranked", friends.group)

    friends.group.delete_topic(friends.topic)
    await friends.wait(33)

    assert friends.table.ending == "stopped" and friends.group.find("The game is stopped")
    assert (await box.table(friends.group)).stage == Stage.LOBBY


async def test_an_anonymous_admin_is_an_admin_a_channel_is_not_and_neither_sits(club):
    friends = club(5)
    group, owner = friends.group, friends.host
    owner.write_as_channel("/newgame classic", group)
    owner.write_as_channel("/newgame classic", group, linked=True)
    await friends.settle()
    assert friends.table is None

    owner.write_anonymously("/newgame classic", group)
    await friends.settle()
    await friends.join(*friends.people)
    for command in ("/startgame", "/stopgame", "/leave", "/nextgame"):
        owner.write_as_channel(command, group)
    owner.write_anonymously("/leave", group)
    await friends.settle()
    assert (friends.table.stage, friends.table.head_count) == (Stage.LOBBY, 5)

    owner.write_anonymously("/startgame", group)
    await friends.settle()
    assert set(friends.living) == set(friends.people)


async def test_an_admins_rights_are_checked_at_each_tap(box, club):
    friends = club(5)
    admin = friends.outsider()
    friends.group.promote(admin)
    await friends.open("classic")
    await friends.say(admin, "/settings")
    menu = friends.group.last
    await friends.say(admin, "/stopgame")
    before = friends.table

    friends.group.demote(admin)

    assert menu.buttons
    for button in menu.buttons:
        assert "Only the group's admins" in await friends.tap(admin, button, menu)
    assert "Only the host" in await friends.tap(admin, "Stop the game")
    assert friends.table == before


async def test_an_edited_message_is_no_command(club):
    friends = club(5)
    await friends.open("classic")
    deadline = friends.table.timetable.deadline
    messages = [await friends.say(friends.host, text) for text in ("/extend", "Hello")]

    friends.host.edit(messages[0], "/extend please")
    friends.host.edit(messages[1], "/startgame")
    await friends.settle()

    assert "edited_message" in friends.telegram.updates.history[-1].json
    assert (friends.table.stage, friends.table.timetable.deadline) == (Stage.LOBBY, deadline + 60)


async def test_a_days_backlog_keeps_its_facts_and_gets_no_flood_of_replies(box, club):
    friends, others = await club(7).start("classic forum"), club(2, title="Others")
    leaver, talker = friends.people[1:3]
    await box.stop()
    for _ in range(120):
        talker.write("Is the bot there?", friends.group)
        friends.host.write("/pause", friends.group)
        others.host.write("/newgame classic", others.group)
        box.clock.advance(600)
    leaver.leave(friends.group)
    box.clock.advance(HOUR)
    seen = len(friends.group.texts)
    others.host.write("/newgame ranked", others.group)

    await box.start()
    await friends.settle()

    assert len(others.group.texts) == 1 and "Ranked" in others.group.last.text
    assert friends.table.status == "running" and len(friends.group.texts) - seen <= 3
    assert leaver not in friends.living
    assert friends.table.game.players[friends.table.seat_of(talker.id)].spoke
