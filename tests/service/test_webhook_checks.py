"""A webhook that is lost, fails, or is sent what the bot cannot read."""

import aiohttp
import pytest
from aiohttp import web

from bot.playground.stand_in.server import listen
from bot.service import loops, waiting
from bot.service.webhook import SECRET_HEADER
from tests.postgres import free_port


@pytest.fixture(autouse=True)
def quick_checks(monkeypatch):
    monkeypatch.setattr(waiting, "_LONGEST_PAUSE", 0.05)
    monkeypatch.setattr(loops, "PROBE_SECONDS", 0.1)


class Proxy:
    """Stands in front of the bot, and can be broken."""

    def __init__(self, client):
        self.client, self.is_broken = client, False
        self.settings = {"webhook_port": free_port(), "metrics_port": free_port()}

    async def forward(self, request):
        if self.is_broken:
            return web.Response(status=502)
        url = f"http://127.0.0.1:{self.settings['webhook_port']}/"
        headers = {SECRET_HEADER: request.headers[SECRET_HEADER]}
        async with self.client.post(url, data=await request.read(), headers=headers) as response:
            return web.Response(status=response.status)

    async def health(self):
        url = f"http://127.0.0.1:{self.settings['metrics_port']}/healthz"
        async with self.client.get(url) as response:
            return response.status, await response.text()


@pytest.fixture
async def proxy(site):
    async with aiohttp.ClientSession() as client:
        proxy, application = Proxy(client), web.Application()
        application.router.add_post("/", proxy.forward)
        async with (
            listen(application) as url,
            site.running(webhook_url=url, webhook_secret="shared", **proxy.settings),
        ):
            await site.until(lambda: site.telegram.calls_to("getWebhookInfo"))
            yield proxy


async def test_a_deleted_webhook_is_set_again(site, proxy, caplog):
    await site.app.telegram.delete_webhook()
    site.ann.write("/help")
    await site.until(lambda: site.ann.chat.texts)
    assert "has deleted this bot's webhook" in caplog.text
    assert await proxy.health() == (200, "ok\n")


async def test_a_failing_webhook_is_reported_and_stops_the_clocks_until_it_works(site, proxy):
    proxy.is_broken = True
    site.ann.write("/help")
    await site.until(lambda: site.app.outages.is_lost)
    status, reason = await proxy.health()
    assert status == 503 and "cannot deliver to WEBHOOK_URL" in reason and "502" in reason

    proxy.is_broken = False
    site.telegram.clock.advance(60)
    await site.until(lambda: site.ann.chat.texts)
    # Telegram goes on showing the old error.
    asked = len(site.telegram.calls_to("getWebhookInfo"))
    await site.until(lambda: len(site.telegram.calls_to("getWebhookInfo")) > asked + 1)
    assert await proxy.health() == (200, "ok\n")


async def test_an_unreadable_update_is_logged_and_holds_up_no_later_one(site, proxy, caplog):
    site.telegram.updates.add("message", {"chat": "of a newer Telegram"}, lane=site.ann.id)
    site.ann.write("/help")
    await site.until(lambda: site.ann.chat.texts and not len(site.telegram.updates))
    assert "cannot be read" in caplog.text


async def test_a_clock_ahead_of_telegrams_plays_by_webhook_too(site, proxy):
    await site.until(lambda: len(site.telegram.calls_to("getWebhookInfo")) > 1)
    site.telegram.clock_lag = 360
    site.ann.write("/help")
    await site.until(lambda: site.ann.chat.texts)
