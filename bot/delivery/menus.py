"""Registers the command menus that Telegram's clients show."""

import asyncio
import logging

from telegram import Bot, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats

from bot.handlers.routes import MENUS
from bot.views.command_menus import command_menus
from locales import DEFAULT_LANGUAGE, LANGUAGES, language

log = logging.getLogger(__name__)

_SCOPES = {"group": BotCommandScopeAllGroupChats(), "private": BotCommandScopeAllPrivateChats()}
_PATIENCE_SECONDS = 3


async def register_menus(telegram: Bot) -> None:
    """The commands work without their menus, so a failure is only logged."""

    async def register(code: str) -> None:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            for scope, commands in command_menus(language(code), MENUS).items():
                # The default language's menu also serves the languages that have none.
                audience = None if code == DEFAULT_LANGUAGE else code
                await telegram.set_my_commands(commands, _SCOPES[scope], audience)

    results = await asyncio.gather(*map(register, LANGUAGES), return_exceptions=True)
    if failure := next(filter(None, results), None):
        log.warning("The command menus were not all registered: %s.", type(failure).__name__)
