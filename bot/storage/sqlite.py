"""SQLite engines: a write-ahead log, commits flushed to the disk, and an explicit BEGIN."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, event
from sqlalchemy.engine import AdaptedConnection
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

_PRAGMAS = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST"


def sqlite_engine(url: URL, begin: str, *, connections: int, lock_wait: float) -> AsyncEngine:
    """An engine whose transactions open with the statement `begin`."""
    engine = create_async_engine(
        url,
        # With no isolation level, the driver leaves BEGIN to us.
        connect_args={"timeout": lock_wait, "isolation_level": None},
        pool_size=connections,
        max_overflow=0,
        hide_parameters=True,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def set_pragmas(connection: AdaptedConnection, _: object) -> None:
        connection.run_async(lambda driver: driver.executescript(_PRAGMAS))

    @event.listens_for(engine.sync_engine, "begin")
    def open_transaction(connection: Connection) -> None:
        # One trip to the driver's thread, where a statement through SQLAlchemy makes three.
        adapted: Any = connection.connection.dbapi_connection
        adapted.run_async(lambda driver: driver.execute_fetchall(begin))

    return engine


def compact(file: Path) -> None:
    """Gives the file's free pages back to the disk. If that fails, they are only reused."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(file)) as connection:
        connection.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
