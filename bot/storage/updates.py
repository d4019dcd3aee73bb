"""The ids of handled updates. They are kept as a set, since Telegram may start counting anew."""

from collections.abc import Collection

from sqlalchemy import delete
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import updates
from bot.storage.upserts import upsert


async def claim(connection: AsyncConnection, ids: Collection[int], now: float) -> set[int]:
    """Marks them as handled, and returns those that were not yet."""
    adding = upsert(connection, updates).on_conflict_do_nothing().returning(updates.c.id)
    rows = [{"id": update, "handled_at": now} for update in sorted(ids)]
    return set(await connection.scalars(adding, rows))


async def forget_before(connection: AsyncConnection, instant: float) -> None:
    await connection.execute(delete(updates).where(updates.c.handled_at < instant))
