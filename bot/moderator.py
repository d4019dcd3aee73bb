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

from bot import faults
from bot.clock import Clock
from bot.handlers import membership, routes
from bot.handlers.dispatch import dispatch, toast
from bot.handlers.enquiries import enquire
from bot.handlers.incoming import Incoming, Request
from bot.handlers.parsing import parse
from bot.handlers.throttle import Throttle
from bot.messages import Address, Answer
from bot.settings import Settings
from bot.storage import games, lines, updates
from bot.storage.database import Database, StorageUnavailable
from bot.table import paces, pauses
from bot.table.setup import DAY, HOUR
from bot.work import GameFault, House, Work
from locales import DEFAULT_LANGUAGE, language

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
        self._throttle = Throttle(settings)
        # Updates that could not be stored and will come again; None for a tap that was told so.
        self._unstored: dict[int, Incoming | None] = {}
        self._swept_at = 0.0

    async def handle(self, batch: Sequence[Update]) -> Handled:
        answers: dict[int, Answer] = {}
        admitted = self._admit(batch, answers)
        taps = {u.update_id: u.callback_query.id for u in batch if u.callback_query}
        refused_before = [id_ for id_ in taps if id_ in self._unstored]
        waiting = dict(admitted)
        try:
            await self._enquire(admitted)
            await self._commit(waiting, answers)
        except StorageUnavailable as error:
            log.error("The database is unavailable: %s", error)
            for id_, incoming in waiting.items():
                self._unstored[id_] = None if id_ in taps else incoming
                if isinstance(incoming, Request) and id_ in taps:
                    answers[id_] = _apology(incoming, "trouble.not_saved")
        else:
            for update in batch:
                self._unstored.pop(update.update_id, None)
        replies = [
            (t, answers.get(id_, Answer())) for id_, t in taps.items() if id_ not in refused_before
        ]
        return Handled(replies, stored=not waiting)

    async def run_timers(self) -> int:
        now = self._clock.now()
        if now - self._swept_at > DRAFTS_KEPT / 4:
            await self._sweep(now)
        ran = 0
        while (due := await self.next_timer()) is not None and due <= now:
            try:
                async with self._work() as work:
                    claimed = await games.claim_due(work.connection, work.now, TIMERS_A_BATCH)
                    for table in await work.load(claimed):
                        await work.run_timers(table)
            except GameFault as fault:
                await self._contain(fault)
                continue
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
        async def make_up(work: Work, game: str) -> None:
            if table := await work.table(game):
                await work.run_first(table, pauses.make_up_for_outage, until - since)

        for game in await games.hit_by_outage(connection, until + paces.FORUM_MARGIN):
            await self._within(connection, partial(make_up, game=game))

    # What the sender has found out.

    async def prompts_delivered(self, connection: AsyncConnection, game: str) -> None:
        async def start_clock(work: Work) -> None:
            if table := await work.table(game):
                await work.run_first(table, pauses.start_clock)

        await self._within(connection, start_clock)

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

    def _admit(self, batch: Sequence[Update], answers: dict[int, Answer]) -> dict[int, Incoming]:
        """Leaves out what is none of our business, and what comes too fast."""
        now = self._clock.now()
        admitted: dict[int, Incoming] = {}
        for update in batch:
            if update.update_id in self._unstored:
                incoming = self._unstored[update.update_id]
            else:
                incoming = parse(update, self._telegram, routes.GROUP_COMMANDS, now)
                if isinstance(incoming, Request) and not self._is_in_measure(incoming, now):
                    answers[update.update_id] = _apology(incoming, "trouble.too_fast")
                    continue
            if incoming:
                admitted.setdefault(update.update_id, incoming)
        return admitted

    def _is_in_measure(self, request: Request, now: float) -> bool:
        address = request.place.address
        if not self._throttle.admits(request.person or address.chat, now):
            return False
        if request.via != "tap":
            request.may_reply = self._throttle.may_reply(request.person, address, now)
        return request.may_reply or routes.route_for(request).is_essential

    async def _enquire(self, admitted: dict[int, Incoming]) -> None:
        await asyncio.gather(
            *(
                enquire(request, route, self._telegram, self._database)
                for request in admitted.values()
                if isinstance(request, Request)
                and (route := routes.route_for(request)).checks_sender
            )
        )

    async def _commit(self, waiting: dict[int, Incoming], answers: dict[int, Answer]) -> None:
        """All in one transaction; if that fails, one by one. Empties `waiting` as it goes."""
        try:
            answers |= await self._apply(waiting) if waiting else {}
            waiting.clear()
        except StorageUnavailable:
            raise
        except Exception:
            for id_, incoming in list(waiting.items()):
                answers |= await self._apply_alone(id_, incoming)
                del waiting[id_]

    async def _apply(self, batch: dict[int, Incoming]) -> dict[int, Answer]:
        answers = {}
        async with self._work() as work:
            fresh = await updates.claim(work.connection, batch, work.now)
            taps = (r for r in batch.values() if isinstance(r, Request) and r.via == "tap")
            await work.load({tap.args[0] for tap in taps if tap.args})
            for id_, incoming in batch.items():
                if id_ in fresh and (answer := await dispatch(work, incoming, self._throttle)):
                    answers[id_] = answer
        return answers

    async def _apply_alone(self, id_: int, incoming: Incoming) -> dict[int, Answer]:
        try:
            return await self._apply({id_: incoming})
        except StorageUnavailable:
            raise
        except GameFault as fault:
            await self._contain(fault)
        except Exception:
            log.exception("Update %s failed and is skipped", id_)
        async with self._work() as work:
            await updates.claim(work.connection, [id_], work.now)
        return {id_: _apology(incoming, "trouble.failed")} if isinstance(incoming, Request) else {}

    async def _contain(self, fault: GameFault) -> None:
        async with self._database.transaction() as connection:
            await faults.contain(fault, partial(self._work_on, connection))

    async def _within(
        self, connection: AsyncConnection, job: Callable[[Work], Awaitable[None]]
    ) -> None:
        """Runs a job inside somebody else's transaction."""
        try:
            async with self._work_on(connection) as work:
                await job(work)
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


def _apology(request: Request, key: str) -> Answer:
    """In his client's language, since the database may be out of reach."""
    code = request.sender.language if request.sender else DEFAULT_LANGUAGE
    return toast(language(code).text(key))
