"""The operator's list of games."""

from collections.abc import AsyncIterator

from sqlalchemy import ColumnElement, func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.games import DELETED, Summary
from bot.storage.schema import games

_SUMMARIES = select(*(games.c[name] for name in Summary.__dataclass_fields__))
_ROWS_AT_A_TIME = 1000


async def count(connection: AsyncConnection, *, is_open: bool) -> int:
    return await connection.scalar(select(func.count()).where(_listed(is_open))) or 0


async def latest(connection: AsyncConnection, most: int, *, is_open: bool) -> list[Summary]:
    """The open games that were opened last, or the ended ones that ended last."""
    when = games.c.opened_at if is_open else games.c.ended_at
    query = _SUMMARIES.where(_listed(is_open)).order_by(when.desc(), games.c.id).limit(most)
    return [Summary(*row) for row in await connection.execute(query)]


async def stream(connection: AsyncConnection) -> AsyncIterator[list[Summary]]:
    """All games, some at a time: the open ones and then the others, each from the oldest."""
    if connection.dialect.name == "postgresql":
        # The reader may be a person with a pager.
        await connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
    order = (games.c.ended_at.is_not(None), games.c.opened_at, games.c.id)
    query = _SUMMARIES.where(_listed(True) | _listed(False)).order_by(*order)
    async with connection.stream(query) as rows:
        async for some in rows.partitions(_ROWS_AT_A_TIME):
            yield [Summary(*row) for row in some]


def _listed(is_open: bool) -> ColumnElement[bool]:
    if is_open:
        return games.c.ended_at.is_(None)
    return games.c.ended_at.is_not(None) & games.c.status.not_in(("cancelled", DELETED))
