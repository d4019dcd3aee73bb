"""The stand-in's files, copies, reactions, profile, topics and slow calls."""

import asyncio

import pytest
from telegram import ChatAdministratorRights, MessageEntity
from telegram.error import BadRequest, Forbidden, RetryAfter

from bot.playground.stand_in.groups import MANAGE_TOPICS
from bot.playground.stand_in.limits import FloodControl, Limits


async def latest(bot):
    return (await bot.get_updates())[-1].message


async def test_a_persons_file_can_be_downloaded_unless_it_is_too_big(bot, ann):
    ann.send_document("theme.toml", b"title = 'Noir'", caption="/setup")
    message = await latest(bot)

    assert (message.document.file_name, message.caption) == ("theme.toml", "/setup")
    assert await (await message.document.get_file()).download_as_bytearray() == b"title = 'Noir'"
    ann.send_document("film.avi", bytes(20 * 2**20 + 1))
    with pytest.raises(BadRequest, match="too big"):
        await (await latest(bot)).document.get_file()


async def test_a_photo_is_sent_again_by_its_id_or_copied(bot, ann, group):
    original = ann.send_photo(caption="<b>Dawn</b>", html=True)
    file_id = (await latest(bot)).photo[-1].file_id

    await bot.send_photo(group.id, file_id)
    await bot.copy_message(group.id, ann.id, original.id)

    again, copy = group.bot_messages
    assert again.photo == copy.photo == original.photo
    assert (again.text, copy.marked("bold")) == ("", ["Dawn"])
    with pytest.raises(BadRequest, match="type photo as document"):
        await bot.send_document(group.id, file_id)
    with pytest.raises(BadRequest, match="rong file identifier"):
        await bot.send_photo(group.id, "made up")


async def test_formatting_can_be_given_as_entities(bot, ann):
    await bot.send_message(ann.id, "🌙 Night", entities=[MessageEntity("bold", 3, 5)])
    assert ann.chat.last.marked("bold") == ["Night"]
    with pytest.raises(BadRequest, match="parse entities"):
        await bot.send_message(ann.id, "🌙 Night", entities=[MessageEntity("bold", 1, 5)])


async def test_people_mention_each_other_and_change_their_names(bot, ann, bob, group):
    ann.rename("Anna")
    ann.write(f"/kick {bob.mention}", group, html=True)

    message = await latest(bot)

    assert (message.from_user.first_name, message.text) == ("Anna", "/kick Bob")
    assert message.entities[1].user.id == bob.id


async def test_some_kinds_of_message_have_neither_text_nor_attachment(bot, ann, group):
    ann.send_checklist("Hang Bob", group)
    ann.send_rich_message("Hang Bob", group)
    ann.send_unknown(group)

    checklist, rich, unknown = (update.message for update in await bot.get_updates())

    assert checklist.checklist.title == "Hang Bob"
    assert "rich_message" in rich.to_dict()
    assert not any(each.text or each.effective_attachment for each in (checklist, rich, unknown))


async def test_only_the_first_five_mentions_notify(bot, telegram, group):
    people = [telegram.person(f"Guest {n}", username=f"guest{n}") for n in range(7)]
    text = " ".join(["@Guest0", *(person.mention for person in people[1:])])

    sent = await bot.send_message(group.id, text, "HTML")
    await bot.edit_message_text(people[6].mention, group.id, sent.id, parse_mode="HTML")

    assert telegram.notified_by(group.last) == people[:5]


async def test_only_a_quoting_reply_lands_among_the_comments(bot, ann, group):
    post = ann.write_as_channel("News", group, linked=True)
    comment = ann.write("/help", reply_to=post)

    await bot.send_message(group.id, "Lost", message_thread_id=post.id)
    await bot.send_message(group.id, "Found", reply_to_message_id=comment.id)

    assert [message.thread for message in group.bot_messages] == [None, post]
    assert (await bot.get_chat(group.id)).linked_chat_id == post.extra["sender_chat"]["id"]


async def test_a_pin_leaves_a_notice_and_can_be_undone_after_two_days(bot, clock, group):
    first, second = [await bot.send_message(group.id, text) for text in ("Day 1", "Day 2")]
    await first.pin()
    await (await latest(bot)).delete()
    await second.pin()
    clock.advance(48 * 3600)

    (notice,) = group.pin_notices
    with pytest.raises(BadRequest, match="can't be deleted"):
        await bot.delete_message(group.id, notice.id)
    await second.unpin()
    await second.edit_text("Over")
    assert group.pinned.text == "Day 1"


