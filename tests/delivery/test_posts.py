"""Messages that are sent once: their order, splitting, merging and files."""

import asyncio
import threading
from functools import partial

from bot.messages import Content, Deletion, Document, Edit, Picture, Priority
from bot.storage import outbox, schema
from tests.delivery.kit import KEYBOARD, line, paint, post, to


async def test_a_post_arrives_with_all_that_it_asks_for(harness):
    forum = harness.new_group(kind="forum")
    topic = forum.create_topic("Mafia")
    await harness.send(post(forum, "<b>Dawn</b>", topic=topic, keyboard=KEYBOARD, protected=True))
    message = forum.last
    assert (message.marked("bold"), message.topic) == (["Dawn"], topic)
    assert message.keyboard == KEYBOARD and message.protected
    assert harness.telegram.calls[-1].parameters["link_preview_options"] == '{"is_disabled": true}'
    assert await harness.count(schema.outbox) == 0
    assert await harness.sender.next_wakeup() is None


async def test_a_private_chat_keeps_its_order_whatever_the_priorities(harness):
    await harness.send(*(post(harness.ann, p.name, priority=p) for p in reversed(Priority)))
    assert harness.ann.chat.texts == [priority.name for priority in reversed(Priority)]


async def test_a_line_that_is_written_with_a_prompt_passes_no_earlier_line(harness):
    reply = partial(post, priority=Priority.REPLY)
    ann = harness.ann
    await harness.queue(reply(ann, "Desk"), line(ann, "first"), reply(ann, "Help"))
    await harness.wait(0.1)
    await harness.send(line(ann, "second"), post(ann, "Dawn", priority=Priority.PROMPT))
    assert ann.chat.texts == ["Desk", "Dawn", "first\nsecond", "Help"]


async def test_a_long_post_is_split_and_its_keyboard_comes_last_even_across_a_restart(harness):
    lines = [f"Line {number} " + "x" * 90 for number in range(100)]
    await harness.queue(post(harness.ann, "<i>" + "\n".join(lines) + "</i>", keyboard=KEYBOARD))
    await harness.wait(0.5)
    harness.clock.advance(1)
    harness.restart()
    await harness.send(post(harness.ann, "Next"))
    *parts, after = harness.ann.chat.bot_messages
    assert "\n".join(part.marked("italic")[0] for part in parts) == "\n".join(lines)
    assert [part.keyboard for part in parts] == [(), (), KEYBOARD]
    assert after.text == "Next"


async def test_neighbouring_lines_of_one_game_share_a_message(harness):
    ann = harness.ann
    await harness.send(
        *(line(ann, "a"), line(ann, "b"), line(ann, "c", game="other"), post(ann, "Dawn")),
        *(line(ann, "d"), line(ann, "e", protected=True)),
    )
    assert ann.chat.texts == ["a\nb", "c", "Dawn", "d", "e"]


async def test_lines_share_a_message_only_as_far_as_they_fit(harness):
    await harness.send(*(line(harness.ann, "<b>Bob</b>: hi") for _ in range(150)))
    assert [len(each.marked("bold")) for each in harness.ann.chat.bot_messages] == [100, 50]


async def test_only_the_newest_edit_of_a_tapped_message_is_sent_and_only_once(harness):
    await harness.send(post(harness.ann, "Page 1"))
    message = harness.ann.chat.last
    pages = [Edit(to=to(harness.ann), message=message.id, content=Content(n)) for n in "233"]
    await harness.queue(*pages[:2])
    await harness.wait(2)
    await harness.send(pages[2])
    assert message.text == "3"
    assert harness.methods() == ["sendMessage", "editMessageText"]


async def test_deletions_are_batched_and_spend_no_allowance(harness):
    group = harness.group
    chatter = [harness.bob.write("Boo", group) for _ in range(150)]
    deletions = [Deletion(to=to(group), message=each.id) for each in chatter]
    await harness.queue(post(group, "Hush"), *deletions)
    await harness.sender.send_ready()
    assert [each.text for each in group.messages] == ["Hush"]
    assert harness.methods() == ["sendMessage", "deleteMessages", "deleteMessages"]


async def test_files_are_sent_and_a_picture_that_cannot_be_drawn_is_dropped(harness):
    address = to(harness.ann)
    await harness.send(
        Picture(to=address, sketch="no width"),
        Picture(to=address, sketch="20"),
        Document(to=address, filename="game.json", text="{}", caption="x" * 2000),
    )
    picture, record = harness.ann.chat.bot_messages
    assert picture.photo.picture_size() == (20, 10)
    assert (record.document.filename, len(record.text)) == ("game.json", 1024)


async def test_drawing_a_picture_holds_up_no_other_chat(harness):
    bob_served = threading.Event()

    def paint_until_bob_served(sketch):
        assert bob_served.wait(timeout=10)
        return paint(sketch)

    harness.restart(paint_until_bob_served)
    await harness.queue(Picture(to=to(harness.ann), sketch="20"), post(harness.bob, "Act"))
    sending = asyncio.create_task(harness.sender.send_ready())
    while not (harness.bob.chat.texts or sending.done()):  # noqa: ASYNC110
        await asyncio.sleep(0)
    bob_served.set()
    await sending

    assert harness.ann.chat.last.photo


async def test_the_clock_is_let_go_after_the_last_prompt(harness):
    prompts = [post(who, "Act", game="g", holds_clock=True) for who in (harness.ann, harness.bob)]
    await harness.queue(post(harness.bob, "Dusk"), *prompts)
    await harness.wait(0.5)
    assert harness.reports == []
    await harness.wait(1)
    assert harness.reports == [("prompts_delivered", "g")]


async def test_a_replaced_player_gets_nothing_more_and_holds_no_clock(harness):
    ann = harness.ann
    await harness.queue(post(ann, "Role", game="g"), post(ann, "Act", game="g", holds_clock=True))
    await harness.queue(post(ann, "Another game", game="h"))
    await harness.wait(0.5)
    await harness.change(outbox.forget_recipient, "g", ann.id)
    await harness.wait(60)
    assert ann.chat.texts == ["Role", "Another game"]
    assert harness.reports == [("prompts_delivered", "g")]
