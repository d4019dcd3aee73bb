"""The real bot in a sandbox where it can die in mid-step, and its database can fail."""

import asyncio
from contextlib import asynccontextmanager, suppress

from telegram.error import TelegramError

from bot.app import App
from bot.playground.sandbox import Sandbox
from bot.playground.stand_in.direct import DirectRequest
from bot.storage.errors import StorageUnavailable


class Fuse:
    """Counts down what a process does to the outside: its commits, and its calls and their replies.

    At zero the process is dead, and none of its tasks can do any more of them.
    """

    def __init__(self):
        self.left = None

    @property
    def is_blown(self):
        return self.left is not None and self.left < 0

    def burn(self):
        if self.left is not None:
            self.left -= 1
        if self.is_blown:
            raise asyncio.CancelledError


class _FusedRequest(DirectRequest):
    def __init__(self, telegram, fuse):
        super().__init__(telegram)
        self._fuse = fuse

    async def do_request(self, *args, **kwargs):
        self._fuse.burn()
        reply = await super().do_request(*args, **kwargs)
        self._fuse.burn()
        return reply


class MortalSandbox(Sandbox):
    # Says for each transaction whether the disk is full.
    is_disk_full = staticmethod(lambda: False)

    async def start(self):
        self.fuse = fuse = Fuse()
        self._bystanders = asyncio.all_tasks()
        while True:
            try:
                request = _FusedRequest(self.telegram, fuse)
                self.app = await App.open(
                    self.settings, clock=self.clock, request=request, entropy=self._entropy
                )
                break
            except TelegramError:
                self.clock.advance(1)
                self.while_starting()
        transaction = self.app.database.transaction

        @asynccontextmanager
        async def failing():
            async with transaction() as connection:
                yield connection
                fuse.burn()
                if self.is_disk_full():
                    raise StorageUnavailable("database or disk is full")
            fuse.burn()

        self.app.database.transaction = failing

    def while_starting(self):
        """Called while Telegram cannot be reached at the start."""

    async def step(self, name):
        """One step as the service runs it. Says whether it did anything."""
        was_lost = self.app.outages.is_lost
        try:
            done = await getattr(self.app, name)()
        except StorageUnavailable:
            if name == "run_timers":
                self.app.outages.lose(self.clock.now())
            return False
        except asyncio.CancelledError:
            if not self.fuse.is_blown:
                raise
            return False
        return bool(done) or (was_lost and not self.app.outages.is_lost)

    async def bury(self):
        """Clears away a dead process. It records nothing, as `App.close` would."""
        self.fuse.left = -1
        for task in asyncio.all_tasks() - self._bystanders:
            with suppress(asyncio.CancelledError):
                await task
        await self.app.database.close()
