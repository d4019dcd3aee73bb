"""A look at the bot's database from outside, and a journal of all the mail that it commits."""

import sqlite3
from dataclasses import dataclass

from pydantic import TypeAdapter

from bot.messages import Post
from bot.preferences.stored import Preferences
from bot.storage import games, outbox
from bot.storage.database import Database
from bot.storage.packing import unpack
from engine import Event

# A trigger is part of the bot's own transaction, so the journal survives exactly what that does.
_JOURNAL = """
CREATE TABLE journal (id INTEGER PRIMARY KEY, queued_at, payload);
CREATE TRIGGER keep_journal AFTER INSERT ON outbox WHEN new.kind = 'Post'
BEGIN INSERT INTO journal VALUES (new.id, new.queued_at, new.payload); END;
"""
_EVENT = TypeAdapter(Event)
_PREFERENCES = TypeAdapter(Preferences)


@dataclass(frozen=True)
class Entry:
    at: float
    post: Post


class Books:
    def __init__(self, path):
        self.url = f"sqlite:///{path}"
        self._connection = sqlite3.connect(path, isolation_level=None, timeout=30)
        self._decoded = {}

    @classmethod
    async def create(cls, path):
        await (await Database.open(f"sqlite:///{path}")).close()
        books = cls(path)
        books._connection.executescript(_JOURNAL)
        return books

    def close(self):
        self._connection.close()

    def prefer(self, group, preferences):
        state = _PREFERENCES.dump_json(preferences).decode()
        self._connection.execute("INSERT INTO groups (id, state) VALUES (?, ?)", (group.id, state))

    def game_in(self, group):
        return next(iter(self._column("SELECT id FROM games WHERE chat = ?", group.id)), None)

    def table(self, game):
        (state,) = self._column("SELECT state FROM games WHERE id = ?", game)
        if self._decoded.get(game, (None,))[0] != state:
            self._decoded[game] = state, games.decode(state)
        return self._decoded[game][1]

    def tables(self):
        return [self.table(game) for game in self._column("SELECT id FROM games ORDER BY id")]

    def events(self, game):
        stored = self._column("SELECT event FROM events WHERE game = ? ORDER BY id", game)
        if not stored:
            (packed,) = self._column("SELECT packed_events FROM games WHERE id = ?", game)
            stored = unpack(packed).split("\n") if packed else []
        return [_EVENT.validate_json(event) for event in stored]

    def journal(self):
        rows = self._connection.execute("SELECT queued_at, payload FROM journal ORDER BY id")
        return [Entry(at, outbox.load("Post", payload)) for at, payload in rows]

    def unsent(self):
        return self._column("SELECT count(*) FROM outbox")[0]

    def people_held(self):
        return self._column("SELECT person FROM parts WHERE present OR busy")

    def integrity(self):
        return self._column("PRAGMA integrity_check")

    def _column(self, query, *values):
        return [row[0] for row in self._connection.execute(query, values)]
