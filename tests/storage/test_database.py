"""Migrations and transactions, and how a database's troubles are reported."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import exc, insert, select, text, update

from bot.settings import SetupError
from bot.storage import database as database_module
from bot.storage.database import Database, announce_enqueue
from bot.storage.errors import Deadlock, StorageUnavailable
from bot.storage.schema import groups, heartbeat, metadata
from bot.storage.upserts import upsert


async def beats(database):
    async with database.reading() as connection:
        return list(await connection.scalars(select(heartbeat.c.beat_at)))


async def beat(database, at):
    async with database.transaction() as connection:
        statement = upsert(connection, heartbeat).values(id=1, beat_at=at)
        await connection.execute(
            statement.on_conflict_do_update(index_elements=["id"], set_={"beat_at": at})
        )


@pytest.fixture
async def sqlite_database(tmp_path, monkeypatch):
    monkeypatch.setattr(database_module, "LOCK_WAIT_SECONDS", 0)
    database = await Database.open(f"sqlite:///{tmp_path}/new folder/mafia.db")
    yield database
    await database.close()


async def test_the_migrations_build_the_tables_of_the_schema(database):
    async with database.reading() as connection:
        differences = await connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
        )
    assert differences == []


async def test_a_database_of_a_newer_release_is_refused(database, database_url):
    async with database.transaction() as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SetupError, match="newer mafia-bot"):
        await Database.open(database_url)


async def test_simultaneous_changes_of_one_row_all_count(database):
    async def add_one():
        async with database.transaction() as connection:
            count = await connection.scalar(select(heartbeat.c.beat_at).with_for_update())
            await connection.execute(update(heartbeat).values(beat_at=count + 1))

    await beat(database, 0)
    await asyncio.gather(*(add_one() for _ in range(30)))
    assert await beats(database) == [30]


async def test_a_failed_transaction_leaves_nothing_and_quotes_no_value(database):
    with pytest.raises(exc.IntegrityError) as failure:
        async with database.transaction() as connection:
            await connection.execute(insert(heartbeat).values(id=1, beat_at=1))
            await connection.execute(insert(groups), [{"id": 1, "state": "Ann is the Don"}] * 2)
    assert await beats(database) == []
    assert "Don" not in str(failure.value)


async def test_listeners_hear_of_commits_and_of_mail(database):
    heard = []
    database.on_commit.append(lambda: heard.append("commit"))
    database.on_enqueue.append(lambda: heard.append("mail"))
    async with database.transaction() as connection:
        announce_enqueue(connection)
        assert heard == []
    await beat(database, 1)
    assert heard == ["commit", "mail", "commit"]


async def test_of_two_transactions_that_wait_for_each_other_one_is_told_to_retry(database):
    if database.file:
        pytest.skip("needs TEST_DATABASE_URL")
    both = asyncio.Barrier(2)

    async def add(first, second):
        async with database.transaction() as connection:
            await connection.execute(insert(groups).values(id=first, state=""))
            await both.wait()
            await connection.execute(insert(groups).values(id=second, state=""))

    results = await asyncio.gather(add(1, 2), add(2, 1), return_exceptions=True)
    assert set(map(type, results)) == {Deadlock, type(None)}


async def test_sqlite_commits_reach_the_disk(sqlite_database):
    async with sqlite_database.transaction() as connection:
        assert await connection.scalar(text("PRAGMA journal_mode")) == "wal"
        assert await connection.scalar(text("PRAGMA synchronous")) == 2


async def test_only_its_owner_can_read_a_new_sqlite_file_or_its_log(sqlite_database):
    await beat(sqlite_database, 1)
    rights = {
        file.name: file.stat().st_mode & 0o777 for file in sqlite_database.file.parent.iterdir()
    }
    assert rights == dict.fromkeys(("mafia.db", "mafia.db-wal", "mafia.db-shm"), 0o600)


async def test_a_user_who_lacks_the_rights_is_told_so(database):
    if database.file:
        pytest.skip("needs TEST_DATABASE_URL")
    with pytest.raises(StorageUnavailable, match="permission denied for table heartbeat"):
        async with database.transaction() as connection:
            await connection.execute(text("SET LOCAL ROLE pg_monitor"))
            await connection.execute(select(heartbeat))


async def test_a_locked_file_is_unavailable_for_writing_until_it_is_free(sqlite_database):
    await beat(sqlite_database, 1)
    with closing(sqlite3.connect(sqlite_database.file)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageUnavailable, match="locked"):
            await beat(sqlite_database, 2)
        assert await beats(sqlite_database) == [1]
    await beat(sqlite_database, 3)
    assert await beats(sqlite_database) == [3]


async def test_a_full_disk_is_unavailable(sqlite_database):
    with pytest.raises(StorageUnavailable, match="full"):
        async with sqlite_database.transaction() as connection:
            await connection.execute(text("PRAGMA max_page_count = 1"))
            await connection.execute(insert(groups).values(id=1, state="x" * 100_000))
    await beat(sqlite_database, 1)
    assert await beats(sqlite_database) == [1]


@pytest.mark.parametrize(
    "url", ["mafia.db", "sqlite://", "sqlite:///:memory:", "mysql://x/y", "postgresql://x:port/y"]
)
def test_an_unusable_address_is_named(url):
    with pytest.raises(SetupError, match="DATABASE_URL must be"):
        Database(url)
