"""The wiring, and the bot's three steps: take updates, run due timers, send what is ready.

No step sleeps. `bot.service` calls them from its loops; tests call them and move the clock between.
"""

import logging
import random
from contextlib import AsyncExitStack, suppress
from typing import Self

from telegram import Bot
from telegram.error import TelegramError
from telegram.request import BaseRequest

from bot.bot_api.client import log_in, make_client
from bot.bot_api.http import AiohttpRequest
from bot.bot_api.introduction import introduce
from bot.clock import Clock, SteadyClock, SystemClock
from bot.delivery.sender import Sender
from bot.handlers.job_kinds import JOB_KINDS
from bot.intake.batches import Batches
from bot.intake.inbox import Inbox
from bot.intake.outages import OutageTracker
from bot.settings import Settings
from bot.storage import identity
from bot.storage.database import Database
from bot.storage.errors import StorageUnavailable
from bot.transactions import BotContext, Transactions
from bot.transactions.delivery_results import DeliveryResults
from bot.transactions.due_jobs import DueJobs
from bot.transactions.due_timers import DueTimers
from bot.views.picture import paint

log = logging.getLogger(__name__)

# How long `poll` waits for member checks, and `close` for the calls in flight.
_PATIENCE_SECONDS = 1.5


class App:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        database: Database,
        telegram: Bot,
        entropy: random.Random,
    ) -> None:
        self.settings = settings
        self.clock = clock = SteadyClock(clock)
        self.database = database
        self.telegram = telegram
        transactions = Transactions(
            database, BotContext(telegram.username, settings, entropy), clock
        )
        self.timers = DueTimers(transactions)
        self.jobs = DueJobs(transactions, JOB_KINDS)
        self.outages = OutageTracker(database, self.clock, self.timers.move)
        self.inbox = Inbox(telegram, Batches(transactions, telegram, settings), self.outages, clock)
        self.sender = Sender(
            database, telegram, clock, settings, DeliveryResults(transactions), paint
        )

    @classmethod
    async def open(
        cls,
        settings: Settings,
        *,
        clock: Clock | None = None,
        request: BaseRequest | None = None,
        entropy: random.Random | None = None,
        introduces: bool = True,
    ) -> Self:
        """Raises SetupError, StorageUnavailable, or TelegramError if Telegram is out of reach.

        With `introduces=False` it leaves the menus and descriptions to the caller.
        """
        async with AsyncExitStack() as on_failure:
            database = await Database.open(settings.database_url)
            on_failure.push_async_callback(database.close)
            telegram = make_client(settings, request or AiohttpRequest(settings.telegram_api_url))
            on_failure.push_async_callback(telegram.shutdown)
            await log_in(telegram)
            async with database.transaction() as connection:
                await identity.claim(connection, telegram.id, telegram.username)
            entropy = entropy or random.SystemRandom()
            app = cls(settings, clock or SystemClock(), database, telegram, entropy)
            await app.outages.restore()
            if introduces:
                await introduce(telegram, database)
            on_failure.pop_all()
        return app

    async def poll(self, timeout: int = 0) -> int:  # noqa: ASYNC109 - Telegram's parameter
        """Takes one batch of updates, and waits for the taps' answers. How many were stored?"""
        try:
            updates = await self.inbox.fetch(timeout)
            await self.inbox.take_fetched(updates, _PATIENCE_SECONDS)
            resumed = await self.inbox.resume_deferred()
        except (TelegramError, StorageUnavailable) as error:
            log.warning("A poll failed: %s", str(error))
            return 0
        finally:
            await self.inbox.answers.finish()
        return len(updates) + resumed

    async def run_timers(self) -> int:
        """Runs the due timers, unless players cannot reach the bot. Returns how many."""
        await self.outages.follow_clock()
        if self.outages.is_lost:
            return 0
        return await self.timers.run_due() + await self.jobs.run_due()

    async def send_ready(self) -> int:
        return await self.sender.send_ready()

    async def next_due(self) -> float | None:
        """The time of the earliest timer, of a game or not."""
        moments = [await self.timers.next_due(), await self.jobs.next_due()]
        return min((moment for moment in moments if moment is not None), default=None)

    async def next_wakeup(self) -> float | None:
        """The earliest moment at which a timer or a waiting message needs a step."""
        timer = await self.next_due()
        if timer is not None and self.outages.is_lost:
            timer = max(timer, self.clock.now() + 1)
        moments = [timer, await self.sender.next_wakeup()]
        return min((moment for moment in moments if moment is not None), default=None)

    async def close(self) -> None:
        try:
            with suppress(StorageUnavailable):
                await self.inbox.close(_PATIENCE_SECONDS)
                await self.sender.stand_down(_PATIENCE_SECONDS)
                await self.outages.beat()
        finally:
            await self.telegram.shutdown()
            await self.database.close()
