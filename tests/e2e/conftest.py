"""The real bot in a sandbox. A test fails if the bot logs a fault in an update or a game."""

import pytest

from bot.intake import batches, update_commits
from bot.playground.sandbox import Sandbox
from bot.transactions import faults
from tests.e2e.kit import NAMES, GameDriver


@pytest.fixture
async def box(database_url, caplog):
    async with Sandbox.open(database_url) as box:
        yield box
    logged = caplog.get_records("call")
    watched = {module.log.name for module in (batches, update_commits, faults)}
    assert not [record for record in logged if record.name in watched]


@pytest.fixture
def club(box):
    """Makes a group of that many friends. The first owns it and hosts."""
    return lambda size, **details: GameDriver(box, NAMES[:size], **details)
