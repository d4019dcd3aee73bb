"""The programs that are measured, each as a process of its own. The settings are the environment's.

Each says when it is loaded, and is then told by how much the benchmark's clock is off.
"""

import asyncio
import gc
import signal
import sys
from collections.abc import Awaitable, Callable
from functools import partial

from telegram import Update
from telegram.ext import ApplicationBuilder, CallbackQueryHandler

from benchmarks.rig.clock import Stopwatch
from bot.app import App
from bot.bot_api.http import AiohttpRequest
from bot.clock import Clock
from bot.service.loops import Service
from bot.settings import Settings
from locales import LANGUAGES, language


class _WithoutSender(Service):
    async def _send(self) -> None:
        await self._stop.wait()


async def _bot(service: type[Service], clock: Clock, stop: asyncio.Event) -> None:
    app = await App.open(Settings(), clock=clock)
    # As `mafia-bot run` does.
    gc.freeze()
    try:
        await service(app).run(stop)
    finally:
        await app.close()


async def _bare(_: Clock, stop: asyncio.Event, *, tuned: bool) -> None:
    """A python-telegram-bot application that only answers each tap."""

    async def answer(update: Update, _: object) -> None:
        assert update.callback_query
        await update.callback_query.answer()

    settings = Settings()
    url = settings.telegram_api_url
    builder = ApplicationBuilder().token(settings.bot_token.get_secret_value())
    builder.base_url(f"{url}/bot")
    if tuned:
        builder.request(AiohttpRequest(url)).get_updates_request(AiohttpRequest(url))
        builder.concurrent_updates(True)
    async with builder.build() as application:
        assert application.updater
        application.add_handler(CallbackQueryHandler(answer))
        await application.updater.start_polling()
        await application.start()
        await stop.wait()
        await application.updater.stop()
        await application.stop()


CONTENDERS: dict[str, Callable[[Clock, asyncio.Event], Awaitable[None]]] = {
    "bot": partial(_bot, Service),
    "bot without its sender": partial(_bot, _WithoutSender),
    "bare": partial(_bare, tuned=False),
    "bare on aiohttp": partial(_bare, tuned=True),
}


async def _serve(name: str, clock: Clock) -> None:
    stop = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    await CONTENDERS[name](clock, stop)


def main(name: str) -> None:
    # Whatever follows the setting of the clock counts as an outage, so it must be short.
    for code in LANGUAGES:
        language(code)
    print("loaded", flush=True)
    clock = Stopwatch()
    clock.run(float(input()))
    asyncio.run(_serve(name, clock))


if __name__ == "__main__":
    main(sys.argv[1])
