"""Updates on their way in: fetched, handled, and confirmed only once stored."""

import time
import warnings
from collections.abc import Sequence
from contextlib import suppress

from telegram import Bot, Update
from telegram.constants import PollingLimit
from telegram.error import TelegramError

from bot.bot_api.client import read_update
from bot.bot_api.parsing import ALLOWED_UPDATES
from bot.clock import Clock
from bot.delivery.answers import Answers
from bot.intake.batches import Batches
from bot.intake.outages import OutageTracker
from bot.storage.errors import StorageUnavailable

# A batch waits this long for its member checks, which keeps the usual one in its place.
PATIENCE = 0.2


class Inbox:
    def __init__(
        self, telegram: Bot, batches: Batches, outages: OutageTracker, clock: Clock
    ) -> None:
        self._telegram = telegram
        self._batches = batches
        self._outages = outages
        self._clock = clock
        self._offset: int | None = None
        self._fetched_at = clock.monotonic()
        self.answers = Answers(telegram)
        self.deferred = batches.deferred
        self.skew = batches.skew

    async def fetch(self, seconds: int) -> Sequence[Update]:
        """One long poll. It confirms what `take_fetched` has stored, and is safe to cancel."""
        started, self._fetched_at = self._clock.now(), self._clock.monotonic()
        try:
            # Timers stand still until a poll comes back, so that one must not wait.
            return await self._get_updates(0 if self._outages.is_lost else seconds)
        except TelegramError:
            self._outages.lose(started)
            raise

    async def take_fetched(self, updates: Sequence[Update], patience: float = PATIENCE) -> None:
        """Takes a poll's updates, and moves the offset past them."""
        await self.take(updates, patience)
        # After a quiet week the next id may be lower, so no offset outlives the poll that used it.
        self._offset = max(update.update_id for update in updates) + 1 if updates else None
        if len(updates) < PollingLimit.MAX_LIMIT:
            self.skew.note_drained(self._fetched_at)

    async def take(self, updates: Sequence[Update], patience: float = PATIENCE) -> None:
        """Stores the updates and starts the taps' answers, or raises StorageUnavailable."""
        arrived, now = time.monotonic(), self._clock.now()
        if not updates:
            await self._catch_up()
        else:
            # Even without a database, the taps must be answered.
            handled = await self._batches.handle(updates, self._catch_up, patience)
            self.answers.start(handled.answers, arrived)
            if not handled.stored:
                self._outages.lose(now)
                raise StorageUnavailable("updates cannot be stored")
        with suppress(StorageUnavailable):
            await self._outages.beat()

    async def resume_deferred(self) -> int:
        """Handles the deferred updates whose checks have ended. Returns how many."""
        if self._outages.is_lost:
            return 0
        ready = time.monotonic()
        return await self._batches.resume(lambda reply: self.answers.start([reply], ready))

    async def close(self, patience: float) -> None:
        """Drops the checks in flight, which the next process repeats, and finishes the answers."""
        for arrival in self.deferred:
            if arrival.check:
                arrival.check.cancel()
        await self.answers.finish(patience)

    async def _catch_up(self) -> None:
        """What comes before any new update: moved deadlines, and the updates left by a crash."""
        await self._outages.restore()
        await self._batches.adopt_orphans()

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
