"""Drains the outbox within Telegram's limits: many calls in flight, but one a chat.

The database is the truth. The sender keeps only an index of when each chat is next due, reads a
chat's rows afresh when its turn comes, and removes them after the call. So a crash can repeat
the calls that were in flight, and can lose none.
"""

import asyncio
import logging
from collections import Counter, OrderedDict
from collections.abc import Callable, Collection

from sqlalchemy.ext.asyncio import AsyncConnection
from telegram import Bot

from bot.clock import Clock
from bot.delivery.api_caller import ApiCaller, Outcome, Painter
from bot.delivery.call_planner import PlannedCall
from bot.delivery.chat_queue import ChatQueue, Turn
from bot.delivery.chat_scheduler import FREE, ChatScheduler
from bot.delivery.failures import Cause, Failure
from bot.delivery.limits import ChatLimits, OverallBudget
from bot.delivery.outcome_recorder import Listener, OutcomeRecorder
from bot.settings import Settings
from bot.storage import outbox_rows
from bot.storage.database import Database
from bot.storage.outbox_rows import ChatOutbox

log = logging.getLogger(__name__)

MAX_IN_FLIGHT = 128


class Sender:
    def __init__(
        self,
        database: Database,
        telegram: Bot,
        clock: Clock,
        settings: Settings,
        listener: Listener,
        painter: Painter,
    ) -> None:
        self._database = database
        self._clock = clock
        self._listener = listener
        self._caller = ApiCaller(telegram, painter)
        self._limits = ChatLimits.of(settings)
        self._budget = OverallBudget(settings.messages_per_second)
        self._queues: OrderedDict[int, ChatQueue] = OrderedDict()
        # None until the outbox has been read.
        self._scheduler: ChatScheduler | None = None
        # By chat: the calls in flight, and those that have ended but are not yet recorded.
        self._in_flight: dict[int, tuple[asyncio.Task[Outcome], ChatOutbox]] = {}
        self._has_fresh = False
        database.on_enqueue.append(self._notice_enqueue)
        self.on_call_done: Callable[[], None] = lambda: None
        self.calls = 0
        self.deliveries = 0
        self.failures: Counter[Cause] = Counter()

    async def send_ready(self) -> int:
        """Sends all that the limits allow at this instant, and waits for it. How many calls?"""
        before = self.calls
        await self.step()
        while self._in_flight or self._has_fresh or self._is_due():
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
            stirred = set(ended)
            if scheduler is None:
                scheduler = ChatScheduler()
                for chat in await outbox_rows.chats_already_noticed(connection):
                    self._queue(chat).in_doubt = True
                    stirred.add(chat)
            stirred |= await outbox_rows.take_fresh(connection)
            busy = self._in_flight.keys() - ended
            leaving = await self._choose(connection, scheduler, stirred - busy, len(busy))
        # After a failure the scheduler stays None, and is built again from the database.
        self._scheduler = scheduler
        for chat in ended:
            del self._in_flight[chat]
        for call, box in leaving:
            lease = None if call.is_free else self._budget.start(self._clock.now())
            task = asyncio.create_task(self._run(call, lease))
            task.add_done_callback(lambda _: self.on_call_done())
            self._in_flight[call.to.chat] = task, box
        self._forget_quiet_chats()

    def next_turn(self) -> float | None:
        """When a step is needed, unless mail comes or a call ends before that."""
        now = self._clock.now()
        if self._scheduler is None:
            return now
        if len(self._in_flight) >= MAX_IN_FLIGHT:
            return None
        return self._scheduler.next_turn(now, self._budget.ready_at(now))

    async def next_wakeup(self) -> float | None:
        async with self._database.reading() as connection:
            return (
                self._clock.now() if await outbox_rows.has_fresh(connection) else self.next_turn()
            )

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

    def _is_due(self) -> bool:
        turn = self.next_turn()
        return turn is not None and turn <= self._clock.now()

    def _ended(self) -> list[int]:
        return [chat for chat, (task, _) in self._in_flight.items() if task.done()]

    async def _record(self, connection: AsyncConnection, chats: list[int]) -> None:
        recorder = OutcomeRecorder(connection, self._listener, self._clock.now())
        for task, box in map(self._in_flight.__getitem__, chats):
            await recorder.record(task.result(), box)
        await recorder.write()

    async def _choose(
        self,
        connection: AsyncConnection,
        scheduler: ChatScheduler,
        stirred: Collection[int],
        busy: int,
    ) -> list[tuple[PlannedCall, ChatOutbox]]:
        boxes = await outbox_rows.read_chats(connection, stirred)
        now = self._clock.now()
        recorder = OutcomeRecorder(connection, self._listener, now)
        turns = {chat: self._plan(chat, box, recorder, now) for chat, box in boxes.items()}
        # Chats that are equal in all else go in the order in which their mail was written.
        for chat in sorted(turns, key=lambda chat: _first_row(turns[chat])):
            _book(scheduler, chat, turns[chat], now)

        room = self._budget.room(now)
        chosen = scheduler.take(now, paid=room, most=MAX_IN_FLIGHT - busy)
        others = await outbox_rows.read_chats(connection, set(chosen) - boxes.keys())
        turns |= {chat: self._plan(chat, box, recorder, now) for chat, box in others.items()}
        boxes |= others
        leaving = []
        for chat in chosen:
            turn = turns[chat]
            if turn and turn.at <= now and (turn.call.is_free or room > 0):
                room -= not turn.call.is_free
                leaving.append((turn.call, boxes[chat]))
            else:
                _book(scheduler, chat, turn, now)
        await recorder.write()
        return leaving

    def _plan(
        self, chat: int, box: ChatOutbox, recorder: OutcomeRecorder, now: float
    ) -> Turn | None:
        turn, spent = self._queue(chat).plan(box, now)
        recorder.settle(spent)
        return turn

    async def _run(self, call: PlannedCall, lease: float | None) -> Outcome:
        outcome = await self._caller.run(call)
        now = self._clock.now()
        if lease is not None:
            self._budget.finish(lease, now)
        self.calls += outcome.calls
        if outcome.failure:
            self.failures[outcome.failure.cause] += 1
        elif not call.is_free:
            self.deliveries += 1
        if self._queue(call.to.chat).note(call, outcome.failure, self.deliveries, now):
            log.warning("A message is dropped: it keeps failing while others go through.")
            outcome.failure = Failure(Cause.REJECTED)
        return outcome

    def _queue(self, chat: int) -> ChatQueue:
        if chat not in self._queues:
            self._queues[chat] = ChatQueue(chat, self._limits)
        self._queues.move_to_end(chat)
        return self._queues[chat]

    def _forget_quiet_chats(self) -> None:
        now = self._clock.now()
        while self._queues and next(iter(self._queues.values())).is_forgettable(now):
            self._queues.popitem(last=False)


def _book(scheduler: ChatScheduler, chat: int, turn: Turn | None, now: float) -> None:
    if turn is None:
        scheduler.cancel(chat)
    else:
        call = turn.call
        rank = FREE if call.is_free else call.priority
        scheduler.book(chat, turn.at, rank, call.message.game or chat, now)


def _first_row(turn: Turn | None) -> int:
    return turn.call.rows[0].id if turn else 0
