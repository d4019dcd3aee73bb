"""When any worker was last in contact with Telegram."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database import upsert
from bot.storage.schema import heartbeat


async def last_beat(connection: AsyncConnection) -> float | None:
    """Locks the row, so that of several workers only one makes up for an outage."""
    beat_at: float | None = await connection.scalar(select(heartbeat.c.beat_at).with_for_update())
    return beat_at


async def beat(connection: AsyncConnection, now: float) -> None:
    insert = upsert(connection, heartbeat).values(id=1, beat_at=now)
    await connection.execute(
        insert.on_conflict_do_update(index_elements=["id"], set_={"beat_at": now})
    )
