"""On PostgreSQL, a game takes back its messages while the sender records that they went."""

import asyncio
from dataclasses import replace

import pytest
from sqlalchemy import select, text

from bot.delivery.api_caller import Outcome
from bot.delivery.calls import CallKind, PlannedCall, Urgency
from bot.delivery.failures import Cause, Failure
from bot.delivery.outcome_recorder import OutcomeRecorder
from bot.messages import Address, Content, Panel
from bot.storage import outbox, outbox_rows
from bot.storage.outbox_rows import ShownPanel
from bot.storage.schema import panels

ANN = Address(7, topic=3)
MENU = Panel(to=ANN, key="menu", game="g", content=Content("Whom?"))
WAYS_TO_FORGET = {
    "menus": lambda connection: outbox.drop_private_menus(connection, "g"),
    "game": lambda connection: outbox.forget_game(connection, "g", 0),
    "recipient": lambda connection: outbox.forget_recipient(connection, "g", ANN.chat),
    "chat": lambda connection: outbox.forget_chat(connection, ANN.chat),
    "topic": lambda connection: outbox.leave_topic(connection, ANN, None),
    "upgrade": lambda connection: outbox.move_chat(connection, ANN.chat, 8),
}
SOMEBODY_WAITS_FOR_ME = text(
    "SELECT count(*) FROM pg_locks WHERE NOT granted"
    " AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
)


@pytest.fixture(autouse=True)
def only_on_postgresql(database):
    if database.file:
        pytest.skip("needs TEST_DATABASE_URL")


async def forget(database, way):
    async with database.transaction() as connection:
        await WAYS_TO_FORGET[way](connection)


@pytest.mark.parametrize("is_an_edit", [False, True])
@pytest.mark.parametrize("way", WAYS_TO_FORGET)
async def test_a_panel_is_forgotten_without_a_deadlock(database, way, is_an_edit):
    shown = [(ANN, ShownPanel(1, MENU))]
    async with database.transaction() as connection:
        await outbox.enqueue(connection, [MENU], 0)
        await outbox_rows.save_panels(connection, shown if is_an_edit else [])

    async with asyncio.TaskGroup() as tasks, database.transaction() as sender:
        boxes = await outbox_rows.read_chats(sender, [ANN.chat])
        await outbox_rows.remove(sender, boxes[ANN.chat].rows)
        forgetting = tasks.create_task(forget(database, way))
        while not await sender.scalar(SOMEBODY_WAITS_FOR_ME):
            assert not forgetting.done()
        await outbox_rows.save_panels(sender, shown)

    async with database.reading() as connection:
        assert (await connection.execute(select(panels))).all() == []


@pytest.mark.parametrize("failure", [None, Failure(Cause.REJECTED)])
@pytest.mark.parametrize("way", WAYS_TO_FORGET)
async def test_a_panel_is_closed_and_forgotten_at_once_without_a_deadlock(database, way, failure):
    shown, last = ShownPanel(1, MENU), replace(MENU, closing=True)
    async with database.transaction() as connection:
        await outbox.enqueue(connection, [last], 0)
        await outbox_rows.save_panels(connection, [(ANN, shown)])

    async with asyncio.TaskGroup() as tasks, database.transaction() as sender:
        box = (await outbox_rows.read_chats(sender, [ANN.chat]))[ANN.chat]
        call = PlannedCall(CallKind.EDIT, tuple(box.rows), last, Urgency.PROMPT, shown)
        recorder = OutcomeRecorder(sender, results=None, now=0)
        await recorder.record(Outcome(call, failure, message=1), box)
        forgetting = tasks.create_task(forget(database, way))
        while not (await sender.scalar(SOMEBODY_WAITS_FOR_ME) or forgetting.done()):
            pass
        await recorder.write()

    async with database.reading() as connection:
        assert (await connection.execute(select(panels))).all() == []
