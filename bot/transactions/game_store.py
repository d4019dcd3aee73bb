"""Loading and saving games: within one transaction, each is read once and written once."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.messages import Address
from bot.storage import games, outbox, people
from bot.table import roster, topics
from bot.table.state import Stage, Table
from bot.transactions.game_fault import blaming
from engine import Event


class _LookupKey(NamedTuple):
    address: Address
    is_over: bool


@dataclass
class _Loaded:
    table: Table
    # What the database holds of it.
    state: str
    lookup_key: _LookupKey
    parts: dict[int, roster.Part]


class GameStore:
    """The games that one transaction has locked, and their unsaved events."""

    def __init__(self, connection: AsyncConnection, now: float) -> None:
        self.connection = connection
        self.now = now
        self._loaded: dict[str, _Loaded] = {}
        self._events: list[tuple[str, Event]] = []
        self._saved_events: dict[str, list[Event]] = {}
        self._ended: list[str] = []

    async def load(self, ids: Collection[str]) -> list[Table]:
        """Locks and reads these games with one query. Unknown ids are left out."""
        if missing := set(ids) - self._loaded.keys():
            for game, state in (await games.lock(self.connection, missing)).items():
                with blaming(game):
                    table = games.decode(state)
                self._loaded[game] = _Loaded(table, state, _lookup_key(table), roster.parts(table))
        return [self._loaded[game].table for game in ids if game in self._loaded]

    async def table(self, game: str | None) -> Table | None:
        """The game with this id, open or over."""
        return next(iter(await self.load([game])), None) if game else None

    async def table_at(self, address: Address) -> Table | None:
        """The open game that is played in this group and topic, or has it as a further one."""
        table = await self.table(await games.open_at(self.connection, address))
        if table or not address.topic:
            return table
        others = await self.tables_in(address.chat)
        return next((t for t in others if not t.ending and topics.use_of(t, address.topic)), None)

    async def tables_in(self, chat: int) -> list[Table]:
        """The open games of all of a group's topics."""
        return await self.load(await games.open_in(self.connection, chat))

    async def tables_of(self, person: int) -> list[Table]:
        """The open games that a person is in."""
        return await self.load(await people.games_of(self.connection, person))

    async def add(self, table: Table) -> None:
        """Stores a new game."""
        state = games.encode(table)
        await games.add(self.connection, table, state)
        self._loaded[table.id] = _Loaded(table, state, _lookup_key(table), {})

    async def history(self, table: Table) -> list[Event]:
        """All of a game's events, the unsaved ones too."""
        unsaved = [event for game, event in self._events if game == table.id]
        if table.id not in self._saved_events:
            self._saved_events[table.id] = await games.history(self.connection, table.id)
        return self._saved_events[table.id] + unsaved

    def add_events(self, table: Table, events: Collection[Event]) -> None:
        self._events += [(table.id, event) for event in events]

    async def update_indexes(self, table: Table) -> None:
        """Writes at once what games are looked up by: their place, and who is in them."""
        loaded = self._loaded[table.id]
        if _lookup_key(table) != loaded.lookup_key:
            await self._write([loaded])
        if (parts := roster.parts(table)) != loaded.parts:
            await people.change_parts(self.connection, table.id, loaded.parts, parts, self.now)
            for person in table.former_sitters():
                if loaded.parts[person.id].present and table.is_running:
                    await outbox.forget_recipient(self.connection, table.id, person.id)
            loaded.parts = parts

    def accept_parts(self, table: Table) -> None:
        """Takes the game's parts as stored, after the caller has erased somebody from both."""
        self._loaded[table.id].parts = roster.parts(table)

    async def save(self) -> None:
        """Writes the games that have changed, and the new events."""
        await self._write(self._loaded.values())
        await games.add_events(self.connection, self._events)
        for game in self._ended:
            await games.pack_events(self.connection, game)
        self._events, self._saved_events, self._ended = [], {}, []

    async def _write(self, candidates: Collection[_Loaded]) -> None:
        were_open: list[tuple[Table, str]] = []
        were_over: list[tuple[Table, str]] = []
        for loaded in candidates:
            table, was_over = loaded.table, loaded.lookup_key.is_over
            if (state := games.encode(table)) != loaded.state:
                (were_over if was_over else were_open).append((table, state))
                loaded.state, loaded.lookup_key = state, _lookup_key(table)
                if loaded.lookup_key.is_over and not was_over:
                    self._ended.append(table.id)
        await games.save(self.connection, were_open)
        await games.save_states(self.connection, were_over)


def _lookup_key(table: Table) -> _LookupKey:
    return _LookupKey(table.place.address, table.stage == Stage.OVER)
