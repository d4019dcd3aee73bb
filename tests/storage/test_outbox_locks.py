"""On PostgreSQL, a game takes back its messages while the sender records that they went."""

import asyncio

import pytest
from sqlalchemy import select, text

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


@pytest.mark.parametrize("is_an_edit", [False, True])
@pytest.mark.parametrize("way", WAYS_TO_FORGET)
async def test_a_panel_is_forgotten_without_a_deadlock(database, way, is_an_edit):
    if database.file:
        pytest.skip("needs TEST_DATABASE_URL")
    shown = [(ANN, ShownPanel(1, MENU))]
    async with database.transaction() as connection:
        await outbox.enqueue(connection, [MENU], 0)
        await outbox_rows.save_panels(connection, shown if is_an_edit else [])

    async def forget():
        async with database.transaction() as connection:
            await WAYS_TO_FORGET[way](connection)

    async with asyncio.TaskGroup() as tasks, database.transaction() as sender:
        boxes = await outbox_rows.read_chats(sender, [ANN.chat])
        await outbox_rows.remove(sender, boxes[ANN.chat].rows)
        forgetting = tasks.create_task(forget())
        while not await sender.scalar(SOMEBODY_WAITS_FOR_ME):
            assert not forgetting.done()
        await outbox_rows.save_panels(sender, shown)

    async with database.reading() as connection:
        assert (await connection.execute(select(panels))).all() == []
