"""Stored times, when the system's clock is set."""

from sqlalchemy import func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import games, outbox


async def open_games(connection: AsyncConnection) -> list[str]:
    return sorted(await connection.scalars(select(games.c.id).where(games.c.ended_at.is_(None))))


async def shift_outbox(connection: AsyncConnection, seconds: float) -> None:
    """Keeps the ages of waiting messages, and the waits of parked ones, as they were."""
    await connection.execute(
        update(outbox).values(
            queued_at=outbox.c.queued_at + seconds, parked_until=outbox.c.parked_until + seconds
        )
    )


async def server_time(connection: AsyncConnection) -> float | None:
    """The time by the database server's clock, if there is a server."""
    if connection.dialect.name == "sqlite":
        return None
    now = await connection.scalar(select(func.clock_timestamp()))
    return float(now.timestamp()) if now else None
