"""The database and its disk, read without migrating it or leaving a file beside it."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine, exc, func, select, text

from bot.operating.doctor.findings import Finding, fault, note, ok
from bot.settings import SetupError
from bot.storage import schema
from bot.storage.database import Database
from bot.storage.errors import StorageUnavailable
from bot.storage.flags import Flag
from bot.storage.leadership import SENDER_LOCK, is_locked
from bot.storage.migrations import revision_of, revisions

MEGABYTE = 10**6
LEAST_FREE_BYTES = 100 * MEGABYTE
OLDEST_POSTGRES = 14
# A large file is checked for damage only as far as this allows.
_CHECK_SECONDS = 2
_RESTORE = "Correct DATABASE_URL, or restore a backup."


@dataclass
class Stored:
    """The findings, and what the checks of Telegram need to know."""

    findings: list[Finding] = field(default_factory=list)
    # Whether a bot is running on this database; None if that could not be found out.
    is_running: bool | None = None
    flags: dict[str, str] = field(default_factory=dict)


async def examine(url: str) -> Stored:
    stored = Stored()
    try:
        database = Database(url)
    except SetupError as error:
        stored.findings.append(fault("database", "DATABASE_URL cannot be used.", str(error)))
        return stored
    try:
        if database.file:
            _examine_file(database.file, stored)
        else:
            async with database.reading() as connection:
                await connection.run_sync(_examine_server, database.name, stored)
    except SetupError as error:
        stored.findings.append(fault("database", f"{database.name} does not fit.", str(error)))
    except (StorageUnavailable, exc.DBAPIError, OSError) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        remedy = _RESTORE if database.file else "Start the server, or correct DATABASE_URL."
        stored.findings.append(fault("database", f"Cannot use {database.name}: {cause}.", remedy))
    finally:
        await database.close()
    return stored


def _examine_file(file: Path, stored: Stored) -> None:
    stored.is_running = is_locked(file)
    stored.findings += _disk(file)
    if not file.exists():
        text = f"There is none at {file.resolve()} yet. The bot makes it when it starts."
        stored.findings.append(note("database", text, "If it has run before, check DATABASE_URL."))
        return
    # Even a reader would make a log file, unless it is told that there is no writer.
    mode = "mode=ro" if Path(f"{file.resolve()}-wal").exists() else "immutable=1"
    driver = sqlite3.connect(f"{file.resolve().as_uri()}?{mode}", uri=True)
    with create_engine("sqlite://", creator=lambda: driver, poolclass=NullPool).connect() as reader:
        _examine_contents(reader, f"{file} ({_size(file.stat().st_size)})", stored)
        stored.findings += _damage(driver)


def _disk(file: Path) -> Iterator[Finding]:
    folder = next(each for each in file.resolve().parents if each.exists())
    for path in (folder, *([file] if file.exists() else [])):
        if not os.access(path, os.W_OK) or not folder.is_dir():
            remedy = "Run this as the bot's user, give that user the right, or change DATABASE_URL."
            yield fault("disk", f"The database cannot be written at {path}.", remedy)
    free = shutil.disk_usage(folder).free
    text, remedy = f"{_size(free)} are free in {folder}.", "Make room, or move the database."
    if free < LEAST_FREE_BYTES:
        yield fault("disk", f"Only {text}", remedy)
    elif file.exists() and free < file.stat().st_size:
        yield note("disk", f"{text} That is too little for a backup or an upgrade.", remedy)
    else:
        yield ok("disk", text)


def _damage(driver: sqlite3.Connection) -> Iterator[Finding]:
    end = time.monotonic() + _CHECK_SECONDS
    driver.set_progress_handler(lambda: time.monotonic() > end, 10_000)
    try:
        (verdict,) = driver.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT:
            yield note("database", "It is too large to check all of it for damage.")
            return
        verdict = str(error)
    if verdict != "ok":
        text = f"It is damaged: {verdict.splitlines()[-1]}."
        yield fault("database", text, "Stop the bot and restore a backup.")


def _examine_server(connection: Connection, name: str, stored: Stored) -> None:
    version, is_read_only, may_create, size = connection.execute(
        text(
            "SELECT current_setting('server_version_num')::int / 10000,"
            " current_setting('transaction_read_only')::bool,"
            " has_schema_privilege(current_schema(), 'CREATE'),"
            " pg_database_size(current_database())"
        )
    ).one()
    stored.is_running = bool(
        connection.scalar(
            text(
                "SELECT count(*) FROM pg_locks JOIN pg_database ON database = pg_database.oid"
                " WHERE locktype = 'advisory' AND datname = current_database()"
                " AND (classid::bigint << 32 | objid::bigint) = :key"
            ),
            {"key": SENDER_LOCK},
        )
    )
    if version < OLDEST_POSTGRES:
        remedy = f"Upgrade it to {OLDEST_POSTGRES} or later."
        stored.findings.append(fault("database", f"PostgreSQL {version} is too old.", remedy))
    if is_read_only or not may_create:
        remedy = "Connect to the primary server, as the database's owner."
        stored.findings.append(fault("database", "The bot may not write to it.", remedy))
    _examine_contents(connection, f"{name} ({_size(size)})", stored)
    disk = f"The database takes {_size(size)}. The server's free space cannot be seen from here."
    stored.findings.append(note("disk", disk, "Watch it on the server."))


def _examine_contents(connection: Connection, name: str, stored: Stored) -> None:
    if revision_of(connection) != revisions()[-1]:
        text = f"{name} is empty, or from an earlier release. The bot's next start migrates it."
        stored.findings.append(note("database", text, "If it holds games, make a backup first."))
        return
    stored.flags = {row.name: row.value for row in connection.execute(select(schema.flags))}
    count = connection.scalar(select(func.count()).where(schema.games.c.ended_at.is_(None)))
    running = "A bot is running on it" if stored.is_running else "No bot is running on it"
    stored.findings.append(ok("database", f"{name}. {running}. Open games: {count}."))
    if Flag.DRAINING in stored.flags:
        remedy = "`mafia-bot drain --undo` ends that."
        stored.findings.append(note("games", "The bot is draining: no live game opens.", remedy))
    if Flag.ALLOW_LIST in stored.flags:
        remedy = "`mafia-bot allow-list` shows who."
        stored.findings.append(note("games", "Only the admitted can open games.", remedy))


def _size(count: int) -> str:
    return f"{count / MEGABYTE:,.1f} MB"
