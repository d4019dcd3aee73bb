"""The pace of a run, and its databases: SQLite files, or fresh ones at TEST_DATABASE_URL."""

import asyncio
import gc
import os
import shutil
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import pytest
from sqlalchemy import make_url

from bot.storage.database import Database
from tests import threadless_sqlite

SERVER = os.environ.get("TEST_DATABASE_URL")
# Every commit is flushed to the disk, which would take most of a test's time.
IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
# The folders whose tests run SQLite without its thread.
THREADLESS = ("e2e", "delivery")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, which would idle while tests wait for a browser or a process."""
    return (os.cpu_count() or 1) + 1


def pytest_configure():
    # These two keep the collector from going through the thousands of tests again and again.
    gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()


def run_aside(coroutine):
    """Runs it on a loop of its own, so that plain and async tests can share a fixture."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


async def migrate(url):
    await (await Database.open(url)).close()


async def on_server(statement):
    import asyncpg

    connection = await asyncpg.connect(SERVER)
    await connection.execute(statement)
    await connection.close()


@contextmanager
def server_database(template):
    name = f"mafia_test_{uuid.uuid4().hex}"
    run_aside(on_server(f"CREATE DATABASE {name} TEMPLATE {template}"))
    yield make_url(SERVER).set(database=name).render_as_string(hide_password=False)
    run_aside(on_server(f"DROP DATABASE {name} WITH (FORCE)"))


@pytest.fixture(scope="session")
def migrated_template(tmp_path_factory):
    if SERVER:
        with server_database("template0") as url:
            run_aside(migrate(url))
            yield make_url(url).database
    else:
        path = tmp_path_factory.mktemp("template") / "mafia.db"
        run_aside(migrate(f"sqlite:///{path}"))
        yield path


@pytest.fixture
def database_url(migrated_template, request, monkeypatch):
    if request.path.parent.name in THREADLESS:
        monkeypatch.setattr("bot.storage.database.sqlite_engine", threadless_sqlite.sqlite_engine)
    if SERVER:
        with server_database(migrated_template) as url:
            yield url
    else:
        with TemporaryDirectory(dir=IN_MEMORY, ignore_cleanup_errors=True) as folder:
            yield f"sqlite:///{shutil.copy(migrated_template, folder)}"


@pytest.fixture
async def database(database_url):
    database = Database(database_url)
    yield database
    await database.close()
