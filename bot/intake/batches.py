"""Updates that wait together share one transaction."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TypeGuard

from telegram import Bot, Update

from bot.bot_api.member_lookup import group_concerned, with_membership
from bot.handlers import routes
from bot.handlers.incoming import Request
from bot.intake.dispatch import dispatch
from bot.intake.update_filter import Admitted, Declined, UpdateFilter, apology
from bot.messages import Answer
from bot.settings import Settings
from bot.storage import updates
from bot.storage.errors import StorageUnavailable
from bot.transactions import GameFault, Transactions, UnitOfWork

log = logging.getLogger(__name__)

_Item = tuple[int, Admitted]
_Answers = dict[int, Answer | None]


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
        self._filter = UpdateFilter(telegram, settings, transactions.clock)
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
        async def look_up(id_: int, request: Request) -> None:
            route = routes.route_for(request)
            if route.checks_author and (chat := await group_concerned(request, self._database)):
                admitted[id_] = await with_membership(request, route, self._telegram, chat)

        await asyncio.gather(
            *(look_up(i, r) for i, r in admitted.items() if isinstance(r, Request))
        )

    async def _commit(self, waiting: dict[int, Admitted], answers: dict[int, Answer]) -> None:
        """Handles the updates, and takes each out of `waiting` once it is stored."""
        if not waiting:
            return
        commits = self._transactions.commit_batch(list(waiting.items()), self._apply, self._recover)
        async for stored in commits:
            for id_, answer in stored.items():
                del waiting[id_]
                answers[id_] = answer or Answer()

    async def _apply(self, work: UnitOfWork, batch: Sequence[_Item]) -> _Answers:
        fresh = await updates.claim(work.connection, [id_ for id_, _ in batch], work.now)
        await work.load({each.args[0] for _, each in batch if _is_tap(each) and each.args})
        return {
            id_: await self._dispatch(work, each) if id_ in fresh else None for id_, each in batch
        }

    async def _dispatch(self, work: UnitOfWork, admitted: Admitted) -> Answer | None:
        if isinstance(admitted, Declined):
            return admitted.answer
        return await dispatch(work, admitted, self._filter.throttle)

    async def _recover(self, item: _Item, error: Exception, *, may_retry: bool = True) -> _Answers:
        """Pauses the game that an update failed in, and tries again. A tap is told instead."""
        id_, admitted = item
        if isinstance(error, GameFault):
            await self._transactions.pause_faulty(error)
            if may_retry and not _is_tap(admitted):
                try:
                    return await self._transactions.commit(self._apply, [item])
                except StorageUnavailable:
                    raise
                except Exception as again:
                    return await self._recover(item, again, may_retry=False)
        else:
            log.error("Update %s failed and is skipped", id_, exc_info=error)
        answer = apology(admitted, "trouble.failed") if isinstance(admitted, Request) else None
        return await self._transactions.commit(self._apply, [(id_, Declined(answer))])


def _is_tap(admitted: Admitted) -> TypeGuard[Request]:
    return isinstance(admitted, Request) and admitted.via == "tap"
