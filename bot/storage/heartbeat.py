"""When any worker was last in contact with Telegram."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import heartbeat
from bot.storage.upserts import overwrite


async def last_beat(connection: AsyncConnection) -> float | None:
    """Locks the row, so that of several workers only one makes up for an outage."""
    beat_at: float | None = await connection.scalar(select(heartbeat.c.beat_at).with_for_update())
    return beat_at


async def beat(connection: AsyncConnection, now: float) -> None:
    await connection.execute(overwrite(connection, heartbeat), {"id": 1, "beat_at": now})
