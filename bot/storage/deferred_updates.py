"""Updates that Telegram has been told are received, but that still wait to be handled."""

from collections.abc import Collection, Mapping

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import deferred_updates as deferred


async def add(connection: AsyncConnection, payloads: Mapping[int, str], now: float) -> None:
    """Stores each update's JSON under its id."""
    if payloads:
        rows = [{"id": id_, "payload": text, "deferred_at": now} for id_, text in payloads.items()]
        await connection.execute(insert(deferred), rows)


async def claim(connection: AsyncConnection, ids: Collection[int]) -> set[int]:
    """Removes them, and returns those that were still there."""
    removing = delete(deferred).where(deferred.c.id.in_(ids)).returning(deferred.c.id)
    return set(await connection.scalars(removing))


async def before(connection: AsyncConnection, instant: float) -> list[str]:
    """The JSON of those that have waited since before then, in their order."""
    query = select(deferred.c.payload).where(deferred.c.deferred_at < instant)
    return list(await connection.scalars(query.order_by(deferred.c.id)))
