"""Running commands on games inside one transaction, and queueing the messages that they cause."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.messages import Outgoing, Panel, Post
from bot.settings import Settings
from bot.storage import games, lines, outbox, people
from bot.table import held_report, roster, succession, timers
from bot.table.context import CommandContext
from bot.table.state import Stage, Table
from bot.transactions import closing
from bot.transactions.game_fault import blaming
from bot.transactions.game_store import GameStore
from bot.views import addressing, countdowns
from bot.views.notice_messages import render
from bot.views.renderer import Renderer

P = ParamSpec("P")
R = TypeVar("R")


@dataclass(frozen=True)
class BotContext:
    """What is the same in every transaction: the bot's username, settings and source of chance."""

    bot: str
    settings: Settings
    entropy: Random


class UnitOfWork(GameStore):
    """What a handler is given. `GameStore` loads and saves the games; this runs commands."""

    def __init__(self, connection: AsyncConnection, bot_context: BotContext, now: float) -> None:
        super().__init__(connection, now)
        self.bot_context = bot_context
        self._messages: list[Outgoing] = []

    async def run(
        self,
        table: Table,
        command: Callable[Concatenate[CommandContext, P], R],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> R:
        """Runs a command after whatever was due before it, so that a late move is late (G14)."""
        # Computers can take their turns afterwards, and the rest of the batch need not wait.
        if not timers.only_computers_due(table, self.now):
            await self.run_timers(table)
        return await self.run_first(table, command, *args, **kwargs)

    async def run_first(
        self,
        table: Table,
        command: Callable[Concatenate[CommandContext, P], R],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> R:
        """Runs a command ahead of the due timers, for one that may move or stop them."""
        return await self._execute(
            CommandContext(table, self.now), lambda context: command(context, *args, **kwargs)
        )

    async def run_timers(self, table: Table) -> None:
        """Runs all of the game's due timers."""
        while await self.run_next_timer(table):
            pass

    async def run_next_timer(self, table: Table) -> str | None:
        """Runs the game's earliest timer, if it is due, and returns its name."""
        if not (name := timers.due(table, self.now)):
            return None
        history = await self.history(table) if timers.needs_history(name) else ()
        context = CommandContext(table, self.now, history)
        await self._execute(context, partial(timers.fire, name=name), may_refuse=False)
        return name

    def renderer(self, language: str, table: Table | None = None) -> Renderer:
        return Renderer(language, self.bot_context.bot, self.now, table)

    def renderer_at(self, table: Table, reader: int | None = None) -> Renderer:
        """A renderer for the game's group, or for a person at the table."""
        return self.renderer(table.setup.language, table).to(roster.find(table, reader))

    def send(self, *messages: Outgoing) -> None:
        """Queues messages. They reach the outbox with the next `flush`."""
        self._messages.extend(messages)

    async def flush(self) -> None:
        """Writes the games, their events and the queued messages. It does not commit."""
        await self.save()
        await outbox.enqueue(self.connection, await self._naming_groups(self._messages), self.now)
        self._messages = []

    async def _execute(
        self,
        context: CommandContext,
        command: Callable[[CommandContext], R],
        *,
        may_refuse: bool = True,
    ) -> R:
        table = context.table
        period, referees = table.period, {referee.id for referee in table.referees}
        with blaming(table.id, refusals_too=not may_refuse):
            result = command(context)
            held_report.follow_up(context)
            succession.check(context)
        await self.update_indexes(table)
        if context.link_lines:
            await lines.keep(self.connection, table.id, context.link_lines)
        self.add_events(table, context.events)
        has_moved_on = table.period != period
        # A day's menus outlast its talk, so that the ballot can close those of the picks.
        is_same_day = period[0] == Stage.TALK and table.period == (Stage.BALLOT, period[1])
        if has_moved_on and not is_same_day:
            await self._drop_menus(table, referees)
        renderer = self.renderer_at(table)
        with blaming(table.id, refusals_too=True):
            rendered = [each for notice in context.notices for each in render(renderer, notice)]
            if gone := roster.gone(table):
                rendered = [each for each in rendered if each.to.chat not in gone]
            corrections = countdowns.corrections(renderer, has_moved_on)
            self._messages += [*countdowns.watched(table, rendered), *corrections]
        if has_moved_on and table.stage == Stage.OVER:
            self.send(*await closing.close(self.connection, self.renderer_at(table), self.history))
            self.accept_parts(table)
        return result

    async def _drop_menus(self, table: Table, referees: set[int]) -> None:
        """Drops a past stage's private menus, so that none is still sent or posted again.

        A referee's panel of the story outlasts a stage, and is closed by a notice.
        """
        await outbox.drop_private_menus(self.connection, table.id, sparing=referees)
        self._messages = [
            message
            for message in self._messages
            if not (
                isinstance(message, Panel) and message.game == table.id and message.to.is_private
            )
            or message.to.chat in referees
        ]

    async def _naming_groups(self, messages: list[Outgoing]) -> list[Outgoing]:
        """Heads a private message with its group's name, if the reader is in another game too."""
        readers = {each.to.chat for each in messages if each.game and each.to.is_private}
        games_of = await people.games_by_person(self.connection, readers) if readers else {}
        shared = {game for own in games_of.values() if len(own) > 1 for game in own}
        places = {}
        for game in shared:
            # A game that cannot be read must not take this one down with it.
            with suppress(ValueError):
                if other := await games.read(self.connection, game):
                    places[game] = other.place

        def label(table: Table, reader: int) -> str:
            return table.place.label_among(places[g] for g in games_of[reader] if g in places)

        return [
            addressing.headed(message, label(table, message.to.chat))
            if isinstance(message, Post | Panel)
            and games_of.get(message.to.chat, set()) - {message.game}
            and (table := await self.table(message.game))
            else message
            for message in messages
        ]
