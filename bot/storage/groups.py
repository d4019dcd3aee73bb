"""A group's preferences."""

from pydantic import TypeAdapter
from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.preferences.stored import Preferences
from bot.storage.schema import groups
from bot.storage.upserts import overwrite

_PREFERENCES = TypeAdapter(Preferences)


async def preferences(connection: AsyncConnection, chat: int) -> Preferences:
    query = select(groups.c.state).where(groups.c.id == chat).with_for_update()
    state = await connection.scalar(query)
    return _PREFERENCES.validate_json(state) if state else Preferences()


async def save(connection: AsyncConnection, chat: int, chosen: Preferences) -> None:
    row = {"id": chat, "state": _PREFERENCES.dump_json(chosen).decode()}
    await connection.execute(overwrite(connection, groups), row)


async def move(connection: AsyncConnection, old: int, new: int) -> None:
    """A second call finds nothing under the old id, and changes nothing."""
    moving = delete(groups).where(groups.c.id == old).returning(groups.c.state)
    if state := await connection.scalar(moving):
        # A late command from the old chat leaves a row there that has only a language.
        chosen = _PREFERENCES.validate_json(state)
        is_blank = chosen == Preferences(language=chosen.language)
        if not (is_blank and await preferences(connection, new) != Preferences()):
            await save(connection, new, chosen)
