"""The people and groups that the operator has banned or admitted. A group's id is negative."""

from collections.abc import Collection

from sqlalchemy import bindparam, delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import access
from bot.storage.upserts import overwrite

_AMONG = select(access).where(access.c.id.in_(bindparam("ids", expanding=True)))


async def listed(
    connection: AsyncConnection, ids: Collection[int] | None = None
) -> dict[int, bool]:
    """For each listed id, or each of these that is listed: True if banned, False if admitted."""
    if ids is None:
        rows = await connection.execute(select(access).order_by(access.c.id))
    else:
        rows = await connection.execute(_AMONG, {"ids": list(ids)})
    return {row.id: row.banned for row in rows}


async def banned_among(connection: AsyncConnection, ids: Collection[int]) -> set[int]:
    found = await listed(connection, ids) if ids else {}
    return {id_ for id_, is_banned in found.items() if is_banned}


async def put(connection: AsyncConnection, id_: int, *, banned: bool) -> None:
    await connection.execute(overwrite(connection, access), {"id": id_, "banned": banned})


async def remove(connection: AsyncConnection, id_: int) -> bool | None:
    """Returns whether it was banned, or None if it was not listed."""
    removing = delete(access).where(access.c.id == id_).returning(access.c.banned)
    was_banned: bool | None = await connection.scalar(removing)
    return was_banned


async def move(connection: AsyncConnection, old: int, new: int) -> None:
    """Carries a group's ban or admission over to its new id as a supergroup."""
    if (was_banned := await remove(connection, old)) is not None:
        await put(connection, new, banned=was_banned)
