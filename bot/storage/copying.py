"""Copies of the whole database: a backup, and a move to another database."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import AsyncExitStack, closing
from pathlib import Path

from sqlalchemy import URL, Table, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.settings import SetupError
from bot.storage.database import Database
from bot.storage.leadership import sole_user
from bot.storage.schema import metadata

_ROWS_AT_A_TIME = 1000
_BACKUP_SIGNATURES = (b"SQLite format 3\0", b"PGDMP")


def back_up(database: Database, target: Path) -> None:
    """Safe while the bot runs. The target is replaced only by a whole copy."""
    require_existing(database)
    try:
        _check_replaceable(database, target)
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, "backup")
            # It holds the roles of running games.
            draft.touch(mode=0o600)
            if database.file:
                _back_up_sqlite(database.file, draft)
            else:
                _back_up_postgres(database.url, draft)
            draft.replace(target)
    except OSError as error:
        raise SetupError(f"Cannot write {target}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise SetupError(f"Cannot copy {database.name}: {error}.") from None


async def copy_database(source_url: str, target_url: str) -> dict[str, int]:
    """All or nothing, into an empty database. Gives the number of rows of each table."""
    require_existing(Database(source_url))
    async with AsyncExitStack() as stack:
        stack.enter_context(sole_user(Database(source_url).file))
        source = await Database.open(source_url)
        stack.push_async_callback(source.close)
        target = await Database.open(target_url)
        stack.push_async_callback(target.close)
        async with source.reading() as reader, target.transaction() as writer:
            if not source.file:
                await reader.execution_options(isolation_level="REPEATABLE READ")
            for table in metadata.sorted_tables:
                if await writer.scalar(select(func.count()).select_from(table)):
                    raise SetupError(f"{target.name} is in use already. Copy to an empty database.")
            return {each.name: await _copy(each, reader, writer) for each in metadata.sorted_tables}


def require_existing(database: Database) -> None:
    if database.file and not database.file.is_file():
        raise SetupError(f"There is no database at {database.file}.")


async def _copy(table: Table, reader: AsyncConnection, writer: AsyncConnection) -> int:
    count = 0
    async with reader.stream(select(table)) as rows:
        async for some in rows.mappings().partitions(_ROWS_AT_A_TIME):
            await writer.execute(insert(table), [dict(row) for row in some])
            count += len(some)
    serial = table.autoincrement_column
    if count and serial is not None and writer.dialect.name == "postgresql":
        sequence = func.pg_get_serial_sequence(table.name, serial.name)
        await writer.execute(select(func.setval(sequence, func.max(serial))))
    return count


def _check_replaceable(database: Database, target: Path) -> None:
    if not target.exists():
        return
    if Path(f"{target}-wal").exists() or (database.file and target.samefile(database.file)):
        raise SetupError(f"{target} is a database in use. Name another file.")
    with target.open("rb") as file:
        start = file.read(16)
    if start and not start.startswith(_BACKUP_SIGNATURES):
        raise SetupError(f"{target} exists and is not a backup. Name another file.")


def _back_up_sqlite(file: Path, draft: Path) -> None:
    with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(draft)) as copy:
        source.backup(copy)
        # One file, with no log beside it.
        copy.execute("PRAGMA journal_mode = DELETE")


def _back_up_postgres(url: URL, draft: Path) -> None:
    program = shutil.which("pg_dump")
    if program is None:
        raise SetupError("A backup of PostgreSQL needs its pg_dump program on the PATH.")
    query = {"sslmode" if key == "ssl" else key: value for key, value in url.query.items()}
    address = URL.create("postgresql", url.username, None, url.host, url.port, url.database, query)
    # Other users can read a command line, but not its environment.
    password = {"PGPASSWORD": url.password} if url.password else {}
    command = [program, "--format=custom", "--no-password", f"--file={draft}", str(address)]
    dump = subprocess.run(command, env=os.environ | password, capture_output=True, text=True)
    if dump.returncode:
        raise SetupError(dump.stderr.strip().partition("\n")[0])
