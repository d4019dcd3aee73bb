"""Updates that wait together share one transaction."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from telegram import Bot, Update

from bot.bot_api.member_lookup import look_up_members
from bot.handlers import routes
from bot.handlers.incoming import Request
from bot.intake.dispatch import dispatch
from bot.intake.update_filter import Admitted, Declined, UpdateFilter, apology
from bot.messages import Answer
from bot.settings import Settings
from bot.storage import updates
from bot.storage.errors import StorageUnavailable, is_outage
from bot.transactions import GameFault, Transactions, UnitOfWork

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Handled:
    answers: list[tuple[str, Answer]]
    # False if the database was unavailable: the updates must come again.
    stored: bool


class Batches:
    def __init__(self, transactions: Transactions, telegram: Bot, settings: Settings) -> None:
        self._transactions = transactions
        self._database = transactions.database
        self._telegram = telegram
        self._filter = UpdateFilter(telegram, settings)
        # Updates that could not be stored and will come again, as they were first judged.
        self._unstored: dict[int, Admitted] = {}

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
            await self._look_up_members(waiting)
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

    def _admit(self, batch: Sequence[Update]) -> dict[int, Admitted]:
        now = self._transactions.clock.now()
        admitted: dict[int, Admitted] = {}
        for id_, update in {update.update_id: update for update in batch}.items():
            if found := self._unstored.get(id_) or self._filter.admit(update, now):
                admitted[id_] = found
        return admitted

    async def _look_up_members(self, admitted: dict[int, Admitted]) -> None:
        await asyncio.gather(
            *(
                look_up_members(request, route, self._telegram, self._database)
                for request in admitted.values()
                if isinstance(request, Request)
                and (route := routes.route_for(request)).checks_author
            )
        )

    async def _commit(self, waiting: dict[int, Admitted], answers: dict[int, Answer]) -> None:
        """All in one transaction; if that fails, one by one. Empties `waiting` as it goes."""
        try:
            answers |= await self._apply(waiting) if waiting else {}
            waiting.clear()
        except Exception as error:
            if is_outage(error):
                raise
            for id_, admitted in list(waiting.items()):
                answers |= await self._apply_alone(id_, admitted)
                del waiting[id_]

    async def _apply(self, batch: dict[int, Admitted]) -> dict[int, Answer]:
        answers = {}
        async with self._transactions.transaction() as work:
            fresh = await updates.claim(work.connection, batch, work.now)
            taps = (r for r in batch.values() if isinstance(r, Request) and r.via == "tap")
            await work.load({tap.args[0] for tap in taps if tap.args})
            for id_, admitted in batch.items():
                if id_ in fresh and (answer := await self._dispatch(work, admitted)):
                    answers[id_] = answer
        return answers

    async def _dispatch(self, work: UnitOfWork, admitted: Admitted) -> Answer | None:
        if isinstance(admitted, Declined):
            return admitted.answer
        return await dispatch(work, admitted, self._filter.throttle)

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
                    await self._transactions.contain(connection, fault)
            except Exception:
                log.exception("Update %s failed and is skipped", id_)
                break
        async with self._transactions.transaction() as work:
            await updates.claim(work.connection, [id_], work.now)
        return {id_: apology(admitted, "trouble.failed")} if isinstance(admitted, Request) else {}
