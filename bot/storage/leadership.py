"""Who sends. On PostgreSQL it is the worker that holds an advisory lock; SQLite has one process."""

import asyncio
import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.settings import SetupError
from bot.storage.database import OUTBOX_CHANNEL, SERVER_WAIT_SECONDS, Database

SENDER_LOCK = 0x6D61666961_02
_CHECK_SECONDS = 1.0
# A leader that has not heard from the server for this long stops sending, well before the server
# gives up on it and frees the lock.
_TRUST_SECONDS, _SERVER_SECONDS = 5, 15
# A worker that froze half way through sending a statement counts as active, so none of the server's
# time-outs ends its session, and it would hold its locks for ever.
_END_FROZEN_SESSIONS = text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE datname = current_database() AND usename = current_user"
    " AND application_name = current_setting('application_name')"
    " AND state = 'active' AND wait_event = 'ClientRead'"
    f" AND state_change < now() - interval '{SERVER_WAIT_SECONDS} s'"
)


class Leadership:
    def __init__(self, database: Database, wake: Callable[[], None]) -> None:
        """`wake` is called when the lead is won or lost, and when any worker queues a message."""
        self._database = database
        self._wake = wake
        self._until = math.inf if database.file else -math.inf
        # Rises each time that the lead is won: another worker may have sent in between.
        self.term = 0

    @property
    def is_held(self) -> bool:
        return time.monotonic() < self._until

    async def contend(self) -> None:
        """Waits for the lock and keeps it. Ends only when cancelled, or with StorageUnavailable."""
        async with self._database.reading() as connection:
            try:
                await connection.execution_options(isolation_level="AUTOCOMMIT")
                await connection.execute(text(f"SET idle_session_timeout = '{_SERVER_SECONDS}s'"))
                await self._win(connection)
                await self._keep(connection)
            finally:
                self._resign()
                # Back in the pool, the connection would keep the lock.
                with suppress(Exception):
                    await connection.invalidate()

    async def _win(self, connection: AsyncConnection) -> None:
        attempt = select(func.pg_try_advisory_lock(SENDER_LOCK))
        while not await connection.scalar(attempt):
            await connection.execute(_END_FROZEN_SESSIONS)
            await asyncio.sleep(_CHECK_SECONDS)
        driver = (await connection.get_raw_connection()).driver_connection
        assert driver is not None
        driver.add_termination_listener(lambda _: self._resign())
        await driver.add_listener(OUTBOX_CHANNEL, lambda *_: self._wake())
        self.term += 1

    async def _keep(self, connection: AsyncConnection) -> None:
        while True:
            asked = time.monotonic()
            async with asyncio.timeout(_SERVER_SECONDS):
                await connection.execute(_END_FROZEN_SESSIONS)
            was_held, self._until = self.is_held, asked + _TRUST_SECONDS
            if not was_held:
                self._wake()
            await asyncio.sleep(_CHECK_SECONDS)

    def _resign(self) -> None:
        self._until = -math.inf
        self._wake()


def is_locked(file: Path) -> bool:
    """Whether a bot is running on a SQLite file. Unlike `sole_user`, it makes no lock file."""
    lock = _lock_file(file)
    if sys.platform == "win32" or not lock.exists():
        # On Windows the lock file goes with its holder.
        return lock.exists()
    import fcntl

    with lock.open("rb") as opened:
        try:
            fcntl.flock(opened, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def _lock_file(file: Path) -> Path:
    return Path(f"{file.resolve()}.lock")


async def require_no_sender(connection: AsyncConnection) -> None:
    """Raises SetupError while a worker runs on this PostgreSQL database."""
    is_free = select(func.pg_try_advisory_xact_lock(SENDER_LOCK))
    if connection.dialect.name == "postgresql" and not await connection.scalar(is_free):
        raise SetupError("A mafia-bot is running on this database. Stop every worker first.")


@contextmanager
def sole_user(file: Path | None) -> Iterator[None]:
    """Keeps other bots off a SQLite file. The system frees the lock however the process ends."""
    if file is None:
        yield
        return
    lock = FileLock(_lock_file(file), timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise SetupError(
            f"Another mafia-bot is already running on {file}. Stop it first."
        ) from None
    except OSError as error:
        raise SetupError(f"Cannot write beside {file}: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()
