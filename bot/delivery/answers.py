"""Answers to taps: the one thing that goes to Telegram without passing through the outbox."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable

from telegram import Bot
from telegram.error import TelegramError

from bot.delivery.failures import Cause, classify
from bot.messages import Answer

log = logging.getLogger(__name__)

MAX_ANSWER = 200
MAX_IN_FLIGHT = 128
_TRIES = 3
# Telegram takes no answer after about this long, so an older one is dropped from the queue.
_STALE_SECONDS = 15


class Answers:
    """Sends the answers in the background, a limited number at a time."""

    def __init__(self, telegram: Bot) -> None:
        self._telegram = telegram
        self._room = asyncio.Semaphore(MAX_IN_FLIGHT)
        self._tasks: set[asyncio.Task[None]] = set()
        # Told the seconds from a tap's arrival to its answer.
        self.on_answered: Callable[[float], None] = lambda _: None

    def start(self, answers: Iterable[tuple[str, Answer]], arrived: float) -> None:
        """`arrived` is a reading of `time.monotonic`."""
        for query, answer in answers:
            task = asyncio.create_task(self._send(query, answer, arrived))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def finish(self, patience: float | None = None) -> None:
        if self._tasks:
            _, late = await asyncio.wait(self._tasks, timeout=patience)
            for task in late:
                task.cancel()

    async def _send(self, query: str, answer: Answer, arrived: float) -> None:
        for _ in range(_TRIES):
            try:
                async with self._room:
                    if time.monotonic() - arrived > _STALE_SECONDS:
                        return
                    await self._telegram.answer_callback_query(
                        query, _clip(answer.text) or None, answer.alert or None, answer.url
                    )
            except TelegramError as error:
                log.debug("A tap was not answered: %s", error.message)
                if classify(error).cause is Cause.PASSING:
                    continue
            else:
                self.on_answered(time.monotonic() - arrived)
            return


def _clip(text: str) -> str:
    units = text.encode("utf-16-le")
    if len(units) <= 2 * MAX_ANSWER:
        return text
    return units[: 2 * (MAX_ANSWER - 1)].decode("utf-16-le", errors="ignore") + "…"
