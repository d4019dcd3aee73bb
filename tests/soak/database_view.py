"""The bot's database from outside, with a journal of every post and panel that it commits."""

import asyncio
import sqlite3
from bisect import bisect_left
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from itertools import count
from threading import Thread

from pydantic import TypeAdapter

from bot.messages import Post
from bot.preferences.stored import Preferences
from bot.storage import games, outbox
from bot.storage.database import Database
from bot.storage.packing import unpack
from engine import Event

_EVENT = TypeAdapter(Event)
_PREFERENCES = TypeAdapter(Preferences)
_DATABASE_NUMBERS = count()


@dataclass(frozen=True)
class JournalEntry:
    """A post, and when it was committed."""

    at: float
    post: Post


class _Sqlite:
    # A trigger is part of the bot's transaction, so the journal survives exactly what that does.
    JOURNAL = """
    CREATE TABLE journal (id INTEGER PRIMARY KEY, kind, queued_at, payload);
    CREATE TRIGGER keep_journal AFTER INSERT ON outbox WHEN new.kind IN ('Post', 'Panel')
    BEGIN INSERT INTO journal VALUES (new.id, new.kind, new.queued_at, new.payload); END;
    """

    def __init__(self, url):
        path = url.removeprefix("sqlite:///")
        self._connection = sqlite3.connect(path, isolation_level=None, timeout=30)

    def script(self, statements):
        self._connection.executescript(statements)

    def rows(self, query, *values):
        return self._connection.execute(query.replace("$", "?"), values).fetchall()

    def is_intact(self):
        return self.rows("PRAGMA integrity_check") == [("ok",)]

    def close(self):
        self._connection.close()


class _Postgres:
    """asyncpg on a thread of its own, since the simulated people do not await."""

    JOURNAL = """
    CREATE TABLE journal (id bigint PRIMARY KEY, kind text, queued_at float8, payload text);
    CREATE FUNCTION keep_journal() RETURNS trigger LANGUAGE plpgsql AS
    'BEGIN INSERT INTO journal VALUES (new.id, new.kind, new.queued_at, new.payload);
    RETURN new; END';
    CREATE TRIGGER keep_journal AFTER INSERT ON outbox FOR EACH ROW
    WHEN (new.kind IN ('Post', 'Panel')) EXECUTE FUNCTION keep_journal();
    """

    def __init__(self, url):
        import asyncpg

        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._connection = self._wait(asyncpg.connect(url))

    def script(self, statements):
        self._wait(self._connection.execute(statements))

    def rows(self, query, *values):
        return self._wait(self._connection.fetch(query, *values))

    def is_intact(self):
        """No fault harms the server's files."""
        return True

    def close(self):
        self._wait(self._connection.close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _wait(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()


@asynccontextmanager
async def new_database(folder, server_url=None):
    """An empty database with a journal: on that PostgreSQL server, or else a file in the folder."""
    name = f"soak{next(_DATABASE_NUMBERS)}"
    url, driver = f"sqlite:///{folder / name}.db", _Sqlite
    if server_url:
        with closing(_Postgres(server_url)) as server:
            server.script(f"CREATE DATABASE {name}")
        url, driver = f"{server_url.rpartition('/')[0]}/{name}", _Postgres
    await (await Database.open(url)).close()
    with closing(driver(url)) as connection:
        connection.script(driver.JOURNAL)
        yield DatabaseView(url, connection)


class DatabaseView:
    """Reads what the bot has committed."""

    def __init__(self, url, connection):
        self.url = url
        self._connection = connection
        self._decoded = {}
        self._stamps = []

    def prefer(self, group, preferences):
        state = _PREFERENCES.dump_json(preferences).decode()
        self._connection.rows("INSERT INTO groups (id, state) VALUES ($1, $2)", group.id, state)

    def game_in(self, group):
        return next(iter(self._column("SELECT id FROM games WHERE chat = $1", group.id)), None)

    def table(self, game):
        """The same object for as long as the stored state is the same."""
        (state,) = self._column("SELECT state FROM games WHERE id = $1", game)
        if self._decoded.get(game, (None,))[0] != state:
            self._decoded[game] = state, games.decode(state)
        return self._decoded[game][1]

    def tables(self):
        return [self.table(game) for game in self._column("SELECT id FROM games ORDER BY id")]

    def events(self, game):
        stored = self._column("SELECT event FROM events WHERE game = $1 ORDER BY id", game)
        if not stored:
            (packed,) = self._column("SELECT packed_events FROM games WHERE id = $1", game)
            stored = unpack(packed).split("\n") if packed else []
        return [_EVENT.validate_json(event) for event in stored]

    def stamp_journal(self, at):
        """Dates the entries since the last call, for a run in which the bot's own clock is off."""
        self._stamps.append((self._column("SELECT max(id) FROM journal")[0] or 0, at))

    def journal(self):
        entries = []
        rows = self._connection.rows(
            "SELECT id, queued_at, payload FROM journal WHERE kind = 'Post' ORDER BY id"
        )
        for id, queued_at, payload in rows:
            place = bisect_left(self._stamps, (id,))
            at = self._stamps[place][1] if place < len(self._stamps) else queued_at
            entries.append(JournalEntry(at, outbox.load("Post", payload)))
        return entries

    def panels(self):
        """Every version of every panel that was queued."""
        payloads = self._column("SELECT payload FROM journal WHERE kind = 'Panel' ORDER BY id")
        return [outbox.load("Panel", payload) for payload in payloads]

    def unsent(self):
        return self._column("SELECT count(*) FROM outbox")[0]

    def people_held(self):
        return self._column("SELECT person FROM parts WHERE present OR busy")

    def is_intact(self):
        return self._connection.is_intact()

    def _column(self, query, *values):
        return [row[0] for row in self._connection.rows(query, *values)]
