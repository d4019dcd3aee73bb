"""Takes updates and due timers through one transaction each, a batch at a time."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from random import Random

from sqlalchemy.ext.asyncio import AsyncConnection
from telegram import Bot, Update

from bot.clock import Clock
from bot.handlers import membership, routes
from bot.handlers.dispatch import dispatch
from bot.handlers.door import Admitted, Declined, Door, apology
from bot.handlers.enquiries import enquire
from bot.handlers.incoming import Request
from bot.messages import Address, Answer
from bot.settings import Settings
from bot.storage import games, lines, updates
from bot.storage.database import Database, Deadlock, StorageUnavailable, is_storage_trouble
from bot.table import paces, pauses
from bot.table.setup import DAY, HOUR
from bot.table.state import Table
from bot.work import GameFault, House, Work, faults

log = logging.getLogger(__name__)

ALLOWED_UPDATES = ("message", "callback_query", "my_chat_member", "chat_member")
# Small enough that the first reports of a crowd of deadlines go out while the rest are worked out.
TIMERS_A_BATCH = 20
# Telegram keeps an update for one day.
UPDATES_KEPT = 2 * DAY
DRAFTS_KEPT = HOUR


@dataclass(frozen=True)
class Handled:
    answers: list[tuple[str, Answer]]
    # False if the database was unavailable: the updates must come again.
    stored: bool


class Moderator:
    def __init__(
        self, database: Database, telegram: Bot, clock: Clock, settings: Settings, entropy: Random
    ) -> None:
        self._database = database
        self._telegram = telegram
        self._clock = clock
        self._house = House(telegram.username, settings, entropy)
        self._door = Door(telegram, settings)
        # Updates that could not be stored and will come again, as they were first judged.
        self._unstored: dict[int, Admitted] = {}
        self._swept_at = 0.0

    async def handle(
        self, batch: Sequence[Update], first: Callable[[], Awaitable[None]]
    ) -> Handled:
        """Nothing is stored unless `first` has been: no deadline may pass before it has moved."""
        taps = {u.update_id: u.callback_query.id for u in batch if u.callback_query}
        unanswered = {id_: tap for id_, tap in taps.items() if id_ not in self._unstored}
        waiting = self._admit(batch)
        answers: dict[int, Answer] = {}
        try:
            await first()
            await self._enquire(waiting)
            await self._commit(waiting, answers)
        except StorageUnavailable as error:
            log.error("The database is unavailable: %s", error)
            for id_, admitted in waiting.items():
                if id_ in taps and isinstance(admitted, Request):
                    admitted = Declined(apology(admitted, "trouble.not_saved"))
                if isinstance(admitted, Declined) and admitted.answer:
                    answers[id_] = admitted.answer
                self._unstored[id_] = admitted
        else:
            for update in batch:
                self._unstored.pop(update.update_id, None)
        replies = [(tap, answers.get(id_, Answer())) for id_, tap in unanswered.items()]
        # Taps that were turned down earlier must not keep newer ones from their answers.
        is_spent = all(id_ in taps and id_ not in unanswered for id_ in waiting)
        return Handled(replies, stored=is_spent)

    async def run_timers(self) -> int:
        now = self._clock.now()
        if now - self._swept_at > DRAFTS_KEPT / 4:
            await self._sweep(now)
        ran = 0
        while (due := await self.next_timer()) is not None and due <= now:
            claimed: list[str] = []
            try:
                async with self._work() as work:
                    claimed = await games.claim_due(work.connection, work.now, TIMERS_A_BATCH)
                    for table in await work.load(claimed):
                        await work.run_timers(table)
            except Exception as error:
                if _is_outage(error) or not claimed:
                    raise
                for game in claimed:
                    async with self._database.transaction() as connection:
                        await self._in_game(connection, game, Work.run_timers)
            if not claimed:
                break
            ran += len(claimed)
        return ran

    async def next_timer(self) -> float | None:
        async with self._database.reading() as connection:
            return await games.next_due(connection)

    async def make_up_for_outage(
        self, connection: AsyncConnection, since: float, until: float
    ) -> None:
        async def make_up(work: Work, table: Table) -> None:
            await work.run_first(table, pauses.make_up_for_outage, until - since)

        for game in await games.hit_by_outage(connection, until + paces.FORUM_MARGIN):
            await self._in_game(connection, game, make_up)

    # What the sender has found out.

    async def prompts_delivered(self, connection: AsyncConnection, game: str) -> None:
        async def start_clock(work: Work, table: Table) -> None:
            await work.run_first(table, pauses.start_clock)

        await self._in_game(connection, game, start_clock)

    async def person_unreachable(self, connection: AsyncConnection, person: int) -> None:
        await self._within(connection, partial(membership.person_unreachable, person=person))

    async def group_gone(self, connection: AsyncConnection, chat: int) -> None:
        await self._within(connection, partial(membership.group_gone, chat=chat))

    async def group_muted(self, connection: AsyncConnection, address: Address) -> None:
        await self._within(connection, partial(membership.group_muted, address=address))

    async def group_back(self, connection: AsyncConnection, address: Address) -> None:
        await self._within(connection, partial(membership.group_back, address=address))

    async def topic_gone(self, connection: AsyncConnection, address: Address) -> None:
        await self._within(connection, partial(membership.topic_gone, address=address))

    async def group_migrated(self, connection: AsyncConnection, old: int, new: int) -> None:
        await self._within(connection, partial(membership.group_migrated, old=old, new=new))

    async def deletion_refused(self, connection: AsyncConnection, chat: int) -> None:
        await self._within(connection, partial(membership.deletion_refused, chat=chat))

    def _admit(self, batch: Sequence[Update]) -> dict[int, Admitted]:
        now = self._clock.now()
        admitted: dict[int, Admitted] = {}
        for id_, update in {update.update_id: update for update in batch}.items():
            if found := self._unstored.get(id_) or self._door.admit(update, now):
                admitted[id_] = found
        return admitted

    async def _enquire(self, admitted: dict[int, Admitted]) -> None:
        await asyncio.gather(
            *(
                enquire(request, route, self._telegram, self._database)
                for request in admitted.values()
                if isinstance(request, Request)
                and (route := routes.route_for(request)).checks_sender
            )
        )

    async def _commit(self, waiting: dict[int, Admitted], answers: dict[int, Answer]) -> None:
        """All in one transaction; if that fails, one by one. Empties `waiting` as it goes."""
        try:
            answers |= await self._apply(waiting) if waiting else {}
            waiting.clear()
        except Exception as error:
            if _is_outage(error):
                raise
            for id_, admitted in list(waiting.items()):
                answers |= await self._apply_alone(id_, admitted)
                del waiting[id_]

    async def _apply(self, batch: dict[int, Admitted]) -> dict[int, Answer]:
        answers = {}
        async with self._work() as work:
            fresh = await updates.claim(work.connection, batch, work.now)
            taps = (r for r in batch.values() if isinstance(r, Request) and r.via == "tap")
            await work.load({tap.args[0] for tap in taps if tap.args})
            for id_, admitted in batch.items():
                if id_ in fresh and (answer := await self._dispatch(work, admitted)):
                    answers[id_] = answer
        return answers

    async def _dispatch(self, work: Work, admitted: Admitted) -> Answer | None:
        if isinstance(admitted, Declined):
            return admitted.answer
        return await dispatch(work, admitted, self._door.throttle)

    async def _apply_alone(self, id_: int, admitted: Admitted) -> dict[int, Answer]:
        """What ran into a faulty game is tried again once that is paused; a tap is told instead."""
        is_tap = isinstance(admitted, Request) and admitted.via == "tap"
        for _ in range(1 if is_tap else 2):
            try:
                return await self._apply({id_: admitted})
            except StorageUnavailable:
                raise
            except GameFault as fault:
                async with self._database.transaction() as connection:
                    await faults.contain(fault, partial(self._work_on, connection))
            except Exception:
                log.exception("Update %s failed and is skipped", id_)
                break
        async with self._work() as work:
            await updates.claim(work.connection, [id_], work.now)
        return {id_: apology(admitted, "trouble.failed")} if isinstance(admitted, Request) else {}

    async def _in_game(
        self, connection: AsyncConnection, game: str, job: Callable[[Work, Table], Awaitable[None]]
    ) -> None:
        """Runs a job on one game inside somebody else's transaction. Any error is that game's."""
        try:
            async with self._work_on(connection) as work:
                if table := await work.table(game):
                    await job(work, table)
        except Exception as error:
            if is_storage_trouble(error):
                raise
            await faults.contain(faults.blame(game, error), partial(self._work_on, connection))

    async def _within(
        self, connection: AsyncConnection, job: Callable[[Work], Awaitable[None]]
    ) -> None:
        """Runs a job inside somebody else's transaction; again if it had to pause a faulty game."""
        for _ in range(2):
            try:
                async with self._work_on(connection) as work:
                    await job(work)
                return
            except GameFault as fault:
                await faults.contain(fault, partial(self._work_on, connection))

    @asynccontextmanager
    async def _work(self) -> AsyncIterator[Work]:
        async with self._database.transaction() as connection:
            work = Work(connection, self._house, self._clock.now())
            yield work
            await work.flush()

    @asynccontextmanager
    async def _work_on(self, connection: AsyncConnection) -> AsyncIterator[Work]:
        async with connection.begin_nested():
            work = Work(connection, self._house, self._clock.now())
            yield work
            await work.flush()

    async def _sweep(self, now: float) -> None:
        async with self._database.transaction() as connection:
            await updates.forget_before(connection, now - UPDATES_KEPT)
            await lines.drop_drafts_before(connection, now - DRAFTS_KEPT)
        self._swept_at = now


def _is_outage(error: Exception) -> bool:
    """After a deadlock with another worker, smaller transactions go through at once."""
    return isinstance(error, StorageUnavailable) and not isinstance(error, Deadlock)
