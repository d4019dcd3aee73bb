"""Recording what came of the calls, and telling the games what they need to know of it."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.delivery.api_caller import Outcome
from bot.delivery.calls import CallKind, PlannedCall
from bot.delivery.failures import Cause, Failure
from bot.messages import Content, Deletion, Edit, Panel, Post, Priority
from bot.splitting import without_markup
from bot.storage import outbox, outbox_rows
from bot.storage.errors import isolated
from bot.storage.outbox import Pin, Queued, Removal, Repost
from bot.storage.outbox_rows import ChatOutbox, OutboxRow, ShownPanel
from bot.transactions.delivery_results import DeliveryResults

T = TypeVar("T")

# A muted address is tried again after a quarter of the time that its message has waited.
_SOONEST_RETRY, _LATEST_RETRY = 5, 600


class OutcomeRecorder:
    """Collects one transaction's outcomes, so that the usual ones are written together."""

    def __init__(self, connection: AsyncConnection, results: DeliveryResults, now: float) -> None:
        self._connection = connection
        self._results = results
        self._now = now
        self._settled: list[OutboxRow] = []
        self._panels: list[tuple[OutboxRow, ShownPanel]] = []
        self._closed_panels: list[tuple[int, str]] = []
        self._follow_ups: list[Queued] = []
        self._released: set[str] = set()

    def settle(self, rows: Sequence[OutboxRow]) -> None:
        self._settled += rows

    async def record(self, outcome: Outcome, box: ChatOutbox) -> None:
        """`box` is the chat's outbox as it was when the call left."""
        if outcome.failure:
            await self._record_failure(outcome.call, outcome.failure)
        elif outcome.call.kind is CallKind.RELEASE:
            chat = outcome.call.to.chat
            self._released |= await outbox_rows.release_holds(self._connection, chat)
        elif outcome.call.kind is CallKind.CHECK:
            self.settle(() if outcome.is_unconfirmed else outcome.call.rows)
        elif outcome.call.kind is not CallKind.DRAW:
            await self._record_success(outcome, box)

    async def write(self) -> None:
        connection = self._connection
        wanted = await outbox_rows.remove(connection, self._settled)
        # Only now, after `outbox`: games lock the two tables in that order.
        for chat, key in self._closed_panels:
            await outbox_rows.forget_panel(connection, chat, key)
        # A panel that was forgotten while its call was in flight stays forgotten.
        panels = [(row.to, shown) for row, shown in self._panels if row.id in wanted]
        await outbox_rows.save_panels(connection, panels)
        await outbox.enqueue(connection, self._follow_ups, self._now)
        held = {row.game for row in self._settled if row.holds_clock and row.game}
        if games := held | self._released:
            for game in sorted(games - await outbox_rows.games_holding(connection, games)):
                await self._tell(self._results.prompts_delivered, game)

    async def _record_success(self, outcome: Outcome, box: ChatOutbox) -> None:
        call, message, to = outcome.call, outcome.call.message, outcome.call.to
        last = call.rows[-1]
        if outcome.rest:
            await outbox_rows.rewrite(self._connection, last, outcome.rest)
        else:
            self.settle(call.rows)
        match message:
            case Panel():
                self._follow_ups += _pins_and_removals(call, message, outcome.message)
                if message.closing:
                    self._closed_panels.append((to.chat, message.key))
                else:
                    self._panels.append((last, ShownPanel(outcome.message, message)))
            case Edit() if call.shown:
                panel = replace(call.shown.panel, content=message.content, intro="")
                self._panels.append((last, ShownPanel(message.message, panel)))
            case Post(relayed=True, appends=False):
                self._follow_ups += [
                    Repost(to=to, game=shown.panel.game, key=key, message=shown.message)
                    for key, shown in box.panels.items()
                    if shown.panel.awaited and shown.panel.to.topic == to.topic
                ]
        if call.was_parked and not call.is_free:
            await outbox_rows.park(self._connection, to, None)
            await self._tell(self._results.group_back, to)

    async def _record_failure(self, call: PlannedCall, failure: Failure) -> None:
        connection, results, to = self._connection, self._results, call.to
        match failure.cause:
            case Cause.FLOOD | Cause.PASSING:
                pass
            case Cause.CHAT_GONE:
                await outbox.forget_chat(connection, to.chat)
                tell = results.person_unreachable if to.is_private else results.group_gone
                await self._tell(tell, to.chat)
            case Cause.MIGRATED:
                await outbox.move_chat(connection, to.chat, failure.new_chat)
                await self._tell(
                    lambda c, old: results.group_migrated(c, old, failure.new_chat), to.chat
                )
            case Cause.MUTED if not (to.is_private or call.is_free):
                await self._park(call)
            case Cause.TOPIC_GONE if to.topic:
                await self._tell(results.further_topic_gone, to)
                await outbox.move_to_general(connection, to)
                await self._tell(results.topic_gone, to)
            case Cause.MESSAGE_GONE if call.shown:
                # With its rows still waiting, it is posted anew.
                self._forget_panel(call, call.shown)
            case Cause.MESSAGE_GONE if call.kind is CallKind.APPEND:
                # Its lines go into a new message.
                pass
            case Cause.CANNOT_DELETE if isinstance(call.message, Removal):
                self.settle(call.rows)
                self._follow_ups += _instead_of(call.message)
            case Cause.CANNOT_DELETE if isinstance(call.message, Deletion):
                self.settle(call.rows)
                if not to.is_private:
                    await self._tell(results.deletion_refused, to.chat)
            case Cause.BAD_MARKUP:
                await self._simplify(call, lambda c: replace(c, html=without_markup(c.html)))
            case Cause.BAD_KEYBOARD:
                await self._simplify(call, lambda content: replace(content, keyboard=()))
            case _:
                self._give_up(call)

    async def _park(self, call: PlannedCall) -> None:
        waited = self._now - call.rows[0].queued_at
        pause = min(max(waited / 4, _SOONEST_RETRY), _LATEST_RETRY)
        was_parked = await outbox_rows.is_parked(self._connection, call.to)
        await outbox_rows.park(self._connection, call.to, self._now + pause)
        if not was_parked:
            await self._tell(self._results.group_muted, call.to)

    async def _simplify(self, call: PlannedCall, simpler: Callable[[Content], Content]) -> None:
        """Rewrites the rows in a form that Telegram may take, or else gives them up."""
        has_changed = False
        for row in call.rows:
            old = row.message
            if isinstance(old, Post | Panel | Edit) and simpler(old.content) != old.content:
                new = replace(old, content=simpler(old.content))
                await outbox_rows.rewrite(self._connection, row, new)
                has_changed = True
        if not has_changed:
            self._give_up(call)

    def _give_up(self, call: PlannedCall) -> None:
        self.settle(call.rows)
        if isinstance(call.message, Panel) and call.message.closing and call.shown:
            self._forget_panel(call, call.shown)

    def _forget_panel(self, call: PlannedCall, shown: ShownPanel) -> None:
        self._closed_panels.append((call.to.chat, shown.panel.key))
        if shown.panel.pinned:
            self._follow_ups.append(Pin(to=call.to, message=shown.message, pinned=False))

    async def _tell(self, report: Callable[[AsyncConnection, T], Awaitable[None]], of: T) -> None:
        async with isolated(self._connection, "A report on a delivery"):
            await report(self._connection, of)


def _pins_and_removals(call: PlannedCall, panel: Panel, message: int) -> Iterator[Queued]:
    """What is left to do once a panel stands in its chat as this message."""
    was_pinned, is_pinned = False, panel.pinned and not panel.closing
    if (old := call.shown) and old.message != message:
        html = old.panel.intro or old.panel.content.html
        removal = Removal(to=call.to, message=old.message, html=html, pinned=old.panel.pinned)
        # The post that it shared its message with stays where it is.
        yield from _instead_of(removal) if old.panel.intro else [removal]
    elif old:
        was_pinned = old.panel.pinned
    if is_pinned != was_pinned:
        yield Pin(to=call.to, message=message, pinned=is_pinned)


def _instead_of(removal: Removal) -> Iterator[Pin | Edit]:
    """Takes away a message's pin and buttons, which works even when it is too old to delete."""
    to, message = removal.to, removal.message
    if removal.pinned:
        yield Pin(to=to, message=message, pinned=False)
    yield Edit(to=to, message=message, content=Content(removal.html), priority=Priority.COSMETIC)
