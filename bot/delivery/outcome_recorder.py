"""Recording what came of the calls, and telling the games what they need to know of it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.delivery.api_caller import Outcome
from bot.delivery.call_planner import CallKind, PlannedCall
from bot.delivery.failures import Cause, Failure
from bot.messages import Content, Edit, Panel, Post
from bot.splitting import without_markup
from bot.storage import outbox, outbox_rows
from bot.storage.errors import isolated
from bot.storage.outbox import Repost
from bot.storage.outbox_rows import ChatOutbox, OutboxRow, ShownPanel
from bot.transactions.delivery_results import DeliveryResults

# The sender's name for it.
Listener = DeliveryResults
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
        self._reposts: list[Repost] = []

    def settle(self, rows: Sequence[OutboxRow]) -> None:
        self._settled += rows

    async def record(self, outcome: Outcome, box: ChatOutbox) -> None:
        """`box` is the chat's outbox as it was when the call left."""
        if outcome.failure:
            await self._record_failure(outcome.call, outcome.failure)
        else:
            await self._record_success(outcome, box)

    async def write(self) -> None:
        connection = self._connection
        wanted = await outbox_rows.remove(connection, self._settled)
        # A panel that was forgotten while its call was in flight stays forgotten.
        panels = [(row.to, shown) for row, shown in self._panels if row.id in wanted]
        await outbox_rows.save_panels(connection, panels)
        await outbox.enqueue(connection, self._reposts, self._now)
        if games := {each.game for each in self._settled if each.holds_clock and each.game}:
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
            case Panel(closing=True):
                await outbox_rows.forget_panel(self._connection, to.chat, message.key)
            case Panel():
                self._panels.append((last, ShownPanel(outcome.message, message)))
            case Edit() if call.shown:
                panel = replace(call.shown.panel, content=message.content)
                self._panels.append((last, ShownPanel(message.message, panel)))
            case Post(relayed=True):
                self._reposts += [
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
                await outbox.move_to_general(connection, to)
                await self._tell(results.topic_gone, to)
            case Cause.MESSAGE_GONE if call.shown:
                # With its rows still waiting, it is posted anew.
                await outbox_rows.forget_panel(connection, to.chat, call.shown.panel.key)
            case Cause.CANNOT_DELETE if call.kind is CallKind.DELETE:
                self.settle(call.rows)
                if not to.is_private:
                    await self._tell(results.deletion_refused, to.chat)
            case Cause.BAD_MARKUP:
                await self._simplify(call, lambda c: replace(c, html=without_markup(c.html)))
            case Cause.BAD_KEYBOARD:
                await self._simplify(call, lambda content: replace(content, keyboard=()))
            case _:
                await self._give_up(call)

    async def _park(self, call: PlannedCall) -> None:
        waited = self._now - call.rows[0].queued_at
        pause = min(max(waited / 4, _SOONEST_RETRY), _LATEST_RETRY)
        was_parked = await outbox_rows.is_parked(self._connection, call.to)
        await outbox_rows.park(self._connection, call.to, self._now + pause)
        if not was_parked:
            await self._tell(self._results.group_muted, call.to)

    async def _simplify(self, call: PlannedCall, simpler: Callable[[Content], Content]) -> None:
        """Better the bare text than nothing."""
        has_changed = False
        for row in call.rows:
            old = row.message
            if isinstance(old, Post | Panel | Edit) and simpler(old.content) != old.content:
                new = replace(old, content=simpler(old.content))
                await outbox_rows.rewrite(self._connection, row, new)
                has_changed = True
        if not has_changed:
            await self._give_up(call)

    async def _give_up(self, call: PlannedCall) -> None:
        self.settle(call.rows)
        if isinstance(call.message, Panel) and call.message.closing:
            await outbox_rows.forget_panel(self._connection, call.to.chat, call.message.key)

    async def _tell(self, report: Callable[[AsyncConnection, T], Awaitable[None]], of: T) -> None:
        async with isolated(self._connection, "A report on a delivery"):
            await report(self._connection, of)
