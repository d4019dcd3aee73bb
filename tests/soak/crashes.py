"""A sandbox whose bot can crash in mid-step, lose its database, or have its clock set."""

import asyncio
from contextlib import asynccontextmanager, suppress

from telegram.error import TelegramError

from bot.app import App
from bot.playground.sandbox import Sandbox
from bot.playground.stand_in.direct import DirectRequest
from bot.storage.errors import StorageUnavailable


class CrashCountdown:
    """Counts down what a process does to the outside: its commits, and its calls and their replies.

    At zero the process has crashed, and none of its tasks can do any more of them.
    """

    def __init__(self):
        self.left = None

    @property
    def has_crashed(self):
        return self.left is not None and self.left < 0

    def count(self):
        if self.left is not None:
            self.left -= 1
        if self.has_crashed:
            raise asyncio.CancelledError


class MachineClock:
    """The bot's own clock, which can be set while Telegram's stays right."""

    def __init__(self, true_clock):
        self._true_clock = true_clock
        self.error = 0.0

    def now(self):
        return self._true_clock.now() + self.error

    def monotonic(self):
        return self._true_clock.monotonic()


class _CountedRequest(DirectRequest):
    def __init__(self, telegram, countdown):
        super().__init__(telegram)
        self._countdown = countdown

    async def do_request(self, *args, **kwargs):
        self._countdown.count()
        reply = await super().do_request(*args, **kwargs)
        self._countdown.count()
        return reply


class CrashingSandbox(Sandbox):
    """On PostgreSQL it has a second worker, which races the first for the timers."""

    # Says for each transaction whether the disk is full.
    is_disk_full = staticmethod(lambda: False)
    second_worker = None

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.machine_clock = MachineClock(self.clock)

    async def start(self):
        self.countdown = CrashCountdown()
        self._other_tasks = asyncio.all_tasks()
        self.app = await self._open_worker()
        if not self.app.database.file:
            self.second_worker = await self._open_worker()

    async def stop(self):
        await super().stop()
        if self.second_worker:
            await self.second_worker.close()

    def while_starting(self):
        """Called while Telegram cannot be reached at the start."""

    async def step(self, name):
        """One step of the first worker, raced by the second. Says whether either did anything."""
        steps = [self._step(self.app, name)]
        if self.second_worker and name != "send_ready":
            steps.append(self._step(self.second_worker, "run_timers"))
        return any(await asyncio.gather(*steps))

    async def discard(self):
        """Clears away a crashed bot. It records nothing, as `App.close` would."""
        self.countdown.left = -1
        for task in asyncio.all_tasks() - self._other_tasks:
            with suppress(asyncio.CancelledError):
                await task
        for worker in filter(None, (self.app, self.second_worker)):
            await worker.database.close()

    async def _open_worker(self):
        countdown = self.countdown
        while True:
            try:
                request = _CountedRequest(self.telegram, countdown)
                app = await App.open(
                    self.settings, clock=self.machine_clock, request=request, entropy=self._entropy
                )
                break
            except TelegramError:
                self.clock.advance(1)
                self.while_starting()
        transaction = app.database.transaction

        @asynccontextmanager
        async def failing():
            async with transaction() as connection:
                yield connection
                countdown.count()
                if self.is_disk_full():
                    raise StorageUnavailable("database or disk is full")
            countdown.count()

        app.database.transaction = failing
        return app

    async def _step(self, worker, name):
        was_lost = worker.outages.is_lost
        try:
            # The second worker does not poll, and is in contact whenever the first is.
            if worker is self.second_worker and self.app.outages.is_lost:
                worker.outages.lose()
            elif worker is self.second_worker and was_lost:
                await worker.inbox.take([])
            done = await getattr(worker, name)()
        except StorageUnavailable:
            if name == "run_timers":
                worker.outages.lose(worker.clock.now())
            return False
        except asyncio.CancelledError:
            if not self.countdown.has_crashed:
                raise
            return False
        return bool(done) or (was_lost and not worker.outages.is_lost)
