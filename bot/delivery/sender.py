"""Drains the outbox within Telegram's limits: many calls in flight, but one a chat.

The database is the truth. The sender keeps only an index of when each chat is next due, reads a
chat's rows afresh when its turn comes, and removes them after the call. So a crash can repeat
the calls that were in flight, and can lose none. All its waits are on the steady clock.
"""

import asyncio
import math
from collections import Counter, OrderedDict
from collections.abc import Callable, Collection

from sqlalchemy.ext.asyncio import AsyncConnection
from telegram import Bot

from bot.clock import Clock
from bot.delivery.api_caller import ApiCaller, Outcome, Painter
from bot.delivery.calls import PlannedCall, Tier
from bot.delivery.chat_queue import ChatQueue, Turns
from bot.delivery.chat_scheduler import ChatScheduler
from bot.delivery.failures import Cause
from bot.delivery.late_lines import LateLines
from bot.delivery.limits import ChatLimits, OverallBudget
from bot.delivery.outcome_recorder import OutcomeRecorder
from bot.settings import Settings
from bot.storage import outbox, outbox_rows
from bot.storage.database import Database
from bot.storage.outbox_rows import ChatOutbox
from bot.transactions.delivery_results import DeliveryResults

MAX_IN_FLIGHT = 128


class Sender:
    """Sends what the outbox holds. Only one worker's sender may run at a time."""

    def __init__(
        self,
        database: Database,
        telegram: Bot,
        clock: Clock,
        settings: Settings,
        results: DeliveryResults,
        painter: Painter,
    ) -> None:
        self._database = database
        self._clock = clock
        self._results = results
        self._caller = ApiCaller(telegram, painter, pays=settings.allow_paid_broadcast)
        self._per_second = settings.messages_per_second
        self._limits = ChatLimits.of(settings)
        self._budget = OverallBudget(settings.messages_per_second)
        self._queues: OrderedDict[int, ChatQueue] = OrderedDict()
        self._late_lines = LateLines(clock.monotonic())
        # None until the outbox has been read.
        self._scheduler: ChatScheduler | None = None
        # By chat: the calls in flight, and those that have ended but are not yet recorded.
        self._in_flight: dict[int, tuple[asyncio.Task[Outcome], ChatOutbox]] = {}
        self._has_fresh = False
        database.on_enqueue.append(self._notice_enqueue)
        self.on_call_done: Callable[[], None] = lambda: None
        # All calls, and the sends and edits that went through.
        self.calls = 0
        self.deliveries = 0
        self.failures: Counter[Cause] = Counter()

    async def send_ready(self) -> int:
        """Sends all that the limits allow at this instant, and returns the number of calls."""
        before = self.calls
        await self.step()
        while self._in_flight or self._has_fresh or self._seconds_to_wait() <= 0:
            await asyncio.gather(*(task for task, _ in self._in_flight.values()))
            await self.step()
        return self.calls - before

    async def step(self) -> None:
        """Records the calls that have ended and starts those that may go, in one transaction."""
        ended = self._ended()
        scheduler, self._scheduler = self._scheduler, None
        self._has_fresh = False
        async with self._database.transaction() as connection:
            await self._record(connection, ended)
            changed = set(ended)
            if scheduler is None:
                scheduler = ChatScheduler(self._per_second)
                self._late_lines = LateLines(self._clock.monotonic())
                for chat in await outbox_rows.chats_already_noticed(connection):
                    self._queue(chat).in_doubt = True
                    changed.add(chat)
            changed |= await outbox_rows.take_fresh(connection)
            busy = self._in_flight.keys() - ended
            leaving = await self._choose(connection, scheduler, changed - busy, len(busy))
            warnings = self._late_lines.take_warnings(self._clock.monotonic())
            await outbox.enqueue(connection, warnings, self._clock.now())
        # After a failure the scheduler stays None, and is built again from the database.
        self._scheduler = scheduler
        for chat in ended:
            del self._in_flight[chat]
        for call, box in leaving:
            self._in_flight[call.to.chat] = self._start(call), box
        self._forget_quiet_chats()

    def next_turn(self) -> float | None:
        """The Unix time at which a step is needed, unless a message comes or a call ends first."""
        seconds = self._seconds_to_wait()
        return None if seconds == math.inf else self._clock.now() + seconds

    async def next_wakeup(self) -> float | None:
        """Like `next_turn`, but it also looks for messages that the sender has yet to see."""
        async with self._database.reading() as connection:
            has_fresh = await outbox_rows.has_fresh(connection)
        return self._clock.now() if has_fresh else self.next_turn()

    async def stand_down(self, patience: float) -> None:
        """Gives the calls in flight some seconds to end, records them, and starts no more."""
        self._scheduler = None
        if not self._in_flight:
            return
        try:
            await asyncio.wait([task for task, _ in self._in_flight.values()], timeout=patience)
            async with self._database.transaction() as connection:
                await self._record(connection, self._ended())
        finally:
            for task, _ in self._in_flight.values():
                task.cancel()
            self._in_flight.clear()

    def _notice_enqueue(self) -> None:
        self._has_fresh = True

    def _seconds_to_wait(self) -> float:
        if self._scheduler is None:
            return 0
        now = self._clock.monotonic()
        moments = [self._late_lines.next_warning() or math.inf]
        if len(self._in_flight) < MAX_IN_FLIGHT:
            moments += self._scheduler.moments(lambda tier: self._budget.ready_at(tier, now))
        return min(moments) - now

    def _ended(self) -> list[int]:
        return [chat for chat, (task, _) in self._in_flight.items() if task.done()]

    async def _record(self, connection: AsyncConnection, chats: list[int]) -> None:
        recorder = OutcomeRecorder(connection, self._results, self._clock.now())
        for task, box in map(self._in_flight.__getitem__, chats):
            await recorder.record(task.result(), box)
        await recorder.write()

    async def _choose(
        self,
        connection: AsyncConnection,
        scheduler: ChatScheduler,
        changed: Collection[int],
        busy: int,
    ) -> list[tuple[PlannedCall, ChatOutbox]]:
        """Plans the chats that have changed, and picks the calls that start now."""
        boxes = await outbox_rows.read_chats(connection, changed)
        now, unix_time = self._clock.monotonic(), self._clock.now()
        recorder = OutcomeRecorder(connection, self._results, unix_time)

        def plan(chat: int, box: ChatOutbox) -> Turns:
            turns, obsolete = self._queue(chat).plan(box, now, unix_time)
            self._late_lines.watch(chat, box.rows if turns else (), obsolete)
            recorder.settle(obsolete)
            return turns

        turns = {chat: plan(chat, box) for chat, box in boxes.items()}
        # Chats that are equal in all else go in the order in which their rows were written.
        for chat in sorted(turns, key=lambda chat: _first_row(turns[chat])):
            scheduler.book(chat, turns[chat], now)

        room = {tier: self._budget.room(tier, now) for tier in Tier}
        chosen = scheduler.take(now, room.__getitem__, MAX_IN_FLIGHT - busy)
        others = await outbox_rows.read_chats(connection, chosen.keys() - boxes.keys())
        turns |= {chat: plan(chat, box) for chat, box in others.items()}
        boxes |= others
        leaving = []
        for chat, tier in chosen.items():
            if (turn := turns[chat].get(tier)) and turn.at <= now:
                leaving.append((turn.call, boxes[chat]))
            else:
                scheduler.book(chat, turns[chat], now)
        await recorder.write()
        return leaving

    def _start(self, call: PlannedCall) -> asyncio.Task[Outcome]:
        lease = None if call.is_free else self._budget.start(self._clock.monotonic())

        def finish(_: object) -> None:
            # A task that is cancelled before it runs would skip any clean-up inside it.
            if lease is not None:
                self._budget.finish(lease, self._clock.monotonic())
            self.on_call_done()

        task = asyncio.create_task(self._run(call))
        task.add_done_callback(finish)
        return task

    async def _run(self, call: PlannedCall) -> Outcome:
        outcome = await self._caller.run(call)
        self.calls += not call.is_local
        if outcome.failure:
            self.failures[outcome.failure.cause] += 1
        elif not call.is_free:
            self.deliveries += 1
        self._queue(call.to.chat).note(outcome, self.deliveries, self._clock.monotonic())
        return outcome

    def _queue(self, chat: int) -> ChatQueue:
        if chat not in self._queues:
            self._queues[chat] = ChatQueue(chat, self._limits)
        self._queues.move_to_end(chat)
        return self._queues[chat]

    def _forget_quiet_chats(self) -> None:
        now = self._clock.monotonic()
        for _ in range(len(self._queues)):
            chat, queue = next(iter(self._queues.items()))
            if not queue.is_rested(now):
                return
            if queue.has_rows:
                self._queues.move_to_end(chat)
                return
            del self._queues[chat]


def _first_row(turns: Turns) -> int:
    return min((turn.call.id for turn in turns.values()), default=0)
