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
async def test_a_passing_failure_loses_nothing_and_keeps_the_order(office, trouble):
    office.telegram.fail(trouble, times=3)
    await office.send(post(office.ann, "Role"), post(office.ann, "Act"))
    assert office.ann.chat.texts == ["Role", "Act"]


async def test_while_nothing_goes_through_nothing_is_given_up(office):
    outage = office.telegram.fail(Trouble.BAD_GATEWAY, times=None)
    await office.queue(post(office.ann, "Role"))
    await office.wait(900)
    outage.lift()
    await office.wait(30)
    assert office.ann.chat.texts == ["Role"]


async def test_a_message_that_alone_keeps_failing_is_given_up(office):
    office.telegram.fail(
        Trouble.SERVER_ERROR, times=None, when=lambda c: c.parameters["text"] == "☠"
    )
    await office.queue(post(office.ann, "☠", game="g", holds_clock=True), post(office.ann, "Next"))
    for _ in range(4):
        await office.send(post(office.bob, "Hi"))
    assert office.ann.chat.texts == ["Next"]
    assert office.reports == [("prompts_delivered", "g")]


async def test_an_edit_that_keeps_failing_holds_up_no_post(office):
    await office.send(panel(office.group, "0"))
    office.telegram.fail(Trouble.SERVER_ERROR, "editMessageText", times=None)
    await office.send(panel(office.group, "1"))
    await office.queue(post(office.group, "Verdict"))
    await office.wait(1)
    assert office.group.last.text == "Verdict"


@pytest.mark.parametrize("how", ["blocked", "deleted", "never started", "unknown"])
async def test_a_person_out_of_reach_is_reported_and_holds_no_clock(office, how):
    cy = office.telegram.person("Cy", started=how != "never started")
    if how == "blocked":
        cy.block()
    elif how == "deleted":
        cy.delete_account()
    elif how == "unknown":
        del office.telegram.chats[cy.id]
    await office.send(post(cy, "Role"), panel(cy, "Act", game="g", holds_clock=True))
    assert office.reports == [("person_unreachable", cy.id), ("prompts_delivered", "g")]
    assert len(office.telegram.calls) == 1
    assert await office.count(schema.outbox) == 0


@pytest.mark.parametrize("how", ["kick", "remove", "delete"])
async def test_a_lost_group_is_reported_and_forgotten(office, how):
    group = office.group
    await office.send(panel(group, "0"))
    group.delete() if how == "delete" else getattr(group, how)(office.telegram.bot)
    await office.send(post(group, "Dawn"), panel(group, "1"))
    assert office.reports == [("group_gone", group.id)]
    assert await office.count(schema.outbox) == await office.count(schema.panels) == 0


async def test_a_muted_bot_keeps_its_messages_until_it_may_write(office):
    group = office.group
    await office.send(panel(group, "0"))
    group.mute(office.telegram.bot)
    await office.send(post(group, "1"), panel(group, "edited"))
    office.restart()
    await office.send(post(group, "2"))
    assert office.reports == [("group_muted", to(group))]
    group.unmute(office.telegram.bot)
    await office.wait(60)
    assert group.texts == ["edited", "1", "2"]
    assert office.reports == [("group_muted", to(group)), ("group_back", to(group))]


async def test_parked_messages_can_be_tried_at_once_and_are_kept_for_a_day(office):
    group = office.group
    group.mute(office.telegram.bot)
    await office.send(post(group, "Stale"))
    office.clock.advance(86000)
    await office.send(post(group, "Fresh"))
    office.clock.advance(400)
    group.unmute(office.telegram.bot)
    await office.change(outbox.retry_parked, group.id)
    await office.sender.send_ready()
    assert group.texts == ["Fresh"]


async def test_a_closed_topic_holds_up_no_other(office):
    forum = office.new_group(kind="forum")
    closed, other = forum.create_topic("A"), forum.create_topic("B")
    forum.close_topic(closed)
    await office.send(post(forum, "a", topic=closed), post(forum, "b", topic=other))
    assert forum.texts == ["b"]
    forum.reopen_topic(closed)
    await office.wait(60)
    assert forum.texts == ["b", "a"]
    assert [name for name, _ in office.reports] == ["group_muted", "group_back"]


async def test_the_messages_of_a_deleted_topic_go_to_general(office):
    forum = office.new_group(kind="forum")
    topic = forum.create_topic("Mafia")
    await office.send(panel(forum, "0", topic=topic))
    forum.delete_topic(topic)
    await office.send(post(forum, "Dawn", topic=topic), panel(forum, "1", topic=topic))
    assert [(each.text, each.topic) for each in forum.bot_messages] == [("Dawn", None), ("1", None)]
    assert office.reports == [("topic_gone", to(forum, topic))]


async def test_messages_follow_a_group_that_becomes_a_supergroup_but_deletions_do_not(office):
    old = office.new_group(kind="basic")
    await office.send(panel(old, "0"))
    new = old.migrate()
    innocent = office.bob.write("Hello", new)
    await office.send(post(old, "Dawn"), Deletion(to=to(old), message=innocent.id), panel(old, "1"))
    await office.change(outbox.move_chat, old.id, new.id)
    await office.send(panel(new, "2"))
    assert [each.text for each in new.messages] == ["Hello", "Dawn", "2"]
    assert office.reports == [("group_migrated", old.id, new.id)]


async def test_a_refused_deletion_is_reported(office):
    group = office.new_group(bot="member")
    await office.send(Deletion(to=to(group), message=office.bob.write("Boo", group).id))
    assert office.reports == [("deletion_refused", group.id)]
    assert await office.count(schema.outbox) == 0


async def test_what_telegram_refuses_is_simplified_or_dropped(office, caplog):
    ann = office.ann
    await office.send(
        post(ann, "<don>Ann &amp; Bob</b>"),
        post(ann, "Vote", keyboard=((Button("Bob", data="x" * 65),),)),
        post(ann, " "),
        Edit(to=to(ann), message=99, content=Content("Gone")),
        post(ann, "Last"),
    )
    assert ann.chat.texts == ["Ann & Bob", "Vote", "Last"]
    assert await office.count(schema.outbox) == 0
    assert caplog.records and "don" not in caplog.text


async def test_a_row_that_cannot_be_read_holds_up_nothing(office):
    await office.queue(post(office.ann, "Broken"))
    await office.change(lambda c: c.execute(update(schema.outbox).values(payload="{")))
    await office.send(post(office.ann, "Next"))
    assert office.ann.chat.texts == ["Next"]


async def test_a_fault_in_a_report_is_undone_and_stops_no_mail(office):
    async def faulty(connection, game):
        await connection.execute(insert(schema.heartbeat).values(id=1, beat_at=0))
        await connection.exec_driver_sql("SELECT nothing FROM nowhere")

    office.reports.prompts_delivered = faulty
    await office.send(post(office.ann, "1", game="g", holds_clock=True), post(office.ann, "2"))
    assert office.ann.chat.texts == ["1", "2"]
    assert await office.count(schema.heartbeat) == 0


async def test_a_call_that_could_not_be_recorded_is_recorded_later_and_not_repeated(office):
    office.reports.prompts_delivered = disk_is_full
    with pytest.raises(StorageUnavailable):
        await office.send(post(office.ann, "1", game="g", holds_clock=True), post(office.ann, "2"))
    del office.reports.prompts_delivered
    await office.wait(60)
    assert office.ann.chat.texts == ["1", "2"]
    assert office.reports == [("prompts_delivered", "g")]