async def test_a_reaction_must_be_one_that_the_chat_allows(bot, ann, group):
    message = ann.write("I'm the Doctor", group)
    await bot.set_message_reaction(group.id, message.id, "✍")
    assert message.reaction == "✍"

    group.allowed_reactions = ["👍"]
    with pytest.raises(BadRequest, match="Reaction_invalid"):
        await bot.set_message_reaction(group.id, message.id, "👀")
    await bot.set_message_reaction(group.id, message.id)
    assert message.reaction is None


async def test_the_profile_is_kept_by_language(bot):
    rights = ChatAdministratorRights.no_rights().to_dict() | {"can_pin_messages": True}
    await bot.set_my_description("Мафия", "ru")
    await bot.set_my_short_description("Mafia")
    await bot.set_my_default_administrator_rights(ChatAdministratorRights(**rights))

    assert (await bot.get_my_description("ru")).description == "Мафия"
    assert (await bot.get_my_description()).description == ""
    assert (await bot.get_my_short_description()).short_description == "Mafia"
    assert (await bot.get_my_default_administrator_rights()).can_pin_messages
    assert not (await bot.get_my_default_administrator_rights(True)).can_pin_messages
    with pytest.raises(BadRequest):
        await bot.set_my_short_description("x" * 121)


async def test_the_bot_lists_admins_sees_a_ban_and_leaves(bot, telegram, ann, bob, group):
    admins = await bot.get_chat_administrators(group.id)
    assert {admin.user.id for admin in admins} == {ann.id, telegram.bot.id}
    group.ban(bob)
    assert (await bot.get_chat_member(group.id, bob.id)).status == "kicked"
    with pytest.raises(ValueError, match="banned"):
        bob.join(group)

    await bot.leave_chat(group.id)

    with pytest.raises(Forbidden, match="not a member"):
        await bot.send_message(group.id, "Day 1")


async def test_creating_a_topic_takes_a_right(bot, telegram, ann):
    forum = telegram.group("Forum", [ann], kind="forum")
    with pytest.raises(BadRequest, match="ot enough rights"):
        await bot.create_forum_topic(forum.id, "Ballot")
    forum.promote(telegram.bot, [MANAGE_TOPICS])

    topic = (await bot.create_forum_topic(forum.id, "Ballot")).message_thread_id
    await bot.close_forum_topic(forum.id, topic)

    assert (forum.topics, forum.open_topics) == ({topic: "Ballot"}, {topic: False})


async def test_paying_lifts_the_overall_limit_but_not_a_chats(bot, telegram, ann):
    telegram.flood = FloodControl(Limits(messages_per_second=1))
    for _ in range(3):
        await bot.send_message(ann.id, "Paid", allow_paid_broadcast=True)

    assert telegram.flood.paid_messages == 2
    with pytest.raises(RetryAfter):
        await bot.send_message(ann.id, "The fourth", allow_paid_broadcast=True)
    with pytest.raises(RetryAfter):
        await bot.send_message(telegram.person("Cy").id, "Unpaid")


async def test_the_server_sits_out_a_short_flood_wait_but_not_a_long_one(
    bot, telegram, clock, group
):
    telegram.flood, telegram.sits_out_floods = FloodControl(Limits()), True
    start = clock.now()
    for _ in range(20):
        await bot.send_message(group.id, "In time")

    assert clock.now() - start == 17
    with pytest.raises(RetryAfter):
        await bot.send_message(group.id, "The 21st")


async def test_a_slow_or_held_call_succeeds_in_the_end(bot, telegram, clock, ann):
    start = clock.now()
    telegram.delay(8)
    await bot.send_message(ann.id, "Slow")
    fault = telegram.delay(None)
    held = asyncio.create_task(bot.send_message(ann.id, "Held"))
    while not fault.hits:  # noqa: ASYNC110
        await asyncio.sleep(0)
    await bot.send_message(ann.id, "Quick")
    fault.lift()
    await held

    assert (ann.chat.texts, clock.now() - start) == (["Slow", "Quick", "Held"], 8)
