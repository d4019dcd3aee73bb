"""One transaction's work: load each game once, run commands on it, write it once."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.messages import Address, Outgoing, Panel, Post
from bot.settings import Settings
from bot.storage import games, lines, outbox, people
from bot.table import roster, timers
from bot.table.context import CommandContext
from bot.table.phrases import Refusal
from bot.table.state import Stage, Table
from bot.transactions import closing
from bot.views import addressing
from bot.views.notice_messages import render
from bot.views.renderer import Renderer
from engine import Event, Refused

P = ParamSpec("P")
R = TypeVar("R")


@dataclass(frozen=True)
class BotContext:
    """What is the same for all work."""

    bot: str
    settings: Settings
    entropy: Random


class GameFault(Exception):
    """An error inside one game. It must not touch the others."""

    def __init__(self, game: str) -> None:
        super().__init__(game)
        self.game = game


@dataclass
class _Loaded:
    table: Table
    # What the database holds of it.
    state: str
    lookup_key: object
    parts: dict[int, roster.Part]


class UnitOfWork:
    def __init__(self, connection: AsyncConnection, bot_context: BotContext, now: float) -> None:
        self.connection = connection
        self.bot_context = bot_context
        self.now = now
        self._loaded: dict[str, _Loaded] = {}
        self._events: list[tuple[str, Event]] = []
        self._mail: list[Outgoing] = []

    async def load(self, ids: Collection[str]) -> list[Table]:
        """One query for all of them. Unknown ids are left out."""
        if missing := set(ids) - self._loaded.keys():
            for game, state in (await games.lock(self.connection, missing)).items():
                with _blaming(game):
                    table = games.decode(state)
                self._loaded[game] = _Loaded(table, state, _lookup_key(table), roster.parts(table))
        return [self._loaded[game].table for game in ids if game in self._loaded]

    async def table(self, game: str | None) -> Table | None:
        return next(iter(await self.load([game])), None) if game else None

    async def table_at(self, address: Address) -> Table | None:
        return await self.table(await games.open_at(self.connection, address))

    async def tables_in(self, chat: int) -> list[Table]:
        return await self.load(await games.open_in(self.connection, chat))

    async def tables_of(self, person: int) -> list[Table]:
        return await self.load(await people.games_of(self.connection, person))

    async def add(self, table: Table) -> None:
        state = games.encode(table)
        await games.add(self.connection, table, state)
        self._loaded[table.id] = _Loaded(table, state, _lookup_key(table), {})

    async def history(self, table: Table) -> list[Event]:
        unsaved = [event for game, event in self._events if game == table.id]
        return await games.history(self.connection, table.id) + unsaved

    async def run(
        self,
        table: Table,
        command: Callable[Concatenate[CommandContext, P], R],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> R:
        """Runs a command after whatever was due before it, so that a late move is late (G14)."""
        await self.run_timers(table)
        return await self.run_first(table, command, *args, **kwargs)

    async def run_first(
        self,
        table: Table,
        command: Callable[Concatenate[CommandContext, P], R],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> R:
        """Runs a command that has a say in what is due."""
        return await self._take(
            CommandContext(table, self.now), lambda context: command(context, *args, **kwargs)
        )

    async def run_timers(self, table: Table) -> None:
        while name := timers.due(table, self.now):
            history = await self.history(table) if timers.needs_history(name) else ()
            try:
                await self._take(
                    CommandContext(table, self.now, history), partial(timers.fire, name=name)
                )
            except (Refusal, Refused) as error:
                raise GameFault(table.id) from error

    def renderer(self, language: str, table: Table | None = None) -> Renderer:
        return Renderer(language, self.bot_context.bot, self.now, table)

    def renderer_at(self, table: Table, reader: int | None = None) -> Renderer:
        """For the group, or for a person at the table."""
        return self.renderer(table.setup.language, table).to(roster.find(table, reader))

    def send(self, *messages: Outgoing) -> None:
        self._mail.extend(messages)

    def accept_parts(self, table: Table) -> None:
        """Somebody was erased from a game that is over, and from its parts too."""
        self._loaded[table.id].parts = roster.parts(table)

    async def flush(self) -> None:
        await self._save(self._loaded.values())
        await games.add_events(self.connection, self._events)
        await outbox.enqueue(self.connection, await self._naming_groups(self._mail), self.now)
        self._events, self._mail = [], []

    async def _take(self, context: CommandContext, command: Callable[[CommandContext], R]) -> R:
        table = context.table
        period = table.period
        with _blaming(table.id):
            result = command(context)
        await self._keep_indexes(self._loaded[table.id])
        if context.link_lines:
            await lines.keep(self.connection, table.id, context.link_lines)
        self._events += [(table.id, event) for event in context.events]
        if has_moved_on := table.period != period:
            await self._forget_menus(table)
        renderer = self.renderer_at(table)
        with _blaming(table.id, refusals_too=True):
            self._mail += [
                message for notice in context.notices for message in render(renderer, notice)
            ]
        if has_moved_on and table.stage == Stage.OVER:
            await self._close(table)
        return result

    async def _keep_indexes(self, loaded: _Loaded) -> None:
        """Later commands of this transaction look games up by place and by person."""
        table = loaded.table
        if _lookup_key(table) != loaded.lookup_key:
            await self._save([loaded])
        if (parts := roster.parts(table)) != loaded.parts:
            await people.change_parts(self.connection, table.id, loaded.parts, parts, self.now)
            for person in table.former_sitters():
                if loaded.parts[person.id].present and table.is_running:
                    await outbox.forget_recipient(self.connection, table.id, person.id)
            loaded.parts = parts

    async def _save(self, candidates: Collection[_Loaded]) -> None:
        changed = []
        for loaded in candidates:
            if (state := games.encode(loaded.table)) != loaded.state:
                loaded.state, loaded.lookup_key = state, _lookup_key(loaded.table)
                changed.append((loaded.table, state))
        await games.save(self.connection, changed)

    async def _forget_menus(self, table: Table) -> None:
        """A past stage's menus are not worth sending, and must not return to the foot."""
        await outbox.drop_private_menus(self.connection, table.id)
        self._mail = [
            message
            for message in self._mail
            if not (
                isinstance(message, Panel) and message.game == table.id and message.to.is_private
            )
        ]

    async def _close(self, table: Table) -> None:
        self.send(*await closing.close(self.connection, self.renderer_at(table), self.history))
        self.accept_parts(table)

    async def _naming_groups(self, mail: list[Outgoing]) -> list[Outgoing]:
        """Whoever is in another game must see which one a private message is about."""
        readers = {message.to.chat for message in mail if message.game and message.to.is_private}
        games_of = await people.games_by_person(self.connection, readers) if readers else {}
        return [
            addressing.headed(message, self._loaded[message.game].table)
            if isinstance(message, Post | Panel)
            and message.game
            and games_of.get(message.to.chat, set()) - {message.game}
            else message
            for message in mail
        ]


def _lookup_key(table: Table) -> object:
    return table.place.address, table.stage == Stage.OVER


@contextmanager
def _blaming(game: str, *, refusals_too: bool = False) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if isinstance(error, Refusal | Refused) and not refusals_too:
            raise
        raise GameFault(game) from error
