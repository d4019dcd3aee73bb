"""Messages that are sent once: their order, splitting, merging and files."""

import asyncio
import threading

from bot.messages import Content, Deletion, Document, Edit, Picture, Priority
from bot.storage import outbox, schema
from tests.delivery.kit import KEYBOARD, line, paint, post, to


async def test_a_post_arrives_with_all_that_it_asks_for(office):
    forum = office.new_group(kind="forum")
    topic = forum.create_topic("Mafia")
    await office.send(post(forum, "<b>Dawn</b>", topic=topic, keyboard=KEYBOARD, protected=True))
    message = forum.last
    assert (message.marked("bold"), message.topic) == (["Dawn"], topic)
    assert message.keyboard == KEYBOARD and message.protected
    assert office.telegram.calls[-1].parameters["link_preview_options"] == '{"is_disabled": true}'
    assert await office.count(schema.outbox) == 0
    assert await office.sender.next_wakeup() is None


async def test_a_private_chat_keeps_its_order_whatever_the_priorities(office):
    await office.send(*(post(office.ann, p.name, priority=p) for p in reversed(Priority)))
    assert office.ann.chat.texts == [priority.name for priority in reversed(Priority)]


async def test_a_long_post_is_split_and_its_keyboard_comes_last_even_across_a_restart(office):
    lines = [f"Line {number} " + "x" * 90 for number in range(100)]
    await office.queue(post(office.ann, "<i>" + "\n".join(lines) + "</i>", keyboard=KEYBOARD))
    await office.wait(0.5)
    office.clock.advance(1)
    office.restart()
    await office.send(post(office.ann, "Next"))
    *parts, after = office.ann.chat.bot_messages
    assert "\n".join(part.marked("italic")[0] for part in parts) == "\n".join(lines)
    assert [part.keyboard for part in parts] == [(), (), KEYBOARD]
    assert after.text == "Next"


async def test_neighbouring_lines_of_one_game_share_a_message(office):
    ann = office.ann
    await office.send(
        *(line(ann, "a"), line(ann, "b"), line(ann, "c", game="other"), post(ann, "Dawn")),
        *(line(ann, "d"), line(ann, "e", protected=True)),
    )
    assert ann.chat.texts == ["a\nb", "c", "Dawn", "d", "e"]


async def test_lines_share_a_message_only_as_far_as_they_fit(office):
    await office.send(*(line(office.ann, "<b>Bob</b>: hi") for _ in range(150)))
    assert [len(each.marked("bold")) for each in office.ann.chat.bot_messages] == [100, 50]


async def test_only_the_newest_edit_of_a_tapped_message_is_sent_and_only_once(office):
    await office.send(post(office.ann, "Page 1"))
    message = office.ann.chat.last
    pages = [Edit(to=to(office.ann), message=message.id, content=Content(n)) for n in "233"]
    await office.queue(*pages[:2])
    await office.wait(2)
    await office.send(pages[2])
    assert message.text == "3"
    assert office.methods() == ["sendMessage", "editMessageText"]


async def test_deletions_are_batched_and_spend_no_allowance(office):
    group = office.group
    chatter = [office.bob.write("Boo", group) for _ in range(150)]
    deletions = [Deletion(to=to(group), message=each.id) for each in chatter]
    await office.queue(post(group, "Hush"), *deletions)
    await office.sender.send_ready()
    assert [each.text for each in group.messages] == ["Hush"]
    assert office.methods() == ["sendMessage", "deleteMessages", "deleteMessages"]


async def test_files_are_sent_and_a_picture_that_cannot_be_drawn_is_dropped(office):
    address = to(office.ann)
    await office.send(
        Picture(to=address, sketch="no width"),
        Picture(to=address, sketch="20"),
        Document(to=address, filename="game.json", text="{}", caption="x" * 2000),
    )
    picture, record = office.ann.chat.bot_messages
    assert picture.photo.picture_size() == (20, 10)
    assert (record.document.filename, len(record.text)) == ("game.json", 1024)


async def test_drawing_a_picture_holds_up_no_other_chat(office):
    bob_has_mail = threading.Event()

    def paint_until_bob_has_mail(sketch):
        assert bob_has_mail.wait(timeout=10)
        return paint(sketch)

    office.restart(paint_until_bob_has_mail)
    await office.queue(Picture(to=to(office.ann), sketch="20"), post(office.bob, "Act"))
    sending = asyncio.create_task(office.sender.send_ready())
    while not (office.bob.chat.texts or sending.done()):  # noqa: ASYNC110
        await asyncio.sleep(0)
    bob_has_mail.set()
    await sending

    assert office.ann.chat.last.photo


async def test_the_clock_is_let_go_after_the_last_prompt(office):
    prompts = [post(who, "Act", game="g", holds_clock=True) for who in (office.ann, office.bob)]
    await office.queue(post(office.bob, "Dusk"), *prompts)
    await office.wait(0.5)
    assert office.reports == []
    await office.wait(1)
    assert office.reports == [("prompts_delivered", "g")]


async def test_a_replaced_player_gets_nothing_more_and_holds_no_clock(office):
    ann = office.ann
    await office.queue(post(ann, "Role", game="g"), post(ann, "Act", game="g", holds_clock=True))
    await office.queue(post(ann, "Another game", game="h"))
    await office.wait(0.5)
    await office.change(outbox.forget_recipient, "g", ann.id)
    await office.wait(60)
    assert ann.chat.texts == ["Role", "Another game"]
    assert office.reports == [("prompts_delivered", "g")]
