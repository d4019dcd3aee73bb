"""The stand-in's groups: privacy mode, members, migration and topics."""

import pytest
from telegram.error import BadRequest, ChatMigrated, Forbidden


async def heard(bot):
    return [update.message.text for update in await bot.get_updates() if update.message]


async def test_privacy_mode_hides_all_but_commands_and_replies(bot, telegram, ann):
    group = telegram.group("Friends", [ann], bot="member")
    await bot.send_message(group.id, "Day 1")
    for text in ("chatter", "/status", "/status@other_bot", "see /status"):
        ann.write(text, group)
    ann.write("a reply", reply_to=group.last)
    group.another_bot_posts()
    ann.write("/vote", group)
    ann.write("/vote@Mafia_Bot", group)

    assert await heard(bot) == ["/status", "a reply", "/vote@Mafia_Bot"]


async def test_a_reply_carries_the_message_with_its_entities(bot, ann, bob, group):
    await bot.send_message(group.id, f'<a href="tg://user?id={bob.id}">Bob</a> votes', "HTML")
    ann.write("/warn", reply_to=group.last)

    (update,) = await bot.get_updates()

    assert update.message.reply_to_message.entities[0].user.id == bob.id
    assert update.message.message_thread_id == group.last.id
    assert not update.message.is_topic_message


async def test_anonymous_admins_and_channels_come_under_borrowed_accounts(bot, ann, bob, group):
    ann.write_anonymously("/startgame", group)
    bob.write_as_channel("/startgame", group)

    admin, channel = (update.message for update in await bot.get_updates())

    assert (admin.from_user.id, admin.sender_chat.id) == (1087968824, group.id)
    assert (channel.from_user.id, channel.sender_chat.type) == (136817688, "channel")


@pytest.mark.parametrize(
    ("mishap", "status", "error", "words"),
    [
        ("kick", "kicked", Forbidden, "kicked from the supergroup chat"),
        ("remove", "left", Forbidden, "not a member of the supergroup chat"),
        ("mute", "restricted", BadRequest, "ot enough rights to send text messages"),
    ],
)
async def test_a_bot_that_is_put_out_or_muted_is_told_and_cannot_write(
    bot, telegram, group, mishap, status, error, words
):
    getattr(group, mishap)(telegram.bot)

    assert (await bot.get_updates())[-1].my_chat_member.new_chat_member.status == status
    with pytest.raises(error, match=words):
        await bot.send_message(group.id, "Day 1")


async def test_members_changes_come_only_on_request(bot, bob, group):
    group.promote(bob)
    assert not await bot.get_updates(allowed_updates=["chat_member"])
    assert (await bot.get_chat_member(group.id, bob.id)).status == "administrator"

    bob.leave(group)

    (update,) = await bot.get_updates()
    assert update.chat_member.new_chat_member.status == "left"


@pytest.mark.parametrize("new_chat_first", [False, True])
async def test_a_group_becomes_a_supergroup(bot, telegram, ann, new_chat_first):
    old = telegram.group("Friends", [ann], kind="basic")

    new = old.migrate(new_chat_first=new_chat_first)

    added, *notices = await bot.get_updates()
    assert added.my_chat_member.chat.id == new.id
    assert added.my_chat_member.old_chat_member.status == "left"
    notices = [update.message for update in notices]
    farewell, greeting = reversed(notices) if new_chat_first else notices
    assert (farewell.migrate_to_chat_id, greeting.migrate_from_chat_id) == (new.id, old.id)
    with pytest.raises(ChatMigrated) as moved:
        await bot.send_message(old.id, "Day 1")
    assert moved.value.new_chat_id == new.id


async def test_topics_close_and_vanish(bot, telegram, ann):
    forum = telegram.group("Forum", [ann], kind="forum")
    topic = forum.create_topic("Mafia")
    sent = await bot.send_message(forum.id, "Day 1", message_thread_id=topic)
    assert sent.is_topic_message
    assert sent.reply_to_message.forum_topic_created.name == "Mafia"

    forum.close_topic(topic)
    with pytest.raises(BadRequest, match="Topic_closed"):
        await bot.send_message(forum.id, "Night 1", message_thread_id=topic)
    forum.delete_topic(topic)
    with pytest.raises(BadRequest, match="thread not found"):
        await bot.send_message(forum.id, "Night 1", message_thread_id=topic)
    assert forum.messages == []


async def test_a_link_adds_the_bot_with_the_rights_it_asks_for(bot, telegram, ann):
    group = telegram.group("Friends", [ann], bot="absent")

    ann.open_link("https://t.me/mafia_bot?startgroup=hi&admin=pin_messages", group=group)

    member = await bot.get_chat_member(group.id, telegram.bot.id)
    assert (member.can_pin_messages, member.can_delete_messages) == (True, False)
    assert (await heard(bot))[-1] == "/start@mafia_bot hi"
