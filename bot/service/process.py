"""The life of the process: start-up, signals and the end."""

import asyncio
import gc
import logging
import signal
from contextlib import suppress

from telegram.error import TelegramError

from bot.app import App
from bot.bot_api.client import require_token
from bot.bot_api.introduction import introduce
from bot.service.logs import set_up_logs
from bot.service.loops import Service
from bot.service.waiting import Retries, unless_stopped
from bot.settings import Settings
from bot.storage.database import Database
from bot.storage.leadership import sole_user

log = logging.getLogger(__name__)


def run(settings: Settings) -> None:
    """Runs the bot until SIGTERM or Ctrl-C. Raises SetupError, or StorageUnavailable at first."""
    token = require_token(settings)
    webhook_secret = settings.webhook_secret.get_secret_value() if settings.webhook_secret else ""
    # A URL may spell the token's colon otherwise, so its secret half is hidden by itself too.
    secrets = [token, token.rpartition(":")[2], webhook_secret]
    set_up_logs(settings.log_level, [secret for secret in secrets if len(secret) > 4])
    database = Database(settings.database_url)
    database.make_folder()
    with sole_user(database.file):
        asyncio.run(_serve(settings))


async def _serve(settings: Settings) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        # Windows has no such handlers; there Ctrl-C cancels this task.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    app = await unless_stopped(stop, _open(settings, stop))
    if app is None:
        return
    # What is loaded by now stays for good, and going through it would hold up the taps.
    gc.freeze()
    # No game waits for the menus and descriptions.
    introduction = asyncio.create_task(introduce(app.telegram, app.database))
    try:
        log.info("Running as @%s on %s.", app.telegram.username, app.database.name)
        await Service(app).run(stop)
    finally:
        introduction.cancel()
        await asyncio.wait([introduction])
        await app.close()
    log.info("Stopped.")


async def _open(settings: Settings, stop: asyncio.Event) -> App:
    retries = Retries("Reaching Telegram", stop)
    while True:
        try:
            return await App.open(settings, introduces=False)
        except TelegramError as error:
            await retries.failed(error)
