"""The bot against the server's quirks: upgrades, mentions, comments and new kinds of message."""

from itertools import product

import pytest

from bot.playground.stand_in.groups import DELETE, PIN
from bot.table.state import Stage

ORDERS = list(product((0, 1, 2), (False, True)))


async def deliver_one_by_one(box):
    """As a webhook gets them: the bot has answered each before the next comes."""
    updates = box.telegram.updates
    waiting = updates.waiting()
    updates.clear()
    for update in waiting:
        updates.repeat(update)
        await box.advance(0.3)


async def with_a_dead_player(friends):
    await friends.start("ranked")
    ghost = friends.the("civilian")
    await friends.execute(ghost)
    return ghost


@pytest.mark.parametrize(("status_at", "new_chat_first"), ORDERS)
async def test_a_group_that_becomes_a_supergroup_is_not_greeted(
    box, club, status_at, new_chat_first
):
    group = club(2, kind="basic").group.migrate(status_at=status_at, new_chat_first=new_chat_first)

    await deliver_one_by_one(box)
    await box.advance(600)

    assert group.texts == []


async def test_a_group_is_greeted_once_with_or_without_a_service_message(box, club):
    announced, silent = club(2, bot="absent").group, club(2, bot="absent").group
    announced.add(box.telegram.bot)
    silent.promote(box.telegram.bot)
    await box.settle()
    assert len(announced.texts) == 1

    await box.advance(5)

    assert announced.texts == silent.texts


@pytest.mark.parametrize(
    ("status_at", "before", "rights"),
    [(0, "member", [DELETE]), (0, "admin", [PIN]), (2, "admin", [PIN])],
)
async def test_a_game_has_the_rights_of_the_supergroup(box, club, status_at, before, rights):
    friends = await club(5, kind="basic", bot=before).start("classic")

    friends.group = friends.group.migrate(status_at=status_at, bot_rights=rights)
    await deliver_one_by_one(box)
    await friends.settle()

    assert friends.table.rights.sees
    assert friends.table.rights.deletes == (DELETE in rights)


async def test_a_reminder_notifies_everybody_who_has_not_voted(box, club):
    friends = await club(9).start_at_ballot("classic")
    voter = friends.people[0]
    await friends.vote(voter, friends.people[1])

    await friends.wait(friends.time_left - 1)

    mentioned = box.telegram.notified_by(friends.group.find("your vote is missing"))
    in_private = friends.hearers("a vote to cast")
    assert sorted([*mentioned, *in_private], key=lambda person: person.id) == friends.people[1:]


async def test_a_command_among_a_posts_comments_is_answered_there(club):
    friends = club(2)
    ann, bob = friends.people
    post = ann.write_as_channel("News", friends.group, linked=True)

    comment = await friends.say(bob, "/help", reply_to=post)
    assert (friends.group.last.reply_to, friends.group.last.thread) == (comment, post)
    await friends.say(ann, "/rules", reply_to=comment)
    assert friends.group.last.thread is post

    await friends.say(ann, "/newgame classic", reply_to=post)
    assert friends.group.find(button="Join").thread is None
    assert friends.group.find("main chat").thread is post

    said = len(friends.group.texts)
    bob.write("/roles", reply_to=post).delete()
    await friends.settle()
    assert len(friends.group.texts) > said


async def test_every_kind_of_message_from_the_dead_is_deleted(club):
    friends = club(6)
    ghost, group = await with_a_dead_player(friends), friends.group

    def write_in_every_way(person):
        return [
            person.send_checklist("It was Bob", group),
            person.send_rich_message("It was Bob", group),
            person.send_unknown(group),
            person.send_unknown(group, fields={"dice": {"emoji": "🎲", "value": 2}}),
            person.send_photo(group, caption="It was Bob"),
        ]

    his, hers = write_in_every_way(ghost), write_in_every_way(friends.living[0])
    await friends.settle()

    assert all(message.deleted for message in his)
    assert not any(message.deleted for message in hers)


async def test_posts_in_a_channels_name_go_while_anybody_is_kept_quiet(club):
    friends = await club(6).start("ranked")
    group, ghost = friends.group, friends.the("civilian")
    early = ghost.write_as_channel("Good luck", group)
    await friends.execute(ghost)

    late = [ghost.write_as_channel(text, group) for text in ("It was Bob", "/help It was Bob")]
    own = friends.host.write_as_channel("News", group, linked=True)
    await friends.settle()

    assert [each.deleted for each in (early, *late, own)] == [False, True, True, False]


@pytest.mark.parametrize(("kind", "is_said"), [("supergroup", True), ("forum", False)])
async def test_the_deal_says_when_a_forum_game_cannot_keep_the_dead_quiet(club, kind, is_said):
    friends = await club(5, kind=kind).start("classic forum")

    assert friends.table.stage == Stage.BALLOT
    assert (friends.group in friends.hearers("no topic of its own")) == is_said
