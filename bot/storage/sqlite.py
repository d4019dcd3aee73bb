"""SQLite through aiosqlite, with one trip to its thread for a statement.

SQLAlchemy would make four (cursor, execute, fetch, close), and a trip costs more than most queries.
"""

import sqlite3
import sys
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Self

import aiosqlite
from sqlalchemy import URL
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "secure_delete = FAST")
_ROWS_A_TRIP = 500


def sqlite_engine(url: URL, begin: str, *, connections: int, lock_wait: float) -> AsyncEngine:
    """`begin` is the statement that opens its transactions."""

    async def connect() -> aiosqlite.Connection:
        return await _Driver(partial(_open, url.database or "", lock_wait), begin)

    return create_async_engine(
        url, async_creator=connect, pool_size=connections, max_overflow=0, hide_parameters=True
    )


def _open(file: str, lock_wait: float) -> sqlite3.Connection:
    # With no isolation level, the driver leaves BEGIN to us.
    connection = sqlite3.connect(file, lock_wait, isolation_level=None, check_same_thread=False)
    try:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}").close()
    except sqlite3.Error:
        connection.close()
        raise
    return connection


class _Driver(aiosqlite.Connection):
    def __init__(self, connector: Callable[[], sqlite3.Connection], begin: str) -> None:
        super().__init__(connector, iter_chunk_size=_ROWS_A_TRIP)
        # A connection that was never closed must not keep the process alive.
        self._thread.daemon = True
        self._begin = begin

    def cursor(self) -> "_Cursor":  # type: ignore[override]
        return _Cursor(self)

    async def commit(self) -> None:
        if self.in_transaction:
            await super().commit()

    async def rollback(self) -> None:
        if self.in_transaction:
            await super().rollback()

    async def in_thread(self, job: Callable[[], None]) -> None:
        await self._execute(job)  # type: ignore[no-untyped-call]

    def open_cursor(self) -> sqlite3.Cursor:
        """Call it in the thread. A transaction begins with its first statement."""
        if not self.in_transaction:
            self._conn.execute(self._begin).close()
        return self._conn.cursor()


class _Cursor:
    """Brings the first rows back with the statement. Only a long result needs more trips."""

    def __init__(self, driver: _Driver) -> None:
        self._driver = driver
        self._rows: list[Any] = []
        self._unread: sqlite3.Cursor | None = None
        self._has_run = False
        self.description: object = None
        self.rowcount = -1
        self.lastrowid: int | None = None

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Any = ()) -> None:
        await self._driver.in_thread(partial(self._run, sqlite3.Cursor.execute, sql, parameters))

    async def executemany(self, sql: str, rows: Iterable[Any]) -> None:
        await self._driver.in_thread(partial(self._run, sqlite3.Cursor.executemany, sql, rows))

    async def fetchmany(self, size: int) -> list[Any]:
        while self._unread and len(self._rows) < size:
            await self._driver.in_thread(self._read)
        rows, self._rows = self._rows[:size], self._rows[size:]
        return rows

    async def fetchall(self) -> list[Any]:
        return await self.fetchmany(sys.maxsize)

    async def fetchone(self) -> Any:
        return next(iter(await self.fetchmany(1)), None)

    async def close(self) -> None:
        # After a cancellation, the thread may still be at the statement.
        if self._unread or not self._has_run:
            await self._driver.in_thread(self._release)

    def _run(self, method: Callable[..., object], sql: str, parameters: object) -> None:
        self._unread = self._driver.open_cursor()
        method(self._unread, sql, parameters)
        self.description = self._unread.description
        self._read()
        self._has_run = True

    def _read(self) -> None:
        assert self._unread
        rows = self._unread.fetchmany(_ROWS_A_TRIP)
        self._rows += rows
        self.rowcount, self.lastrowid = self._unread.rowcount, self._unread.lastrowid
        if len(rows) < _ROWS_A_TRIP:
            self._release()

    def _release(self) -> None:
        cursor, self._unread = self._unread, None
        if cursor:
            cursor.close()
