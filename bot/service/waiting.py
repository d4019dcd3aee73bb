"""Waiting that a stop cuts short, and carrying on after a failure."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable
from contextlib import suppress
from typing import TypeVar

from telegram.error import InvalidToken, TelegramError

from bot.bot_api.client import REJECTED_TOKEN
from bot.delivery.failures import classify
from bot.settings import SetupError
from bot.storage.errors import Deadlock, StorageUnavailable

log = logging.getLogger(__name__)

T = TypeVar("T")

_FIRST_PAUSE, _LONGEST_PAUSE = 0.2, 3.0
_SECONDS_BETWEEN_COMPLAINTS = 60


async def wait_for(event: asyncio.Event, seconds: float | None) -> None:
    """Waits until the event is set, or the time is up."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


async def unless_stopped(stop: asyncio.Event, work: Awaitable[T]) -> T | None:
    """The work's result, or None if a stop came first and cancelled it."""
    task, stopped = asyncio.ensure_future(work), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([task, stopped], return_when=asyncio.FIRST_COMPLETED)
        return task.result() if task.done() else None
    finally:
        task.cancel()
        stopped.cancel()
        await asyncio.wait([task])


class Retries:
    """Pauses that grow while one job keeps failing, and a log that does not repeat itself."""

    def __init__(self, job: str, stop: asyncio.Event) -> None:
        self._job = job
        self._stop = stop
        self._pause = _FIRST_PAUSE
        self._complained_at = -math.inf

    def succeeded(self) -> None:
        self._pause = _FIRST_PAUSE

    async def failed(self, error: Exception) -> None:
        """Logs the error and pauses, or raises it if only the operator can mend it."""
        if isinstance(error, SetupError):
            raise error
        if isinstance(error, InvalidToken) and "unauthorized" in error.message.lower():
            raise SetupError(REJECTED_TOKEN) from None
        if time.monotonic() >= self._complained_at + _SECONDS_BETWEEN_COMPLAINTS:
            self._complained_at = time.monotonic()
            self._complain(error)
        asked = classify(error).retry_after if isinstance(error, TelegramError) else 0
        await wait_for(self._stop, max(self._pause, asked))
        self._pause = min(2 * self._pause, _LONGEST_PAUSE)

    def _complain(self, error: Exception) -> None:
        if isinstance(error, Deadlock):
            log.warning("%s gave way in a deadlock. Trying again.", self._job)
        elif isinstance(error, StorageUnavailable):
            log.error("%s: the database is unavailable (%s). Trying again.", self._job, str(error))
        elif isinstance(error, TelegramError):
            log.warning("%s: %s. Trying again.", self._job, error.message[:200].rstrip("."))
        else:
            log.error("%s failed. Trying again.", self._job, exc_info=error)
