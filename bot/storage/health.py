"""Counts for the operator."""

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import games

# A game whose timer has been due for this long is late.
LATE_SECONDS = 5


async def open_games(connection: AsyncConnection) -> list[tuple[str, str, int]]:
    """The number of open games for each pace and status."""
    query = select(games.c.pace, games.c.status, func.count()).where(games.c.ended_at.is_(None))
    rows = await connection.execute(query.group_by(games.c.pace, games.c.status))
    return [(pace, status, count) for pace, status, count in rows]


async def late_games(connection: AsyncConnection, now: float) -> int:
    late = games.c.due_at < now - LATE_SECONDS
    return await connection.scalar(select(func.count()).where(late)) or 0
