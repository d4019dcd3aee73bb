"""SQLite without a thread, for tests that only need somewhere to keep their games.

A trip to aiosqlite's thread costs several times what a statement does, and a whole game makes tens
of thousands. The tests of storage and of the service keep the real driver.
"""

import sqlite3

import aiosqlite
from sqlalchemy.ext.asyncio import create_async_engine


def sqlite_engine(url, begin, *, connections, lock_wait):
    """Stands in for `bot.storage.sqlite.sqlite_engine`."""

    async def connect():
        plain = sqlite3.connect(
            url.database, lock_wait, isolation_level=None, check_same_thread=False
        )
        plain.execute("PRAGMA journal_mode = WAL").close()
        return await _Connection(plain, begin)

    return create_async_engine(url, async_creator=connect, pool_size=connections, max_overflow=0)


class _Connection(aiosqlite.Connection):
    def __init__(self, plain, begin):
        super().__init__(lambda: plain, iter_chunk_size=64)
        self.plain, self.begin = plain, begin

    def cursor(self):
        if not self.plain.in_transaction:
            self.plain.execute(self.begin).close()
        return _Cursor(self.plain.cursor())

    async def commit(self):
        self.plain.commit()

    async def rollback(self):
        self.plain.rollback()


class _Cursor:
    def __init__(self, plain):
        self.plain = plain

    def __getattr__(self, name):
        return getattr(self.plain, name)

    async def __aenter__(self):
        return self

    async def execute(self, *statement):
        self.plain.execute(*statement)

    async def executemany(self, *statement):
        self.plain.executemany(*statement)

    async def fetchall(self):
        return self.plain.fetchall()

    async def fetchmany(self, size):
        return self.plain.fetchmany(size)

    async def close(self):
        self.plain.close()
