"""Updates on their way in: fetched, handled, and confirmed only once stored."""

import logging
import time
import warnings
from collections.abc import Sequence
from contextlib import suppress

from telegram import Bot, Update
from telegram.error import TelegramError

from bot.bot_api.client import read_update
from bot.bot_api.parsing import ALLOWED_UPDATES
from bot.clock import Clock
from bot.delivery.answers import Answers
from bot.intake.batches import Batches
from bot.intake.outages import OutageTracker
from bot.storage.errors import StorageUnavailable

log = logging.getLogger(__name__)


class Inbox:
    def __init__(
        self, telegram: Bot, batches: Batches, outages: OutageTracker, clock: Clock
    ) -> None:
        self._telegram = telegram
        self._batches = batches
        self._outages = outages
        self._clock = clock
        self._offset: int | None = None
        self.answers = Answers(telegram)

    async def fetch(self, seconds: int) -> Sequence[Update]:
        """One long poll. It confirms what `take_fetched` has stored, and is safe to cancel."""
        started = self._clock.now()
        try:
            # Timers stand still until a poll comes back, so that one must not wait.
            return await self._get_updates(0 if self._outages.is_lost else seconds)
        except TelegramError:
            self._outages.lose(started)
            raise

    async def take_fetched(self, updates: Sequence[Update]) -> None:
        await self.take(updates)
        # After a quiet week the next id may be lower, so no offset outlives the poll that used it.
        self._offset = max(update.update_id for update in updates) + 1 if updates else None

    async def take(self, updates: Sequence[Update]) -> None:
        """Stores the updates and starts the taps' answers, or raises StorageUnavailable."""
        arrived, now = time.monotonic(), self._clock.now()
        if not updates:
            await self._outages.restore()
        else:
            # Even without a database, the taps must be answered.
            handled = await self._batches.handle(updates, first=self._outages.restore)
            self.answers.start(handled.answers, arrived)
            if not handled.stored:
                self._outages.lose(now)
                raise StorageUnavailable("updates cannot be stored")
        with suppress(StorageUnavailable):
            await self._outages.beat()

    async def _get_updates(self, seconds: int) -> Sequence[Update]:
        try:
            return await self._telegram.get_updates(
                self._offset, timeout=seconds, allowed_updates=ALLOWED_UPDATES
            )
        except TelegramError:
            raise
        except Exception:
            return await self._get_updates_one_by_one()

    async def _get_updates_one_by_one(self) -> Sequence[Update]:
        # The library warns against calling by name a method that it has.
        warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates'")
        values = {"offset": self._offset, "allowed_updates": ALLOWED_UPDATES}
        return [
            read_update(raw, self._telegram)
            for raw in await self._telegram.do_api_request("getUpdates", values)
        ]
