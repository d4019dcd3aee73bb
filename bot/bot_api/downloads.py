"""Fetching a file that was sent to the bot, which happens before a transaction."""

import asyncio
import logging
from dataclasses import replace

from telegram import Bot
from telegram.error import TelegramError

from bot.handlers.incoming import Attachment, Request

log = logging.getLogger(__name__)

# For all attempts together.
TIMEOUT_SECONDS = 20.0
ATTEMPTS = 2


async def with_content(request: Request, file: Attachment, bot: Bot) -> Request:
    """The request with its file's bytes, or as it is if Telegram does not hand them over."""
    deadline = asyncio.get_running_loop().time() + TIMEOUT_SECONDS
    for _ in range(ATTEMPTS):
        try:
            async with asyncio.timeout_at(deadline):
                content = await (await bot.get_file(file.id)).download_as_bytearray()
        # The library raises the last three for an answer that lacks a field.
        except (TelegramError, TimeoutError, RuntimeError, TypeError, KeyError) as error:
            # The error's text may quote the file's address, which holds the token.
            log.info("A file could not be fetched: %s", type(error).__name__)
        else:
            return replace(request, file=replace(file, content=bytes(content)))
    return request
