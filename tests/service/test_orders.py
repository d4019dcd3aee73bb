"""The operator's commands reach a bot that runs in real time, and show in its metrics."""

import aiohttp

from tests.kit import mafia_bot_aside
from tests.postgres import free_port


async def test_a_running_bot_finds_an_order_by_itself(site):
    port, database = free_port(), {"DATABASE_URL": site.settings["database_url"]}
    async with site.running(metrics_port=port):
        site.ann.write("/newgame classic", site.group)
        await site.until(lambda: site.group.pinned)
        for arguments in (["drain"], ["ban", str(site.group.id)]):
            assert (await mafia_bot_aside(*arguments, **database)).exit_code == 0
        await site.until(lambda: any("has stopped the game" in text for text in site.group.texts))
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics") as response:
            metrics = await response.text()
    assert "mafia_draining 1.0" in metrics
    assert 'mafia_usage_games{day="today",language="all",mode="all"} 0.0' in metrics
