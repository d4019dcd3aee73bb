"""One process on an SQLite file, and one sender among the workers on PostgreSQL."""

import asyncio

import pytest

from bot.settings import SetupError
from bot.storage import leadership
from bot.storage.database import Database, announce_enqueue
from bot.storage.leadership import Leadership, sole_user


def test_a_sqlite_file_has_one_user_at_a_time_by_whatever_name(tmp_path):
    file, link = tmp_path / "mafia.db", tmp_path / "link.db"
    link.symlink_to(file)
    with sole_user(file), pytest.raises(SetupError, match="already running"), sole_user(link):
        pass
    with sole_user(link):
        pass


async def test_one_worker_leads_hears_of_all_mail_and_is_succeeded(
    database, database_url, monkeypatch
):
    if database.file:
        pytest.skip("needs TEST_DATABASE_URL")
    monkeypatch.setattr(leadership, "_CHECK_SECONDS", 0.01)
    other, woken = Database(database_url), asyncio.Event()
    first, second = Leadership(database, woken.set), Leadership(other, woken.set)

    async def wake_up():
        await asyncio.wait_for(woken.wait(), 30)
        woken.clear()

    leading = asyncio.create_task(first.contend())
    await wake_up()
    waiting = asyncio.create_task(second.contend())
    async with other.transaction() as connection:
        announce_enqueue(connection)
    await wake_up()
    assert (first.is_held, second.is_held) == (True, False)

    leading.cancel()
    while not second.is_held:
        await wake_up()
    assert not first.is_held
    waiting.cancel()
    await asyncio.wait([leading, waiting])
    await other.close()
