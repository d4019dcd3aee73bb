"""Whether players can reach the bot, and making up for the time when they could not.

Contact is lost from before the start-up, and whenever Telegram or the database fails. No timer runs
until it is back. A clock that merely jumps ahead is no outage.
"""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import Clock
from bot.storage import heartbeat
from bot.storage.database import Database
from bot.storage.errors import isolated

log = logging.getLogger(__name__)

BEAT_SECONDS = 0.8
# A shorter gap is only the time between two beats.
MIN_OUTAGE_SECONDS = 2

MakeUp = Callable[[AsyncConnection, float, float], Awaitable[None]]


class OutageTracker:
    def __init__(self, database: Database, clock: Clock, make_up: MakeUp) -> None:
        self._database = database
        self._clock = clock
        self._make_up = make_up
        self._lost_since: float | None = -math.inf
        self._beat_at = -math.inf
        self._restoring = asyncio.Lock()

    @property
    def is_lost(self) -> bool:
        return self._lost_since is not None

    def lose(self, since: float = -math.inf) -> None:
        """The outage counts from then, or from the last beat if that is later."""
        if self._lost_since is None:
            self._lost_since = since

    async def restore(self) -> None:
        """Telegram has been heard from."""
        async with self._restoring:
            if self._lost_since is None:
                return
            async with self._database.transaction() as connection:
                last, now = await heartbeat.last_beat(connection), self._clock.now()
                since = now if last is None else max(last, self._lost_since)
                if now - since >= MIN_OUTAGE_SECONDS:
                    log.info("Out of contact for %d s; making up for it.", now - since)
                    async with isolated(connection, "Making up for an outage"):
                        await self._make_up(connection, since, now)
                await heartbeat.beat(connection, now)
                self._beat_at = now
            self._lost_since = None

    async def beat(self) -> None:
        now = self._clock.now()
        if not self.is_lost and abs(now - self._beat_at) >= BEAT_SECONDS:
            self._beat_at = now
            async with self._database.transaction() as connection:
                await heartbeat.beat(connection, now)
