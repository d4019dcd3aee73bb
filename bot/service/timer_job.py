"""The job that runs due timers, on python-telegram-bot's JobQueue.

Timers are rows, since the queue forgets its jobs at a restart. So there is one repeating job, whose
next run is brought forward to the earliest of them.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

from telegram.ext import ApplicationBuilder

from bot.app import App
from bot.service.waiting import Retries
from bot.storage.errors import StorageUnavailable

# It runs at least this often, for the heartbeat and for the timers that other processes set.
TICK_SECONDS = 1.0
LATE_SECONDS = 1.0
# A commit may have set a timer. However fast commits come, the job looks at most this often.
_AFTER_COMMIT_SECONDS = 0.1
# An outage matters to the second only if a timer is this near.
_NEAR_SECONDS = 1200
# The timers' step also sweeps out old rows, so it is taken now and then though nothing is due.
_SWEEP_SECONDS = 300


class TimerJob:
    def __init__(self, app: App, stop: asyncio.Event) -> None:
        self._app = app
        self._retries = Retries("Running the timers", stop)
        # A job queue belongs to an application. Updates do not pass through it: see `Poller`.
        self._application = ApplicationBuilder().bot(app.telegram).updater(None).build()
        assert self._application.job_queue is not None
        self._queue = self._application.job_queue
        # By default a late run is dropped, and one that overlaps another is logged as a fault.
        options = {"misfire_grace_time": None, "max_instances": 3}
        self._job = self._queue.run_repeating(self._run, TICK_SECONDS, job_kwargs=options)
        self._current: asyncio.Task[object] | None = None
        self._missed_a_run = False
        self._sweep_at = app.clock.monotonic() + _SWEEP_SECONDS
        self.late_rounds = 0

    @asynccontextmanager
    async def running(self, patience: float) -> AsyncIterator[None]:
        """Starts the queue. At the end, a run in progress gets `patience` seconds to finish."""
        await self._queue.start()
        self._app.database.on_commit.append(self._after_commit)
        self.run_within(0)
        try:
            yield
        finally:
            self._app.database.on_commit.remove(self._after_commit)
            # A run that is cancelled on its way would be logged as an error.
            self._queue.scheduler.pause()
            if current := self._current:
                await asyncio.wait([current], timeout=patience)
                current.cancel()
            await self._queue.stop()

    def run_within(self, seconds: float) -> None:
        """Brings the next run forward, unless it comes that soon anyway."""
        at = datetime.now(UTC) + timedelta(seconds=seconds)
        if self._queue.scheduler.running and (planned := self._job.next_t) and at < planned:
            self._job.job.modify(next_run_time=at)

    def _after_commit(self) -> None:
        self.run_within(_AFTER_COMMIT_SECONDS)

    async def _run(self, _: object) -> None:
        if self._current:
            self._missed_a_run = True
            return
        self._current, self._missed_a_run = asyncio.current_task(), False
        try:
            wait = await self._run_due()
        except asyncio.CancelledError:
            # Only a stop cancels it, which the queue would log as an error. The rest stays due.
            return
        except Exception as error:
            if isinstance(error, StorageUnavailable):
                self._app.outages.lose(self._app.clock.now())
            await self._retries.failed(error)
        else:
            self._retries.succeeded()
            self.run_within(min(wait, _AFTER_COMMIT_SECONDS) if self._missed_a_run else wait)
        finally:
            self._current = None

    async def _run_due(self) -> float:
        """Runs what is due, and returns the seconds until the next run is needed."""
        app = self._app
        app.outages.notice_suspension()
        if app.outages.is_lost:
            return TICK_SECONDS
        if app.clock.monotonic() >= self._sweep_at:
            self._sweep_at = app.clock.monotonic() + _SWEEP_SECONDS
            await app.run_timers()
        if (due := await app.next_due()) is None:
            return TICK_SECONDS
        if (wait := due - app.clock.now()) <= 0:
            ran = await app.run_timers()
            self.late_rounds += bool(ran) and -wait > LATE_SECONDS
            # If none ran, another worker holds them, and may yet die.
            due = app.clock.now() + (0 if ran else _AFTER_COMMIT_SECONDS)
        if wait < _NEAR_SECONDS:
            await app.outages.beat()
        return min(max(due - app.clock.now(), 0), TICK_SECONDS)
