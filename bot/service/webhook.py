"""Updates that Telegram posts to us. One is acknowledged only once it is stored."""

import asyncio
import hmac
import json
import logging
from collections.abc import Awaitable, Callable, Sequence

from aiohttp import web
from telegram import Update
from telegram.error import BadRequest

from bot.app import App
from bot.bot_api.parsing import ALLOWED_UPDATES
from bot.settings import SetupError
from bot.storage.errors import StorageUnavailable

log = logging.getLogger(__name__)

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
MAX_BODY = 2**20
MAX_CONNECTIONS = 100


class Webhook:
    def __init__(self, app: App, take: Callable[[Sequence[Update]], Awaitable[None]]) -> None:
        assert app.settings.webhook_url and app.settings.webhook_secret
        self._app = app
        self._take = take
        self._url = app.settings.webhook_url
        self._secret = app.settings.webhook_secret.get_secret_value()
        self._turn = asyncio.Lock()
        self._batch = _Batch()

    def application(self) -> web.Application:
        application = web.Application(client_max_size=MAX_BODY)
        # A proxy may rewrite the path; it is the secret that counts.
        application.router.add_post("/{path:.*}", self._receive)
        return application

    async def register(self) -> None:
        try:
            await self._app.telegram.set_webhook(
                self._url,
                allowed_updates=ALLOWED_UPDATES,
                secret_token=self._secret,
                max_connections=MAX_CONNECTIONS,
            )
        except BadRequest as error:
            raise SetupError(f"Telegram refused WEBHOOK_URL. {error.message}.") from None

    async def _receive(self, request: web.Request) -> web.Response:
        given = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(given, self._secret.encode()):
            raise web.HTTPForbidden(text="Wrong secret.")
        try:
            data = json.loads(await request.read())
        except (ValueError, RecursionError):
            raise web.HTTPBadRequest(text="The body is not JSON.") from None
        number = data.get("update_id") if isinstance(data, dict) else None
        if type(number) is not int or not 0 <= number < 2**63:
            raise web.HTTPBadRequest(text="The body is not an update.")
        try:
            update = Update.de_json(data, self._app.telegram)
        except Exception:
            raise web.HTTPBadRequest(text="The update cannot be read.") from None
        if not await self._store(update):
            raise web.HTTPServiceUnavailable(text="The update was not stored. Send it again.")
        return web.Response()

    async def _store(self, update: Update) -> bool:
        """Updates that arrive while one batch is being stored share the next transaction."""
        batch = self._batch
        batch.updates.append(update)
        async with self._turn:
            if batch is self._batch:
                self._batch = _Batch()
                try:
                    await self._take(batch.updates)
                    batch.is_stored = True
                except StorageUnavailable:
                    log.debug("%d updates were not stored.", len(batch.updates))
        return batch.is_stored


class _Batch:
    def __init__(self) -> None:
        self.updates: list[Update] = []
        self.is_stored = False
