"""Asking Telegram who is in a group, which happens before a transaction and never inside one."""

import asyncio
import logging
from dataclasses import replace

from telegram import Bot, ChatMember
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from bot.bot_api import parsing
from bot.handlers.declarations import Route
from bot.handlers.incoming import Membership, Request
from bot.storage import games
from bot.storage.database import Database

log = logging.getLogger(__name__)

# For all attempts together. The server may sit out a flood wait, and then still be slow.
TIMEOUT_SECONDS = 20.0
ATTEMPTS = 2


async def group_concerned(request: Request, database: Database) -> int | None:
    """The request's own group, or in private the group of the game that it names."""
    if not request.is_private:
        return request.place.address.chat
    if request.via == "command" or not request.args:
        return None
    async with database.reading() as connection:
        return await games.chat_of(connection, request.args[0])


async def with_membership(request: Request, route: Route, bot: Bot, chat: int) -> Request:
    """The request, with its sender's standing in that group and the bot's rights there."""
    (member, failed), (own, _) = await asyncio.gather(
        _member(bot, chat, request.person),
        _member(bot, chat, bot.id if route.checks_rights else None),
    )
    request = replace(request, rights=parsing.rights_of(own, bot))
    if failed:
        return replace(request, membership=Membership.CHECK_FAILED)
    if member is None:
        return request
    membership = Membership.MEMBER if parsing.is_present(member) else Membership.OUTSIDER
    return replace(request, membership=membership, is_admin=parsing.is_admin(member))


async def _member(bot: Bot, chat: int, person: int | None) -> tuple[ChatMember | None, bool]:
    """What Telegram says of him, if anything, and whether asking again later might help."""
    if not person:
        return None, False
    deadline = asyncio.get_running_loop().time() + TIMEOUT_SECONDS
    for _ in range(ATTEMPTS):
        try:
            async with asyncio.timeout_at(deadline):
                return await bot.get_chat_member(chat, person, read_timeout=TIMEOUT_SECONDS), False
        except ChatMigrated as moved:
            chat = moved.new_chat_id
        # Telegram need not tell a bot that is no admin.
        except (BadRequest, Forbidden):
            return None, False
        # The library raises the last two for an answer that lacks a field.
        except (TelegramError, TimeoutError, TypeError, KeyError) as error:
            log.info("Telegram did not say who is in chat %s: %s", chat, type(error).__name__)
    return None, True
