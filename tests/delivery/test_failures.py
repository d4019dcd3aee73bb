"""Each of Telegram's errors, and the database's, as the sender meets it."""

import pytest
from sqlalchemy import insert, update

from bot.messages import Button, Content, Deletion, Edit
from bot.playground.stand_in.faults import Trouble
from bot.storage import outbox, schema
from bot.storage.errors import StorageUnavailable
from tests.delivery.kit import panel, post, to
from tests.kit import disk_is_full


@pytest.mark.parametrize("trouble", Trouble)
async def test_a_passing_failure_loses_nothing_and_keeps_the_order(harness, trouble):
    harness.telegram.fail(trouble, times=3)
    await harness.send(post(harness.ann, "Role"), post(harness.ann, "Act"))
    assert harness.ann.chat.texts == ["Role", "Act"]


async def test_while_nothing_goes_through_nothing_is_given_up(harness):
    outage = harness.telegram.fail(Trouble.BAD_GATEWAY, times=None)
    await harness.queue(post(harness.ann, "Role"))
    await harness.wait(900)
    outage.lift()
    await harness.wait(30)
    assert harness.ann.chat.texts == ["Role"]


async def test_a_message_that_alone_keeps_failing_is_given_up(harness):
    harness.telegram.fail(
        Trouble.SERVER_ERROR, times=None, when=lambda c: c.parameters["text"] == "☠"
    )
    await harness.queue(
        post(harness.ann, "☠", game="g", holds_clock=True), post(harness.ann, "Next")
    )
    for _ in range(4):
        await harness.send(post(harness.bob, "Hi"))
    assert harness.ann.chat.texts == ["Next"]
    assert harness.reports == [("prompts_delivered", "g")]


async def test_an_edit_that_keeps_failing_holds_up_no_post(harness):
    await harness.send(panel(harness.group, "0"))
    harness.telegram.fail(Trouble.SERVER_ERROR, "editMessageText", times=None)
    await harness.send(panel(harness.group, "1"))
    await harness.queue(post(harness.group, "Verdict"))
    await harness.wait(1)
    assert harness.group.last.text == "Verdict"


@pytest.mark.parametrize("how", ["blocked", "deleted", "never started", "unknown"])
async def test_a_person_out_of_reach_is_reported_and_holds_no_clock(harness, how):
    cy = harness.telegram.person("Cy", started=how != "never started")
    if how == "blocked":
        cy.block()
    elif how == "deleted":
        cy.delete_account()
    elif how == "unknown":
        del harness.telegram.chats[cy.id]
    await harness.send(post(cy, "Role"), panel(cy, "Act", game="g", holds_clock=True))
    assert harness.reports == [("person_unreachable", cy.id), ("prompts_delivered", "g")]
    assert len(harness.telegram.calls) == 1
    assert await harness.count(schema.outbox) == 0


@pytest.mark.parametrize("how", ["kick", "remove", "delete"])
async def test_a_lost_group_is_reported_and_forgotten(harness, how):
    group = harness.group
    await harness.send(panel(group, "0"))
    group.delete() if how == "delete" else getattr(group, how)(harness.telegram.bot)
    await harness.send(post(group, "Dawn"), panel(group, "1"))
    assert harness.reports == [("group_gone", group.id)]
    assert await harness.count(schema.outbox) == await harness.count(schema.panels) == 0


async def test_a_muted_bot_keeps_its_messages_until_it_may_write(harness):
    group = harness.group
    await harness.send(panel(group, "0"))
    group.mute(harness.telegram.bot)
    await harness.send(post(group, "1"), panel(group, "edited"))
    harness.restart()
    await harness.send(post(group, "2"))
    assert harness.reports == [("group_muted", to(group))]
    group.unmute(harness.telegram.bot)
    await harness.wait(60)
    assert group.texts == ["edited", "1", "2"]
    assert harness.reports == [("group_muted", to(group)), ("group_back", to(group))]


async def test_parked_messages_can_be_tried_at_once_and_are_kept_for_a_day(harness):
    group = harness.group
    group.mute(harness.telegram.bot)
    await harness.send(post(group, "Stale"))
    harness.clock.advance(86000)
    await harness.send(post(group, "Fresh"))
    harness.clock.advance(400)
    group.unmute(harness.telegram.bot)
    await harness.change(outbox.retry_parked, group.id)
    await harness.sender.send_ready()
    assert group.texts == ["Fresh"]


