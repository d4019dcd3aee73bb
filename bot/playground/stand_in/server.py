"""The stand-in reached over HTTP on loopback."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from email.utils import formatdate
from typing import Any
from urllib.parse import parse_qsl

from aiohttp import web

from bot.playground.stand_in.faults import NoReply, Trouble
from bot.playground.stand_in.telegram import StandIn
from bot.playground.stand_in.webhooks import deliver_webhooks
from bot.playground.stand_in.wire import ApiError, Upload, bad_request

LOOPBACK = "127.0.0.1"
MAX_BODY = 50 * 2**20
# Longer than any client waits.
_SILENCE_SECONDS = 300


@asynccontextmanager
async def listen(app: web.Application, port: int = 0) -> AsyncIterator[str]:
    """Serves an application on loopback and gives its address. Port 0 is any free one."""
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, LOOPBACK, port, backlog=1024).start()
        yield f"http://{LOOPBACK}:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


@asynccontextmanager
async def serve(telegram: StandIn, port: int = 0) -> AsyncIterator[str]:
    """Serves the Bot API, and gives the address to use as `TELEGRAM_API_URL`."""
    async with listen(bot_api(telegram), port) as url:
        yield url


def bot_api(telegram: StandIn) -> web.Application:
    """The web application that answers calls, serves files and posts to the webhook."""

    async def call(request: web.Request) -> web.Response:
        token, method = request.match_info["token"], request.match_info["method"]
        try:
            status, body = await telegram.call(token, method, await _values(request))
        except ApiError as error:
            status, body = error.status, error.body()
        except NoReply as silence:
            return await _hang_up(request, silence.trouble)
        return web.json_response(body, status=status)

    async def download(request: web.Request) -> web.Response:
        token, path = request.match_info["token"], request.match_info["path"]
        try:
            status, body = await telegram.download(token, path)
        except NoReply as silence:
            return await _hang_up(request, silence.trouble)
        if isinstance(body, bytes):
            return web.Response(body=body)
        return web.json_response(body, status=status)

    async def add_date(_: web.Request, response: web.StreamResponse) -> None:
        now = telegram.clock.now() - telegram.clock_lag
        response.headers["Date"] = formatdate(now, usegmt=True)

    async def not_found(_: web.Request) -> web.Response:
        return web.json_response(ApiError(404, "Not Found").body(), status=404)

    async def webhooks(_: web.Application) -> AsyncIterator[None]:
        task = asyncio.create_task(deliver_webhooks(telegram.updates, telegram.clock))
        yield
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task

    async def release_poller(_: web.Application) -> None:
        telegram.updates.release_poller()

    app = web.Application(client_max_size=MAX_BODY)
    app.router.add_route("*", "/bot{token}/{method}", call)
    app.router.add_get("/file/bot{token}/{path:.+}", download)
    app.router.add_route("*", "/{path:.*}", not_found)
    app.on_response_prepare.append(add_date)
    app.cleanup_ctx.append(webhooks)
    app.on_shutdown.append(release_poller)
    return app


async def _values(request: web.Request) -> dict[str, Any]:
    values: dict[str, Any] = dict(request.query)
    try:
        if request.content_type == "application/json":
            values.update(await request.json())
        elif request.content_type == "multipart/form-data":
            for name, value in (await request.post()).items():
                values[name] = _upload(value) if isinstance(value, web.FileField) else value
        else:
            values.update(parse_qsl(await request.text(), keep_blank_values=True, errors="strict"))
    except (TypeError, ValueError):
        raise bad_request("can't parse the request body") from None
    return values


def _upload(field: web.FileField) -> Upload:
    with field.file:
        return Upload(field.filename, field.file.read())


async def _hang_up(request: web.Request, trouble: Trouble) -> web.Response:
    if trouble is Trouble.TIMEOUT:
        await asyncio.sleep(_SILENCE_SECONDS)
    if request.transport:
        request.transport.abort()
    return web.Response()
