"""Single facts about the whole installation, by name."""

from enum import StrEnum

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import flags
from bot.storage.upserts import overwrite


class Flag(StrEnum):
    # The id and username of the bot that the database belongs to.
    BOT = "bot"
    # No new live game opens.
    DRAINING = "draining"
    # Games open only in admitted groups, or for admitted people.
    ALLOW_LIST = "allow_list"
    # When a poll was last ended by another program's.
    POLL_CONFLICT_AT = "poll_conflict_at"
    # The menus, descriptions and rights that Telegram was given, as JSON.
    INTRODUCTION = "introduction"


async def get(connection: AsyncConnection, flag: Flag) -> str | None:
    value: str | None = await connection.scalar(select(flags.c.value).where(flags.c.name == flag))
    return value


async def is_set(connection: AsyncConnection, flag: Flag) -> bool:
    return await get(connection, flag) is not None


async def put(connection: AsyncConnection, flag: Flag, value: str = "on") -> None:
    await connection.execute(overwrite(connection, flags), {"name": flag.value, "value": value})


async def clear(connection: AsyncConnection, flag: Flag) -> None:
    await connection.execute(delete(flags).where(flags.c.name == flag))
