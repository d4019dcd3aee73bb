"""Which message a panel is, for those who edit it from outside the sender."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import panels


async def message_of(connection: AsyncConnection, chat: int, key: str) -> int | None:
    """None until it has been sent, and after it has closed."""
    query = select(panels.c.message).where(panels.c.chat == chat, panels.c.key == key)
    message: int | None = await connection.scalar(query)
    return message
