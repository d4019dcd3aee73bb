"""The groups that have played lately."""

from sqlalchemy import or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.messages import Address
from bot.storage.schema import access, games, groups


async def since(
    connection: AsyncConnection,
    instant: float,
    language: str | None = None,
    *,
    after: int | None = None,
    most: int | None = None,
) -> list[Address]:
    """Where each last played, in the order of their ids. Banned groups are left out."""
    is_dealt = games.c.phase.is_not(None)
    chats = select(games.c.chat).where(
        is_dealt,
        or_(games.c.ended_at.is_(None), games.c.ended_at >= instant),
        games.c.chat.not_in(select(access.c.id).where(access.c.banned)),
    )
    if after is not None:
        chats = chats.where(games.c.chat > after)
    if language:
        speaks_it = groups.c.state.contains(f'"language":"{language}"')
        chats = chats.where(games.c.chat.in_(select(groups.c.id).where(speaks_it)))
    found = chats.distinct().order_by(games.c.chat).limit(most).subquery()
    latest = select(games.c.topic).where(games.c.chat == found.c.chat, is_dealt)
    topic = latest.order_by(games.c.opened_at.desc()).limit(1).scalar_subquery()
    rows = await connection.execute(select(found.c.chat, topic).order_by(found.c.chat))
    return [Address(chat, topic or None) for chat, topic in rows]
