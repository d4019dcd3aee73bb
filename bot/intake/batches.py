"""A batch of updates on its way to the handlers: filtered, checked with Telegram, committed."""

import asyncio
import json
import logging
import math
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass

from telegram import Bot, Update

from bot.bot_api.client import read_update
from bot.bot_api.downloads import with_content
from bot.bot_api.member_lookup import group_concerned, with_membership
from bot.handlers import routes
from bot.handlers.incoming import Request
from bot.intake.clock_skew import ClockSkew
from bot.intake.deferred import Arrival, DeferredQueues
from bot.intake.update_commits import Item, UpdateCommits, is_tap
from bot.intake.update_filter import Admitted, Declined, UpdateFilter, apology
from bot.messages import Answer
from bot.preferences.setup_file import MAX_BYTES
from bot.settings import Settings
from bot.storage import deferred_updates
from bot.storage.errors import StorageUnavailable
from bot.transactions import Transactions

log = logging.getLogger(__name__)

# No member check takes this long, so the worker that deferred such an update has died.
ORPHANED_SECONDS = 30

# The id of a tap, and its answer.
Reply = tuple[str, Answer]


@dataclass(frozen=True)
class Handled:
    answers: list[Reply]
    # False if the database was unavailable: the updates must come again.
    stored: bool


class Batches:
    def __init__(self, transactions: Transactions, telegram: Bot, settings: Settings) -> None:
        self._database = transactions.database
        self._clock = transactions.clock
        self._telegram = telegram
        self._filter = UpdateFilter(telegram, settings, self._clock)
        self._commits = UpdateCommits(transactions, self._filter.throttle)
        self.skew = ClockSkew(self._clock)
        self.deferred = DeferredQueues()
        # Updates that could not be stored and will come again, as they were first judged.
        self._unstored: dict[int, Admitted] = {}
        self._orphans_sought_at: float | None = None
        self._resuming = asyncio.Lock()

    async def handle(
        self, batch: Sequence[Update], first: Callable[[], Awaitable[None]], patience: float
    ) -> Handled:
        """Runs `first`, and then stores the updates.

        One whose member check or file takes longer than `patience` seconds is stored as deferred.
        """
        taken = {arrival.id for arrival in self.deferred}
        new = {update.update_id: update for update in batch if update.update_id not in taken}
        taps = {id_: u.callback_query.id for id_, u in new.items() if u.callback_query}
        unanswered = {id_: tap for id_, tap in taps.items() if id_ not in self._unstored}
        self.skew.observe(new.values())
        waiting = {id_: admitted for id_, u in new.items() if (admitted := self._admit(u))}
        answers: dict[int, Answer] = {}
        try:
            await first()
            arrivals = [await self._start_check(new[id_], each) for id_, each in waiting.items()]
            if checks := [arrival.check for arrival in arrivals if arrival.check]:
                await asyncio.wait(checks, timeout=patience)
            async for committed in self._commits.commit(self._in_senders_order(arrivals)):
                arrival = committed.item.arrival
                del waiting[arrival.id]
                if committed.item.action == "defer" and committed.is_fresh:
                    self.deferred.add(arrival)
                    unanswered.pop(arrival.id, None)
                elif committed.answer:
                    answers[arrival.id] = committed.answer
        except StorageUnavailable as error:
            log.error("The database is unavailable: %s", error)
            answers |= self._remember_unstored(waiting)
        else:
            for id_ in new:
                self._unstored.pop(id_, None)
        replies = [(tap, answers.get(id_, Answer())) for id_, tap in unanswered.items()]
        # Taps that were turned down earlier must not keep newer ones from their answers.
        is_spent = all(id_ in taps and id_ not in unanswered for id_ in waiting)
        return Handled(replies, stored=is_spent)

    async def resume(self, reply: Callable[[Reply], None]) -> int:
        """Handles the deferred updates that are ready, and returns how many there were."""
        async with self._resuming:
            items = [Item(arrival, "resume") for arrival in self.deferred.ready()]
            async for committed in self._commits.commit(items):
                arrival = committed.item.arrival
                self.deferred.remove(arrival)
                if committed.is_fresh and (tap := arrival.update.callback_query):
                    reply((tap.id, committed.answer or Answer()))
        return len(items)

    async def adopt_orphans(self) -> None:
        """Takes over the updates that an earlier process, or a dead worker, had deferred."""
        steady, last = self._clock.monotonic(), self._orphans_sought_at
        if last is not None and (self._database.file or steady < last + ORPHANED_SECONDS):
            return
        # To take a living worker's does no harm: only one of the two can claim the row.
        before = math.inf if last is None else self._clock.now() - ORPHANED_SECONDS
        async with self._database.reading() as connection:
            payloads = await deferred_updates.before(connection, before)
        taken = {arrival.id for arrival in self.deferred}
        for update in (read_update(json.loads(text), self._telegram) for text in payloads):
            if update.update_id not in taken:
                self.deferred.add(
                    await self._start_check(update, self._admit(update) or Declined())
                )
        self._orphans_sought_at = steady

    def _admit(self, update: Update) -> Admitted | None:
        if judged := self._unstored.get(update.update_id):
            return judged
        try:
            return self._filter.admit(update, self.skew.telegram_now())
        except Exception:
            log.exception("Update %d cannot be read, and is skipped.", update.update_id)
            return None

    async def _start_check(self, update: Update, admitted: Admitted) -> Arrival:
        if isinstance(admitted, Request):
            if admitted.file and admitted.file.size <= MAX_BYTES:
                fetching = with_content(admitted, admitted.file, self._telegram)
                return Arrival(update, admitted, asyncio.create_task(fetching))
            route = routes.route_for(admitted)
            if route.checks_author and (chat := await group_concerned(admitted, self._database)):
                checking = with_membership(admitted, route, self._telegram, chat)
                return Arrival(update, admitted, asyncio.create_task(checking))
        return Arrival(update, admitted)

    def _in_senders_order(self, arrivals: Iterable[Arrival]) -> list[Item]:
        """Defers those that are not ready, and whatever their senders sent after them."""
        held_up = self.deferred.senders() - {None}
        items = []
        for arrival in arrivals:
            if not arrival.is_ready:
                held_up.add(arrival.sender)
            items.append(Item(arrival, "defer" if arrival.sender in held_up else "handle"))
        return items

    def _remember_unstored(self, waiting: dict[int, Admitted]) -> dict[int, Answer]:
        """Returns the taps' answers. A tap that is told that it was not saved must never count."""
        answers = {}
        for id_, admitted in waiting.items():
            if is_tap(admitted):
                admitted = Declined(apology(admitted, "trouble.not_saved"))
            if isinstance(admitted, Declined) and admitted.answer:
                answers[id_] = admitted.answer
            self._unstored[id_] = admitted
        return answers
