"""The connection to SQLite or PostgreSQL, and the one owner of transactions."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Self

from sqlalchemy import URL, exc, make_url
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.settings import SetupError
from bot.storage.errors import naming_trouble
from bot.storage.migrations import migrate
from bot.storage.sqlite import compact, sqlite_engine

OUTBOX_CHANNEL = "mafia_outbox"
# Short enough that a tap which cannot be stored is still told so.
LOCK_WAIT_SECONDS = 2
SERVER_WAIT_SECONDS = 10


class Database:
    def __init__(self, url: str) -> None:
        """Connects at the first use, and leaves the schema alone: see `open`."""
        self.url = _parse(url)
        self.file = Path(self.url.database or "") if _is_sqlite(self.url) else None
        # Called after every commit of this process, and after those that add to the outbox.
        self.on_commit: list[Callable[[], None]] = []
        self.on_enqueue: list[Callable[[], None]] = []
        self._turn: AbstractAsyncContextManager[None]
        if self.file:
            self._writer = _sqlite_engine(self.url, "BEGIN IMMEDIATE", connections=1)
            self._reader = _sqlite_engine(self.url, "BEGIN", connections=4)
            self._turn = asyncio.Lock()
        else:
            self._writer = self._reader = _postgres_engine(self.url)
            self._turn = nullcontext()

    @classmethod
    async def open(cls, url: str) -> Self:
        """Creates the database if need be, and brings its schema up to date."""
        database = cls(url)
        try:
            database.make_folder()
            database.make_file()
            async with database.transaction() as connection:
                was_upgraded = await connection.run_sync(migrate)
            if was_upgraded and database.file:
                await asyncio.to_thread(compact, database.file)
        except BaseException:
            await database.close()
            raise
        return database

    @property
    def name(self) -> str:
        """Its path or address, without the password."""
        return str(self.file or self.url.set(drivername="postgresql", query={}))

    def make_folder(self) -> None:
        try:
            if self.file:
                self.file.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SetupError(f"Cannot make the folder of {self.name}: {error.strerror}.") from None

    def make_file(self) -> None:
        """Creates a SQLite file for its owner alone, as it holds roles. Its log gets the same."""
        if self.file:
            # It exists already, or else SQLite will name the cause.
            with suppress(OSError):
                self.file.touch(mode=0o600, exist_ok=False)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        """A transaction that commits at the end. Never open one inside another."""
        async with self._turn, _connect(self._writer) as connection, connection.begin():
            connection.info[OUTBOX_CHANNEL] = False
            yield connection
            has_enqueued = connection.info[OUTBOX_CHANNEL]
            if has_enqueued and not self.file:
                await connection.exec_driver_sql(f"NOTIFY {OUTBOX_CHANNEL}")
        for listener in self.on_commit + (self.on_enqueue if has_enqueued else []):
            listener()

    def reading(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """A connection that sees what is committed, and waits for no writer."""
        return _connect(self._reader)

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()


def announce_enqueue(connection: AsyncConnection) -> None:
    """Wakes the sender, in whichever worker it runs, once this transaction commits."""
    connection.info[OUTBOX_CHANNEL] = True


@asynccontextmanager
async def _connect(engine: AsyncEngine) -> AsyncIterator[AsyncConnection]:
    with naming_trouble(connecting=True):
        connection = await engine.connect()
    with naming_trouble():
        try:
            yield connection
        finally:
            await asyncio.shield(connection.close())


def _is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def _parse(text: str) -> URL:
    scheme, separator, rest = text.partition("://")
    try:
        url = make_url(scheme.lower() + separator + rest)
    except (exc.ArgumentError, ValueError):
        url = URL.create("unknown")
    if _is_sqlite(url) and url.database and url.database != ":memory:":
        return url.set(drivername="sqlite+aiosqlite", database=str(Path(url.database).expanduser()))
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise SetupError(
            "DATABASE_URL must be sqlite:///path/to/file.db or postgresql://user@host/name."
        )
    if not find_spec("asyncpg"):
        raise SetupError('PostgreSQL needs an extra. Install mafia-bot again as ".[postgres]".')
    # Hosting services hand out addresses with libpq's name for this option.
    query = {"ssl" if key == "sslmode" else key: value for key, value in url.query.items()}
    return url.set(drivername="postgresql+asyncpg", query=query)


def _sqlite_engine(url: URL, begin: str, *, connections: int) -> AsyncEngine:
    return sqlite_engine(url, begin, connections=connections, lock_wait=LOCK_WAIT_SECONDS)


def _postgres_engine(url: URL) -> AsyncEngine:
    return create_async_engine(
        url,
        pool_size=8,
        max_overflow=2,
        pool_timeout=SERVER_WAIT_SECONDS,
        hide_parameters=True,
        connect_args={
            "timeout": SERVER_WAIT_SECONDS,
            "command_timeout": 6 * SERVER_WAIT_SECONDS,
            "server_settings": {
                "application_name": "mafia-bot",
                "lock_timeout": f"{SERVER_WAIT_SECONDS}s",
                # A frozen worker's rows must be free by the time that another becomes the sender.
                "idle_in_transaction_session_timeout": f"{SERVER_WAIT_SECONDS}s",
            },
        },
    )
