"""Running updates through their handlers, each exactly once, a batch to a transaction."""

import logging
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeGuard

from bot.handlers.incoming import Request
from bot.intake import bans
from bot.intake.deferred import Arrival
from bot.intake.dispatch import dispatch
from bot.intake.double_taps import HandledTap, LastTaps
from bot.intake.throttle import Throttle
from bot.intake.update_filter import Admitted, Declined, apology
from bot.messages import Answer
from bot.storage import deferred_updates, updates
from bot.storage.errors import StorageUnavailable
from bot.transactions import GameFault, Transactions, UnitOfWork

log = logging.getLogger(__name__)

# A double tap's second half may wait this long for its member check.
_TAPS_KEPT_SECONDS = 60


@dataclass(frozen=True)
class Item:
    """An update in a batch. A new one is handled or deferred, and a deferred one is resumed."""

    arrival: Arrival
    action: Literal["handle", "defer", "resume"]


@dataclass(frozen=True)
class Committed:
    """What became of an item. It is not fresh if it had been taken before."""

    item: Item
    is_fresh: bool
    answer: Answer | None = None
    # It was handled, and was not the second half of a double tap.
    has_acted: bool = False


def is_tap(admitted: Admitted) -> TypeGuard[Request]:
    return isinstance(admitted, Request) and admitted.via == "tap"


def _as_tap(arrival: Arrival, answer: Answer | None, at: float | None = None) -> HandledTap | None:
    return HandledTap(arrival.admitted, answer, at) if is_tap(arrival.admitted) else None


class UpdateCommits:
    def __init__(self, transactions: Transactions, throttle: Throttle) -> None:
        self._transactions = transactions
        self._throttle = throttle
        self._last_taps = LastTaps()

    async def commit(self, items: Sequence[Item]) -> AsyncIterator[Committed]:
        """Yields each item once it is stored. Raises StorageUnavailable for the rest."""
        if items:
            async for batch in self._transactions.commit_batch(items, self._apply, self._recover):
                self._note_taps(batch)
                for committed in batch:
                    yield committed

    def _note_taps(self, batch: Sequence[Committed]) -> None:
        now = self._transactions.clock.monotonic()
        self._last_taps.forget_before(now - _TAPS_KEPT_SECONDS)
        for committed in batch:
            if committed.has_acted:
                arrival = committed.item.arrival
                self._last_taps.note(arrival.sender, _as_tap(arrival, committed.answer, now))

    async def _apply(self, work: UnitOfWork, items: Sequence[Item]) -> list[Committed]:
        fresh = await self._claim(work, items)
        admitted = [item.arrival.admitted for item in items if item.action != "defer"]
        banned = await bans.among_senders(work, admitted)
        await work.load({each.args[0] for each in admitted if is_tap(each) and each.args})
        results = []
        # These are remembered only if the transaction commits.
        latest: dict[int | None, HandledTap | None] = {}
        for item in items:
            arrival = item.arrival
            last = latest.get(arrival.sender, self._last_taps.of(arrival.sender))
            if arrival.id not in fresh or item.action == "defer":
                results.append(Committed(item, arrival.id in fresh))
            elif last and is_tap(arrival.admitted) and last.is_repeated_by(arrival.admitted):
                results.append(Committed(item, True, last.answer))
            else:
                answer = await self._dispatch(work, arrival.checked, banned)
                latest[arrival.sender] = _as_tap(arrival, answer)
                results.append(Committed(item, True, answer, has_acted=True))
        return results

    async def _claim(self, work: UnitOfWork, items: Sequence[Item]) -> set[int]:
        """Marks the updates as taken, and stores those that are to wait. Returns the fresh ids."""
        fresh: set[int] = set()
        if new := [item.arrival.id for item in items if item.action != "resume"]:
            fresh |= await updates.claim(work.connection, new, work.now)
        if resumed := [item.arrival.id for item in items if item.action == "resume"]:
            fresh |= await deferred_updates.claim(work.connection, resumed)
        waiting = (item.arrival for item in items if item.action == "defer")
        payloads = {each.id: each.update.to_json() for each in waiting if each.id in fresh}
        await deferred_updates.add(work.connection, payloads, work.now)
        return fresh

    async def _dispatch(
        self, work: UnitOfWork, admitted: Admitted, banned: set[int]
    ) -> Answer | None:
        if isinstance(admitted, Declined):
            return admitted.answer
        if banned and bans.applies_to(admitted, banned):
            return await bans.turn_away(work, admitted, banned)
        return await dispatch(work, admitted, self._throttle)

    async def _recover(
        self, item: Item, error: Exception, *, may_retry: bool = True
    ) -> list[Committed]:
        """Pauses the game that an update failed in, and tries again. A tap is told instead."""
        admitted = item.arrival.admitted
        if isinstance(error, GameFault):
            await self._transactions.pause_faulty(error)
            if may_retry and not is_tap(admitted):
                try:
                    return await self._transactions.commit(self._apply, [item])
                except StorageUnavailable:
                    raise
                except Exception as again:
                    return await self._recover(item, again, may_retry=False)
        else:
            log.error("Update %s failed and is skipped", item.arrival.id, exc_info=error)
        answer = apology(admitted, "trouble.failed") if isinstance(admitted, Request) else None
        if item.action == "defer":
            item = replace(item, action="handle")
        declined = replace(item, arrival=Arrival(item.arrival.update, Declined(answer)))
        (committed,) = await self._transactions.commit(self._apply, [declined])
        return [replace(committed, item=item)]
