"""The timers' loop. Timers are rows in the database; the JobQueue is only the alarm clock."""

import asyncio
import time
from datetime import UTC, datetime, timedelta
from typing import Any

from telegram.ext import ApplicationBuilder, Job

from bot.app import App
from bot.service.waiting import Retries, wait_for
from bot.storage.errors import StorageUnavailable

# The alarm also rings this often, for the heartbeat and for the timers that other workers set.
TICK_SECONDS = 1.0
# However fast the commits come, the next timer is looked up at most this often.
_GLANCE_SECONDS = 0.02
# An outage matters to the second only if a timer is this near.
_NEAR_SECONDS = 1200
# Not a tick for this long means that the machine was suspended.
_SUSPENDED_SECONDS = 15
# The timers' step also sweeps out old rows, so it runs now and then though nothing is due.
_CHORES_SECONDS = 300
LATE_SECONDS = 1.0


class Alarm:
    def __init__(self, app: App) -> None:
        self._app = app
        self._rung = asyncio.Event()
        self._ticked_at = time.time()
        self._chores_at = time.monotonic() + _CHORES_SECONDS
        self.late_rounds = 0

    def ring(self) -> None:
        self._rung.set()

    def notice_suspension(self) -> None:
        now = time.time()
        if now - self._ticked_at > _SUSPENDED_SECONDS:
            self._app.outages.lose()
        self._ticked_at = now

    async def run(self, stop: asyncio.Event) -> None:
        async def ring(_: object) -> None:
            self.ring()

        # The queue holds its application only weakly.
        application = ApplicationBuilder().bot(self._app.telegram).updater(None).build()
        queue = application.job_queue
        assert queue is not None
        job = queue.run_repeating(ring, TICK_SECONDS, job_kwargs={"misfire_grace_time": None})
        self._app.database.on_commit.append(self._rung.set)
        await queue.start()
        try:
            await self._loop(job, stop)
        finally:
            self._app.database.on_commit.remove(self._rung.set)
            # A ring that is cancelled on its way would be logged as an error.
            queue.scheduler.pause()
            await queue.stop()

    async def _loop(self, job: Job[Any], stop: asyncio.Event) -> None:
        retries = Retries("Running the timers", stop)
        while not stop.is_set():
            self._rung.clear()
            try:
                await self._look(job)
            except Exception as error:
                if isinstance(error, StorageUnavailable):
                    self._app.outages.lose(self._app.clock.now())
                await retries.failed(error)
            else:
                retries.succeeded()
                await asyncio.sleep(_GLANCE_SECONDS)
                # The system's clock can be set back, and the JobQueue would oversleep with it.
                await wait_for(self._rung, 2 * TICK_SECONDS)

    async def _look(self, job: Job[Any]) -> None:
        app = self._app
        self.notice_suspension()
        if time.monotonic() >= self._chores_at:
            self._chores_at = time.monotonic() + _CHORES_SECONDS
            await app.run_timers()
        due = None if app.outages.is_lost else await app.timers.next_due()
        if due is None:
            return
        wait = due - app.clock.now()
        if wait <= 0:
            # If none ran, another worker holds them, and may yet die.
            if await app.run_timers():
                self.late_rounds += -wait > LATE_SECONDS
            else:
                self._set(job, 5 * _GLANCE_SECONDS)
        elif wait < TICK_SECONDS:
            self._set(job, wait)
        if wait < _NEAR_SECONDS:
            await app.outages.beat()

    def _set(self, job: Job[Any], seconds: float) -> None:
        at = datetime.now(UTC) + timedelta(seconds=seconds)
        if job.next_t is None or at < job.next_t - timedelta(milliseconds=2):
            job.job.modify(next_run_time=at)
