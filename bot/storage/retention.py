"""Deleting games that ended long ago. Ratings and personal statistics stay."""

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import schema
from bot.storage.games import DELETED
from bot.storage.schema import games
from bot.table.setup import PACES


async def delete_ended_before(connection: AsyncConnection, instant: float, most: int) -> int:
    """Deletes up to `most` of those games, and returns how many.

    A finished game leaves a bare row, which says what group and mode its results count for.
    """
    # A bare row has no pace, so that this search by index does not pass over it again.
    old = select(games.c.id).where(games.c.pace.in_(PACES), games.c.ended_at < instant).limit(most)
    if not (ids := list(await connection.scalars(old.with_for_update(skip_locked=True)))):
        return 0
    for table in (schema.events, schema.parts, schema.panels, schema.to_forget, schema.link_lines):
        await connection.execute(delete(table).where(table.c.game.in_(ids)))
    await connection.execute(delete(games).where(games.c.id.in_(ids), games.c.status != "finished"))
    bare = {"status": DELETED, "pace": "", "phase": None, "state": "", "packed_events": None}
    await connection.execute(update(games).where(games.c.id.in_(ids)).values(bare))
    return len(ids)
