"""One worker: its loops for updates and messages, the timers' job and its web pages."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import AsyncExitStack
from typing import Any

from telegram import Update
from telegram.error import TelegramError

from bot.app import App
from bot.service.monitoring import Monitoring
from bot.service.polling import Poller
from bot.service.timer_job import TICK_SECONDS, TimerJob
from bot.service.waiting import Retries, unless_stopped, wait_for
from bot.service.web import listening
from bot.service.webhook import Webhook
from bot.storage.leadership import Leadership

log = logging.getLogger(__name__)

# A worker that does not poll asks this often whether Telegram, and its webhook, are still there.
PROBE_SECONDS = 10
# At a stop, the loops get this long to finish the transactions that they are in.
_PATIENCE_SECONDS = 3
# After a step the sender rests as long as the step took, so that under load more calls share each
# transaction, and taps get the processor in between.
_LONGEST_BREAK = 0.04


class Service:
    def __init__(self, app: App) -> None:
        self._app = app
        self._stop = asyncio.Event()
        self._sender_needed = asyncio.Event()
        self._deferred_ready = asyncio.Event()
        self._timers = TimerJob(app, self._stop)
        self._leadership = Leadership(app.database, self._sender_needed.set)
        self._poller = Poller(app)
        self._webhook = Webhook(app, self._take) if app.settings.webhook_url else None
        self._term: int | None = None
        app.inbox.deferred.on_ready = self._deferred_ready.set
        app.database.on_enqueue.append(self._sender_needed.set)
        app.sender.on_call_done = self._sender_needed.set

    def clock_moved(self) -> None:
        """Looks at the timers and the outbox at once, for a clock that is moved by hand."""
        self._timers.run_within(0)
        self._sender_needed.set()

    async def run(self, stop: asyncio.Event) -> None:
        """Runs until `stop` is set. Raises SetupError for what only the operator can mend."""
        settings = self._app.settings
        async with AsyncExitStack() as servers:
            if port := settings.metrics_port:
                monitoring = Monitoring(self._app, self._timers, self._leadership, self._webhook)
                site = monitoring.application()
                await servers.enter_async_context(
                    listening(site, settings.metrics_host, port, "METRICS")
                )
            if self._webhook:
                site, host = self._webhook.application(), settings.webhook_host
                await servers.enter_async_context(
                    listening(site, host, settings.webhook_port, "WEBHOOK")
                )
            async with self._timers.running(_PATIENCE_SECONDS):
                await self._run_loops(stop)

    async def _run_loops(self, stop: asyncio.Event) -> None:
        loops: list[Coroutine[Any, Any, None]] = [
            self._repeat("Receiving updates", self._receive),
            self._repeat("Sending", self._send),
            self._repeat("Handling deferred updates", self._resume_deferred),
            self._repeat("Watching the clock", self._watch_clock),
        ]
        if not self._app.database.file:
            loops.append(self._repeat("Choosing the sender", self._contend))
        tasks = [asyncio.create_task(loop) for loop in loops]
        try:
            await unless_stopped(stop, asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))
        finally:
            self._stop.set()
            self._sender_needed.set()
            self._deferred_ready.set()
            _, stuck = await asyncio.wait(tasks, timeout=_PATIENCE_SECONDS)
            for task in stuck:
                task.cancel()
            results = await asyncio.gather(*tasks, return_exceptions=True)
        for result in results:
            if isinstance(result, Exception):
                raise result

    async def _repeat(self, job: str, step: Callable[[], Awaitable[None]]) -> None:
        retries = Retries(job, self._stop)
        while not self._stop.is_set():
            try:
                await step()
            except Exception as error:
                await retries.failed(error)
            else:
                retries.succeeded()

    async def _receive(self) -> None:
        # Telegram allows one poller, so among several workers the sender polls.
        if self._webhook or not self._leadership.is_held:
            await self._probe()
        elif (updates := await unless_stopped(self._stop, self._poller.fetch())) is not None:
            self._app.outages.notice_suspension()
            await self._app.inbox.take_fetched(updates)

    async def _take(self, updates: Sequence[Update]) -> None:
        self._app.outages.notice_suspension()
        await self._app.inbox.take(updates)

    async def _probe(self) -> None:
        app = self._app
        asking: Awaitable[object] = (
            self._webhook.check() if self._webhook else app.telegram.get_me()
        )
        try:
            await unless_stopped(self._stop, asking)
        except TelegramError:
            app.outages.lose()
            raise
        if not self._stop.is_set():
            await self._take([])
        again_at = app.clock.monotonic() + PROBE_SECONDS
        while app.clock.monotonic() < again_at:
            must_poll = self._leadership.is_held and not self._webhook
            if must_poll or app.outages.is_lost or self._stop.is_set():
                return
            await wait_for(self._stop, 0.25)

    async def _resume_deferred(self) -> None:
        self._deferred_ready.clear()
        await self._app.inbox.resume_deferred()
        if not self._stop.is_set():
            await wait_for(self._deferred_ready, TICK_SECONDS)

    async def _watch_clock(self) -> None:
        self._app.outages.notice_suspension()
        # The job queue goes by the system's clock, and would oversleep if that is set back.
        self._timers.run_within(TICK_SECONDS)
        await self._app.outages.follow_clock()
        await wait_for(self._stop, TICK_SECONDS)

    async def _send(self) -> None:
        sender = self._app.sender
        self._sender_needed.clear()
        await self._app.outages.follow_clock()
        term = self._leadership.term if self._leadership.is_held else None
        if term != self._term:
            if not self._app.database.file:
                log.info("This worker %s the sender.", "is no longer" if term is None else "is now")
            self._term = term
            await sender.stand_down(_PATIENCE_SECONDS)
        wait = None
        if term is not None:
            began = time.monotonic()
            await sender.step()
            await asyncio.sleep(min(time.monotonic() - began, _LONGEST_BREAK))
            if (turn := sender.next_turn()) is not None:
                wait = max(turn - self._app.clock.now(), 0)
        if not self._stop.is_set():
            await wait_for(self._sender_needed, wait)

    async def _contend(self) -> None:
        await unless_stopped(self._stop, self._leadership.contend())
