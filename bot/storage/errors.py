"""Telling a database that is out of order from a fault in the work that it was given."""

import logging
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from sqlalchemy import exc
from sqlalchemy.ext.asyncio import AsyncConnection

log = logging.getLogger(__name__)

_SQLITE_TROUBLES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}
# SQLSTATE: connection, read-only, login, no such database, deadlock, no right, resources, lock,
# shutdown, I/O
_POSTGRES_TROUBLES = ("08", "25006", "25P03", "28", "3D", "40", "42501", "53", "55P03", "57", "58")


class StorageUnavailable(Exception):
    """A full disk, a lock or a lost server: nothing is wrong with the work, so try it later."""


class Deadlock(StorageUnavailable):
    """PostgreSQL undid this transaction to let another go on. It can be retried at once."""


def is_outage(error: Exception) -> bool:
    """Whether the error means that the database is out of reach.

    A deadlock with another worker is none: smaller transactions go through at once.
    """
    return isinstance(error, StorageUnavailable) and not isinstance(error, Deadlock)


def is_storage_trouble(error: BaseException) -> bool:
    """For code that catches errors inside a transaction: such a one must pass through."""
    if isinstance(error, exc.DBAPIError):
        return error.connection_invalidated or bool(error.orig and is_storage_trouble(error.orig))
    if isinstance(error, sqlite3.Error):
        return getattr(error, "sqlite_errorcode", 0) & 0xFF in _SQLITE_TROUBLES
    if isinstance(error, StorageUnavailable | OSError | exc.TimeoutError):
        return True
    return str(getattr(error, "sqlstate", "")).startswith(_POSTGRES_TROUBLES)


@contextmanager
def naming_trouble(*, connecting: bool = False) -> Iterator[None]:
    try:
        yield
    except StorageUnavailable:
        raise
    except Exception as error:
        if not (connecting or is_storage_trouble(error)):
            raise
        cause = getattr(error, "orig", None) or error
        kind = Deadlock if getattr(cause, "sqlstate", None) == "40P01" else StorageUnavailable
        raise kind(str(cause).partition("\n")[0] or "no answer in time") from error


@asynccontextmanager
async def isolated(connection: AsyncConnection, what: str) -> AsyncIterator[None]:
    """Runs a block in a savepoint: a fault in it is undone and logged, and the rest goes on."""
    try:
        async with connection.begin_nested():
            yield
    except Exception as error:
        if is_storage_trouble(error):
            raise
        log.exception("%s failed.", what)