async def test_a_closed_topic_holds_up_no_other(harness):
    forum = harness.new_group(kind="forum")
    closed, other = forum.create_topic("A"), forum.create_topic("B")
    forum.close_topic(closed)
    await harness.send(post(forum, "a", topic=closed), post(forum, "b", topic=other))
    assert forum.texts == ["b"]
    forum.reopen_topic(closed)
    await harness.wait(60)
    assert forum.texts == ["b", "a"]
    assert [name for name, _ in harness.reports] == ["group_muted", "group_back"]


async def test_the_messages_of_a_deleted_topic_go_to_general(harness):
    forum = harness.new_group(kind="forum")
    topic = forum.create_topic("Mafia")
    await harness.send(panel(forum, "0", topic=topic))
    forum.delete_topic(topic)
    await harness.send(post(forum, "Dawn", topic=topic), panel(forum, "1", topic=topic))
    assert [(each.text, each.topic) for each in forum.bot_messages] == [("Dawn", None), ("1", None)]
    assert harness.reports == [
        ("further_topic_gone", to(forum, topic)),
        ("topic_gone", to(forum, topic)),
    ]


async def test_messages_follow_a_group_that_becomes_a_supergroup_but_deletions_do_not(harness):
    old = harness.new_group(kind="basic")
    await harness.send(panel(old, "0"))
    new = old.migrate()
    innocent = harness.bob.write("Hello", new)
    await harness.send(
        post(old, "Dawn"), Deletion(to=to(old), message=innocent.id), panel(old, "1")
    )
    await harness.change(outbox.move_chat, old.id, new.id)
    await harness.send(panel(new, "2"))
    assert [each.text for each in new.messages] == ["Hello", "Dawn", "2"]
    assert harness.reports == [("group_migrated", old.id, new.id)]


async def test_a_refused_deletion_is_reported(harness):
    group = harness.new_group(bot="member")
    await harness.send(Deletion(to=to(group), message=harness.bob.write("Boo", group).id))
    assert harness.reports == [("deletion_refused", group.id)]
    assert await harness.count(schema.outbox) == 0


async def test_what_telegram_refuses_is_simplified_or_dropped(harness, caplog):
    ann = harness.ann
    await harness.send(
        post(ann, "<don>Ann &amp; Bob</b>"),
        post(ann, "Vote", keyboard=((Button("Bob", data="x" * 65),),)),
        post(ann, " "),
        Edit(to=to(ann), message=99, content=Content("Gone")),
        post(ann, "Last"),
    )
    assert ann.chat.texts == ["Ann & Bob", "Vote", "Last"]
    assert await harness.count(schema.outbox) == 0
    assert caplog.records and "don" not in caplog.text


async def test_a_row_that_cannot_be_read_holds_up_nothing(harness):
    await harness.queue(post(harness.ann, "Broken"))
    await harness.change(lambda c: c.execute(update(schema.outbox).values(payload="{")))
    await harness.send(post(harness.ann, "Next"))
    assert harness.ann.chat.texts == ["Next"]


async def test_a_fault_in_a_report_is_undone_and_stops_no_mail(harness):
    async def faulty(connection, game):
        await connection.execute(insert(schema.heartbeat).values(id=1, beat_at=0))
        await connection.exec_driver_sql("SELECT nothing FROM nowhere")

    harness.reports.prompts_delivered = faulty
    await harness.send(post(harness.ann, "1", game="g", holds_clock=True), post(harness.ann, "2"))
    assert harness.ann.chat.texts == ["1", "2"]
    assert await harness.count(schema.heartbeat) == 0


async def test_a_call_that_could_not_be_recorded_is_recorded_later_and_not_repeated(harness):
    harness.reports.prompts_delivered = disk_is_full
    with pytest.raises(StorageUnavailable):
        await harness.send(
            post(harness.ann, "1", game="g", holds_clock=True), post(harness.ann, "2")
        )
    del harness.reports.prompts_delivered
    await harness.wait(60)
    assert harness.ann.chat.texts == ["1", "2"]
    assert harness.reports == [("prompts_delivered", "g")]
