"""What only Telegram knows about a request. It is asked before the transaction, never inside."""

import asyncio
import logging

from telegram import Bot, ChatMember
from telegram.error import TelegramError

from bot.bot_api import parsing
from bot.handlers.handler import Route
from bot.handlers.incoming import Request
from bot.storage import games
from bot.storage.database import Database

log = logging.getLogger(__name__)

# The updates behind this one wait for the answer.
PATIENCE = 2.0
ATTEMPTS = 2


async def look_up_members(request: Request, route: Route, bot: Bot, database: Database) -> None:
    chat = await _group_concerned(request, database)
    if chat is None:
        return
    member, own = await asyncio.gather(
        _member(bot, chat, request.person),
        _member(bot, chat, bot.id if route.checks_rights else None),
    )
    # Telegram may not tell a bot that is no admin; then he counts as an ordinary member.
    if member:
        request.is_admin, request.is_member = parsing.is_admin(member), parsing.is_present(member)
    request.rights = parsing.rights_of(own, bot)


async def _group_concerned(request: Request, database: Database) -> int | None:
    if not request.is_private:
        return request.place.address.chat
    if request.via == "command" or not request.args:
        return None
    async with database.reading() as connection:
        return await games.chat_of(connection, request.args[0])


async def _member(bot: Bot, chat: int, person: int | None) -> ChatMember | None:
    for _ in range(ATTEMPTS if person else 0):
        assert person
        try:
            return await bot.get_chat_member(
                chat, person, read_timeout=PATIENCE, connect_timeout=PATIENCE
            )
        # The library raises the other two for an answer that lacks a field.
        except (TelegramError, TypeError, KeyError) as error:
            log.info("Telegram did not say who is in chat %s: %s", chat, type(error).__name__)
    return None
