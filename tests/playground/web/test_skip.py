"""Skip ahead."""

import asyncio

from bot.playground.sandbox import Sandbox
from bot.playground.web.playground import Playground
from bot.table.state import Stage
from tests.e2e.kit import NAMES, GameDriver


async def test_a_double_tap_skips_one_stage(database_url):
    async with Sandbox.open(database_url) as box:
        friends = await GameDriver(box, NAMES[:4]).start("classic")
        playground = Playground(box)
        async with playground.acting():
            playground.group = friends.group

        await asyncio.gather(playground.skip(), playground.skip())
        assert (await box.table()).stage == Stage.BALLOT

        await playground.skip()
        assert (await box.table()).stage != Stage.BALLOT
