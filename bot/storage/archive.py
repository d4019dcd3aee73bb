"""Finding the games that are over."""

from typing import Any

from sqlalchemy import Select, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.games import decode
from bot.storage.schema import games, outbox, parts
from bot.table.state import Stage, Table

_PLAYED = select(games.c.state).where(games.c.ended_at.is_not(None), games.c.phase.is_not(None))
# A game that was written off has an end in its row but not in its state, and is passed over.
_CANDIDATES = 5


async def played(connection: AsyncConnection, game: str) -> Table | None:
    """The game, if it was dealt and is over. Whatever shows a game's secrets gets it here."""
    return await _latest(connection, _PLAYED.where(games.c.id == game))


async def last_in(connection: AsyncConnection, chat: int, topic: int | None) -> Table | None:
    """In that topic, or else anywhere in the group."""
    in_group = _PLAYED.where(games.c.chat == chat)
    here = await _latest(connection, in_group.where(games.c.topic == (topic or 0)))
    return here or await _latest(connection, in_group)


async def last_of(connection: AsyncConnection, person: int) -> Table | None:
    his = select(parts.c.game).where(parts.c.person == person)
    return await _latest(connection, _PLAYED.where(games.c.id.in_(his)))


async def count_unsent(connection: AsyncConnection, chat: int) -> int:
    return await connection.scalar(select(func.count()).where(outbox.c.chat == chat)) or 0


def decode_if_over(state: str) -> Table | None:
    try:
        table = decode(state)
    except ValueError:
        return None
    return table if table.stage == Stage.OVER else None


async def _latest(connection: AsyncConnection, query: Select[Any]) -> Table | None:
    states = await connection.scalars(query.order_by(games.c.ended_at.desc()).limit(_CANDIDATES))
    return next(filter(None, map(decode_if_over, states)), None)
