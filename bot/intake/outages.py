"""Keeping games' time true when players cannot reach the bot, or the system's clock is set.

Contact is lost from before the start-up, and whenever Telegram or the database fails. No timer runs
until it is back, and then the games are given the lost time.
"""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import SteadyClock
from bot.storage import heartbeat, times
from bot.storage.database import Database
from bot.storage.errors import isolated

log = logging.getLogger(__name__)

BEAT_SECONDS = 0.8
# A shorter gap is only the time between two beats.
MIN_OUTAGE_SECONDS = 2
# A last beat that is less far in the future is only another worker's clock.
_MIN_SET_BACK_SECONDS = 15
# A running service looks up every second. If it has not for this long, it was frozen.
_SUSPENDED_SECONDS = 15

# Moves the games' timers by so many seconds, forward or back.
MoveTimers = Callable[[AsyncConnection, float], Awaitable[None]]


class OutageTracker:
    def __init__(self, database: Database, clock: SteadyClock, move_timers: MoveTimers) -> None:
        self._database = database
        self._clock = clock
        self._move_timers = move_timers
        self._lost_since: float | None = -math.inf
        self._beat_at = -math.inf
        self._awake_at = math.inf
        self._moving = asyncio.Lock()

    @property
    def is_lost(self) -> bool:
        return self._lost_since is not None

    def lose(self, since: float = -math.inf) -> None:
        """Begins an outage. It counts from then, or from the last beat if that is later."""
        if self._lost_since is None:
            self._lost_since = since

    def notice_suspension(self) -> None:
        """Begins an outage if the process has been frozen since the last call."""
        last, self._awake_at = self._awake_at, time.monotonic()
        if self._awake_at - last > _SUSPENDED_SECONDS:
            self.lose()

    async def restore(self) -> None:
        """Ends the outage, if there is one, and gives the games its time."""
        await self.follow_clock()
        async with self._moving:
            if self._lost_since is None:
                return
            async with self._database.transaction() as connection:
                last, now = await heartbeat.last_beat(connection), self._clock.now()
                gap = 0 if last is None else now - max(last, self._lost_since)
                if gap >= MIN_OUTAGE_SECONDS:
                    log.info("Out of contact for %d s; making up for it.", gap)
                    await self._move(connection, gap)
                elif gap <= -_MIN_SET_BACK_SECONDS:
                    await self._move_with_clock(connection, gap)
                await self._write_beat(connection, now)
            self._lost_since = None

    async def beat(self) -> None:
        """Notes in the database that the bot is in contact."""
        now = self._clock.now()
        is_due = abs(now - self._beat_at) >= BEAT_SECONDS
        if is_due and not self.is_lost and not self._clock.pending_jump():
            self._beat_at = now
            async with self._database.transaction() as connection:
                await self._write_beat(connection, self._clock.now())

    async def follow_clock(self) -> None:
        """If the system's clock has been set, takes on its time and moves the timers with it."""
        async with self._moving:
            if not (jump := self._clock.pending_jump()):
                return
            followed = 0.0
            try:
                async with self._database.transaction() as connection:
                    last, before = await heartbeat.last_beat(connection), self._clock.now()
                    if await self._is_false(connection, jump):
                        self._clock.ignore(jump)
                        return
                    self._clock.follow(followed := jump)
                    if last is not None and not self._was_followed(last, before, jump):
                        await self._move_with_clock(connection, jump)
                        await self._write_beat(
                            connection, (last if self.is_lost else before) + jump
                        )
            except BaseException:
                self._clock.follow(-followed)
                raise
            if self._lost_since is not None:
                self._lost_since += jump

    async def _is_false(self, connection: AsyncConnection, jump: float) -> bool:
        """Whether the database server's clock, and so the other workers', kept the old time."""
        server = await times.server_time(connection)
        if server is None or abs(server - self._clock.now()) >= min(abs(jump) / 2, 30):
            return False
        log.warning(
            "This machine's clock was set by %+d s, and the database server's was not. "
            "Games keep the old time. Set the clock right before you restart this worker.",
            jump,
        )
        return True

    def _was_followed(self, last_beat: float, before: float, jump: float) -> bool:
        """Whether another worker has moved the timers already: it then beat in the new time."""
        is_in_new_time = abs(last_beat - before - jump) < abs(last_beat - before)
        return last_beat != self._beat_at and is_in_new_time

    async def _move_with_clock(self, connection: AsyncConnection, jump: float) -> None:
        log.warning("The system's clock was set by %+d s. Games keep the time they had left.", jump)
        await times.shift_outbox(connection, jump)
        await self._move(connection, jump)

    async def _move(self, connection: AsyncConnection, seconds: float) -> None:
        async with isolated(connection, "Moving the games' timers"):
            await self._move_timers(connection, seconds)

    async def _write_beat(self, connection: AsyncConnection, at: float) -> None:
        await heartbeat.beat(connection, at)
        self._beat_at = at
