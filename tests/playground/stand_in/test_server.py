"""The stand-in over real HTTP."""

import asyncio
from email.utils import parsedate_to_datetime

import aiohttp
import pytest
from aiohttp import web
from telegram.error import BadRequest, Conflict

from bot.playground.stand_in.faults import Trouble
from bot.playground.stand_in.server import listen, serve


@pytest.fixture
async def api(telegram):
    async with serve(telegram) as url, aiohttp.ClientSession(f"{url}/bot{telegram.token}/") as api:
        yield api


async def test_forms_json_and_files_are_all_understood(api, ann):
    upload = aiohttp.FormData({"chat_id": str(ann.id), "caption": "three"})
    upload.add_field("document", b"{}", filename="game.json")

    await api.post("sendMessage", data={"chat_id": ann.id, "text": "один & 1"})
    await api.post("SENDMESSAGE", json={"chat_id": ann.id, "text": "two"})
    await api.post("sendDocument", data=upload)

    assert ann.chat.texts == ["один & 1", "two", "three"]
    assert ann.chat.last.document.filename == "game.json"


@pytest.mark.parametrize(
    ("path", "status", "description"),
    [
        ("sendPigeon", 404, "Not Found: method not found"),
        ("/elsewhere", 404, "Not Found"),
        ("/bot1:wrong/getMe", 401, "Unauthorized"),
        ("/botnonsense/getMe", 401, "Unauthorized: invalid token specified"),
        ("sendMessage?chat_id=1&text=hi", 400, "Bad Request: chat not found"),
    ],
)
async def test_errors_have_telegrams_shape(api, path, status, description):
    response = await api.get(path)
    assert response.status == status
    assert await response.json() == {"ok": False, "error_code": status, "description": description}


async def test_connections_drop_and_time_out(api, telegram):
    telegram.fail(Trouble.DROPPED_CONNECTION)
    with pytest.raises(aiohttp.ClientConnectionError):
        await api.post("getMe")
    telegram.fail(Trouble.TIMEOUT)
    with pytest.raises(TimeoutError):
        await api.post("getMe", timeout=aiohttp.ClientTimeout(total=0.05))


async def test_a_webhook_gets_a_chats_updates_in_order_and_again_after_a_failure(
    api, bot, telegram, clock, ann
):
    received = asyncio.Queue()
    statuses = iter([503, 200, 200])

    async def hook(request):
        secret = request.headers["X-Telegram-Bot-Api-Secret-Token"]
        received.put_nowait(((await request.json())["message"]["text"], secret))
        return web.Response(status=next(statuses))

    app = web.Application()
    app.router.add_post("/", hook)
    async with listen(app) as url, asyncio.timeout(10):
        await bot.set_webhook(url, secret_token="hush")
        ann.write("one")
        ann.write("two")
        assert await received.get() == ("one", "hush")
        while not telegram.updates.history[0].failures:
            await api.post("getMe")
        assert received.empty()
        info = await bot.get_webhook_info()
        assert info.pending_update_count == 2
        assert info.last_error_message == "Wrong response from the webhook: 503 Service Unavailable"

        clock.advance(1)

        assert [(await received.get())[0] for _ in range(2)] == ["one", "two"]
        with pytest.raises(Conflict, match="webhook is active"):
            await bot.get_updates()
        telegram.another_poller_starts()
        assert not (await bot.get_webhook_info()).url


async def test_files_are_served_and_replies_carry_telegrams_date(api, bot, telegram, ann):
    telegram.clock_lag = 360
    ann.send_document("theme.toml", b"title")
    (update,) = await bot.get_updates()
    file = await api.post("getFile", json={"file_id": update.message.document.file_id})
    path = (await file.json())["result"]["file_path"]

    response = await api.get(f"/file/bot{telegram.token}/{path}")

    assert await response.read() == b"title"
    assert parsedate_to_datetime(response.headers["Date"]) == update.message.date
    assert update.message.date.timestamp() == telegram.clock.now() - 360
    assert (await api.get(f"/file/bot1:wrong/{path}")).status == 401


async def test_webhooks_stay_on_loopback(bot):
    with pytest.raises(BadRequest, match="only to a loopback address"):
        await bot.set_webhook("https://bot.invalid/hook")
