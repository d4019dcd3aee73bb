"""Drains the outbox within Telegram's limits: many calls in flight, but one a chat.

The database is the truth. The sender keeps only an index of when each chat is next due, reads a
chat's letters afresh when its turn comes, and removes them after the call. So a crash can repeat
the calls that were in flight, and can lose none.
"""

import asyncio
import logging
from collections import Counter, OrderedDict
from collections.abc import Callable, Collection

from sqlalchemy.ext.asyncio import AsyncConnection
from telegram import Bot

from bot.clock import Clock
from bot.delivery.courier import Courier, Outcome, Painter
from bot.delivery.desk import Desk, Turn
from bot.delivery.errands import Errand
from bot.delivery.failures import Cause, Failure
from bot.delivery.ledger import Ledger, Listener
from bot.delivery.limits import ChatLimits, OverallBudget
from bot.delivery.rota import FREE, Rota
from bot.settings import Settings
from bot.storage import mailboxes
from bot.storage.database import Database
from bot.storage.mailboxes import Mailbox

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
        self._courier = Courier(telegram, painter)
        self._limits = ChatLimits.of(settings)
        self._budget = OverallBudget(settings.messages_per_second)
        self._desks: OrderedDict[int, Desk] = OrderedDict()
        # None until the outbox has been read.
        self._rota: Rota | None = None
        # By chat: the errands in flight, and those that have ended but are not yet recorded.
        self._errands: dict[int, tuple[asyncio.Task[Outcome], Mailbox]] = {}
        self._has_news = False
        database.on_mail.append(self._notice_mail)
        self.on_errand_done: Callable[[], None] = lambda: None
        self.calls = 0
        self.deliveries = 0
        self.failures: Counter[Cause] = Counter()

    async def send_ready(self) -> int:
        """Sends all that the limits allow at this instant, and waits for it. How many calls?"""
        before = self.calls
        await self.step()
        while self._errands or self._has_news or self._is_due():
            await asyncio.gather(*(task for task, _ in self._errands.values()))
            await self.step()
        return self.calls - before

    async def step(self) -> None:
        """Records the errands that have ended and starts those that may go, in one transaction."""
        ended = self._ended()
        rota, self._rota = self._rota, None
        self._has_news = False
        async with self._database.transaction() as connection:
            await self._record(connection, ended)
            stirred = set(ended)
            if rota is None:
                rota = Rota()
                for chat in await mailboxes.chats_already_noticed(connection):
                    self._desk(chat).in_doubt = True
                    stirred.add(chat)
            stirred |= await mailboxes.take_news(connection)
            busy = self._errands.keys() - ended
            leaving = await self._choose(connection, rota, stirred - busy, len(busy))
        # After a failure the rota stays None, and is built again from the database.
        self._rota = rota
        for chat in ended:
            del self._errands[chat]
        for errand, box in leaving:
            lease = None if errand.is_free else self._budget.start(self._clock.now())
            task = asyncio.create_task(self._run(errand, lease))
            task.add_done_callback(lambda _: self.on_errand_done())
            self._errands[errand.to.chat] = task, box
        self._forget_quiet_chats()

    def next_turn(self) -> float | None:
        """When a step is needed, unless mail comes or an errand ends before that."""
        now = self._clock.now()
        if self._rota is None:
            return now
        if len(self._errands) >= MAX_IN_FLIGHT:
            return None
        return self._rota.next_turn(now, self._budget.ready_at(now))

    async def next_wakeup(self) -> float | None:
        async with self._database.reading() as connection:
            return self._clock.now() if await mailboxes.has_news(connection) else self.next_turn()

    async def stand_down(self, patience: float) -> None:
        """Gives the calls in flight some seconds to end, records them, and starts no more."""
        self._rota = None
        if not self._errands:
            return
        try:
            await asyncio.wait([task for task, _ in self._errands.values()], timeout=patience)
            async with self._database.transaction() as connection:
                await self._record(connection, self._ended())
        finally:
            for task, _ in self._errands.values():
                task.cancel()
            self._errands.clear()

    def _notice_mail(self) -> None:
        self._has_news = True

    def _is_due(self) -> bool:
        turn = self.next_turn()
        return turn is not None and turn <= self._clock.now()

    def _ended(self) -> list[int]:
        return [chat for chat, (task, _) in self._errands.items() if task.done()]

    async def _record(self, connection: AsyncConnection, chats: list[int]) -> None:
        ledger = Ledger(connection, self._listener, self._clock.now())
        for task, box in map(self._errands.__getitem__, chats):
            await ledger.record(task.result(), box)
        await ledger.write()

    async def _choose(
        self, connection: AsyncConnection, rota: Rota, stirred: Collection[int], busy: int
    ) -> list[tuple[Errand, Mailbox]]:
        boxes = await mailboxes.open_mailboxes(connection, stirred)
        now = self._clock.now()
        ledger = Ledger(connection, self._listener, now)
        turns = {chat: self._plan(chat, box, ledger, now) for chat, box in boxes.items()}
        # Chats that are equal in all else go in the order in which their mail was written.
        for chat in sorted(turns, key=lambda chat: _first_letter(turns[chat])):
            _book(rota, chat, turns[chat], now)

        room = self._budget.room(now)
        chosen = rota.take(now, paid=room, most=MAX_IN_FLIGHT - busy)
        others = await mailboxes.open_mailboxes(connection, set(chosen) - boxes.keys())
        turns |= {chat: self._plan(chat, box, ledger, now) for chat, box in others.items()}
        boxes |= others
        leaving = []
        for chat in chosen:
            turn = turns[chat]
            if turn and turn.at <= now and (turn.errand.is_free or room > 0):
                room -= not turn.errand.is_free
                leaving.append((turn.errand, boxes[chat]))
            else:
                _book(rota, chat, turn, now)
        await ledger.write()
        return leaving

    def _plan(self, chat: int, box: Mailbox, ledger: Ledger, now: float) -> Turn | None:
        turn, spent = self._desk(chat).plan(box, now)
        ledger.settle(spent)
        return turn

    async def _run(self, errand: Errand, lease: float | None) -> Outcome:
        outcome = await self._courier.run(errand)
        now = self._clock.now()
        if lease is not None:
            self._budget.finish(lease, now)
        self.calls += outcome.calls
        if outcome.failure:
            self.failures[outcome.failure.cause] += 1
        elif not errand.is_free:
            self.deliveries += 1
        if self._desk(errand.to.chat).note(errand, outcome.failure, self.deliveries, now):
            log.warning("A message is dropped: it keeps failing while others go through.")
            outcome.failure = Failure(Cause.REJECTED)
        return outcome

    def _desk(self, chat: int) -> Desk:
        if chat not in self._desks:
            self._desks[chat] = Desk(chat, self._limits)
        self._desks.move_to_end(chat)
        return self._desks[chat]

    def _forget_quiet_chats(self) -> None:
        now = self._clock.now()
        while self._desks and next(iter(self._desks.values())).is_forgettable(now):
            self._desks.popitem(last=False)


def _book(rota: Rota, chat: int, turn: Turn | None, now: float) -> None:
    if turn is None:
        rota.cancel(chat)
    else:
        errand = turn.errand
        rank = FREE if errand.is_free else errand.priority
        rota.book(chat, turn.at, rank, errand.message.game or chat, now)


def _first_letter(turn: Turn | None) -> int:
    return turn.errand.letters[0].id if turn else 0
