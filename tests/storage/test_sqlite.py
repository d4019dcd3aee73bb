"""Results that are longer than what comes back with the statement."""

import pytest
from sqlalchemy import insert, select

from bot.storage.schema import updates


@pytest.mark.parametrize("count", [0, 499, 500, 501, 1700])
async def test_every_row_is_read_whether_at_once_or_as_a_stream(database, count):
    async with database.transaction() as connection:
        if rows := [{"id": number, "handled_at": 0} for number in range(count)]:
            await connection.execute(insert(updates), rows)

    ids = select(updates.c.id).order_by(updates.c.id)
    async with database.reading() as connection:
        assert list(await connection.scalars(ids)) == list(range(count))
        async with connection.stream_scalars(ids) as stream:
            assert [number async for number in stream] == list(range(count))
