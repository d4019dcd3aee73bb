"""Recording what came of the errands, and telling the games what they need to know of it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Protocol, TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.delivery.courier import Outcome
from bot.delivery.errands import Action, Errand
from bot.delivery.failures import Cause, Failure
from bot.messages import Address, Content, Edit, Panel, Post
from bot.splitting import without_markup
from bot.storage import mailboxes, outbox
from bot.storage.errors import isolated
from bot.storage.mailboxes import Letter, Mailbox, Shown
from bot.storage.outbox import Burial

T = TypeVar("T")

# A muted address is tried again after a quarter of the time that its message has waited.
_SOONEST_RETRY, _LATEST_RETRY = 5, 600


class Listener(Protocol):
    """Hears of deliveries inside the transaction that records them."""

    async def prompts_delivered(self, connection: AsyncConnection, game: str, /) -> None:
        """The game's last `holds_clock` message was sent, or has failed for good."""

    async def person_unreachable(self, connection: AsyncConnection, person: int, /) -> None:
        """He blocked the bot, is deleted, or never started it. His messages were dropped."""

    async def group_gone(self, connection: AsyncConnection, chat: int, /) -> None:
        """The bot is out of the group, or the group is deleted. Its messages were dropped."""

    async def group_muted(self, connection: AsyncConnection, address: Address, /) -> None:
        """The bot may not write there. The messages are parked, for a day at most."""

    async def group_back(self, connection: AsyncConnection, address: Address, /) -> None:
        """A parked message went through."""

    async def topic_gone(self, connection: AsyncConnection, address: Address, /) -> None:
        """The topic was deleted. Its messages now go to the group's General."""

    async def group_migrated(self, connection: AsyncConnection, old: int, new: int, /) -> None:
        """The group became a supergroup. Its messages have followed."""

    async def deletion_refused(self, connection: AsyncConnection, chat: int, /) -> None:
        """The bot may not delete other people's messages there."""


class Ledger:
    """Collects one transaction's outcomes, so that the usual ones are written together."""

    def __init__(self, connection: AsyncConnection, listener: Listener, now: float) -> None:
        self._connection = connection
        self._listener = listener
        self._now = now
        self._settled: list[Letter] = []
        self._panels: list[tuple[Letter, Shown]] = []
        self._burials: list[Burial] = []

    def settle(self, letters: Sequence[Letter]) -> None:
        self._settled += letters

    async def record(self, outcome: Outcome, box: Mailbox) -> None:
        """`box` is the chat's mailbox as it was when the errand left."""
        if outcome.failure:
            await self._record_failure(outcome.errand, outcome.failure)
        else:
            await self._record_success(outcome, box)

    async def write(self) -> None:
        connection = self._connection
        wanted = await mailboxes.remove(connection, self._settled)
        # A panel that was forgotten while its call was in flight stays forgotten.
        panels = [(letter.to, shown) for letter, shown in self._panels if letter.id in wanted]
        await mailboxes.save_panels(connection, panels)
        await outbox.enqueue(connection, self._burials, self._now)
        if games := {each.game for each in self._settled if each.holds_clock and each.game}:
            for game in sorted(games - await mailboxes.games_holding(connection, games)):
                await self._tell(self._listener.prompts_delivered, game)

    async def _record_success(self, outcome: Outcome, box: Mailbox) -> None:
        errand, message, to = outcome.errand, outcome.errand.message, outcome.errand.to
        last = errand.letters[-1]
        if outcome.rest:
            await mailboxes.rewrite(self._connection, last, outcome.rest)
        else:
            self.settle(errand.letters)
        match message:
            case Panel(closing=True):
                await mailboxes.forget_panel(self._connection, to.chat, message.key)
            case Panel():
                self._panels.append((last, Shown(outcome.message, message)))
            case Edit() if errand.shown:
                panel = replace(errand.shown.panel, content=message.content)
                self._panels.append((last, Shown(message.message, panel)))
            case Post(relayed=True):
                self._burials += [
                    Burial(to=to, game=shown.panel.game, key=key, message=shown.message)
                    for key, shown in box.panels.items()
                    if shown.panel.awaited and shown.panel.to.topic == to.topic
                ]
        if errand.was_parked and not errand.is_free:
            await mailboxes.park(self._connection, to, None)
            await self._tell(self._listener.group_back, to)

    async def _record_failure(self, errand: Errand, failure: Failure) -> None:
        connection, listener, to = self._connection, self._listener, errand.to
        match failure.cause:
            case Cause.FLOOD | Cause.PASSING:
                pass
            case Cause.CHAT_GONE:
                await outbox.forget_chat(connection, to.chat)
                tell = listener.person_unreachable if to.is_private else listener.group_gone
                await self._tell(tell, to.chat)
            case Cause.MIGRATED:
                await outbox.move_chat(connection, to.chat, failure.new_chat)
                await self._tell(
                    lambda c, old: listener.group_migrated(c, old, failure.new_chat), to.chat
                )
            case Cause.MUTED if not (to.is_private or errand.is_free):
                await self._park(errand)
            case Cause.TOPIC_GONE if to.topic:
                await outbox.move_to_general(connection, to)
                await self._tell(listener.topic_gone, to)
            case Cause.MESSAGE_GONE if errand.shown:
                # With its letters still waiting, it is posted anew.
                await mailboxes.forget_panel(connection, to.chat, errand.shown.panel.key)
            case Cause.CANNOT_DELETE if errand.action is Action.DELETE:
                self.settle(errand.letters)
                if not to.is_private:
                    await self._tell(listener.deletion_refused, to.chat)
            case Cause.BAD_MARKUP:
                await self._simplify(errand, lambda c: replace(c, html=without_markup(c.html)))
            case Cause.BAD_KEYBOARD:
                await self._simplify(errand, lambda content: replace(content, keyboard=()))
            case _:
                await self._give_up(errand)

    async def _park(self, errand: Errand) -> None:
        waited = self._now - errand.letters[0].queued_at
        pause = min(max(waited / 4, _SOONEST_RETRY), _LATEST_RETRY)
        was_parked = await mailboxes.is_parked(self._connection, errand.to)
        await mailboxes.park(self._connection, errand.to, self._now + pause)
        if not was_parked:
            await self._tell(self._listener.group_muted, errand.to)

    async def _simplify(self, errand: Errand, simpler: Callable[[Content], Content]) -> None:
        """Better the bare text than nothing."""
        has_changed = False
        for letter in errand.letters:
            old = letter.message
            if isinstance(old, Post | Panel | Edit) and simpler(old.content) != old.content:
                new = replace(old, content=simpler(old.content))
                await mailboxes.rewrite(self._connection, letter, new)
                has_changed = True
        if not has_changed:
            await self._give_up(errand)

    async def _give_up(self, errand: Errand) -> None:
        self.settle(errand.letters)
        if isinstance(errand.message, Panel) and errand.message.closing:
            await mailboxes.forget_panel(self._connection, errand.to.chat, errand.message.key)

    async def _tell(self, report: Callable[[AsyncConnection, T], Awaitable[None]], of: T) -> None:
        async with isolated(self._connection, "A report on a delivery"):
            await report(self._connection, of)
