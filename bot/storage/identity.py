"""Which bot a database belongs to. Update ids, messages and private chats are each bot's own."""

from sqlalchemy import delete, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.settings import SetupError
from bot.storage import flags, schema
from bot.storage.flags import Flag


async def check(connection: AsyncConnection, bot: int, username: str) -> None:
    """Raises SetupError if the database belongs to another bot."""
    require_same(await flags.get(connection, Flag.BOT), bot, username)


def require_same(stored: str | None, bot: int, username: str) -> None:
    """As `check`, for a flag that has been read already."""
    owner, _, name = (stored or "").partition(" ")
    if owner and int(owner) != bot:
        raise SetupError(
            f"This database belongs to @{name} (id {owner}), but BOT_TOKEN is that of "
            f"@{username} (id {bot}). Correct BOT_TOKEN or DATABASE_URL, or, to move the games "
            "and ratings to the new bot, stop the old one and run `mafia-bot switch-bot`."
        )


async def claim(connection: AsyncConnection, bot: int, username: str) -> None:
    """Makes the database this bot's, unless it is another's."""
    await check(connection, bot, username)
    await flags.put(connection, Flag.BOT, f"{bot} {username}")


async def release(connection: AsyncConnection) -> None:
    """Drops all that holds for the old bot alone. The next bot to start claims the database."""
    for table in (schema.updates, schema.deferred_updates, schema.panels):
        await connection.execute(delete(table))
    # A bot can edit and pin only its own messages, so lobbies and ballots are posted anew.
    is_about_a_message = schema.outbox.c.payload.contains('"message":')
    await connection.execute(delete(schema.outbox).where(is_about_a_message))
    # Nobody has started the new bot yet. Whoever does is told of his games again.
    await connection.execute(update(schema.people).values(reachable=False))
    for flag in (Flag.BOT, Flag.INTRODUCTION):
        await flags.clear(connection, flag)
