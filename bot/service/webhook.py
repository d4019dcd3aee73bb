"""Updates that Telegram posts to us. One is acknowledged only once it is stored."""

import asyncio
import hmac
import json
import logging
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime

from aiohttp import web
from telegram import Update
from telegram.error import BadRequest, TelegramError

from bot.app import App
from bot.bot_api.client import read_update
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
        self._was_set = False
        # Since the last check, and as of the last check.
        self._has_received = False
        self._last_error_date: datetime | None = None
        # Why updates do not arrive, for the operator.
        self.problem: str | None = None

    def application(self) -> web.Application:
        application = web.Application(client_max_size=MAX_BODY)
        # A proxy may rewrite the path; it is the secret that counts.
        application.router.add_post("/{path:.*}", self._receive)
        return application

    async def check(self) -> None:
        """Sets the webhook if it is not ours. Raises TelegramError while deliveries to it fail."""
        is_first = not self._was_set
        if is_first:
            await self._register()
        asked_at = self._app.clock.monotonic()
        info = await self._app.telegram.get_webhook_info()
        if info.url != self._url:
            log.warning(
                "Another program has %s this bot's webhook. It is being set again. "
                "Stop that program, or give it its own BOT_TOKEN.",
                "changed" if info.url else "deleted",
            )
            self.problem = "The webhook was deleted or changed, and is not yet set again."
            await self._register()
            self.problem = None
        if not info.pending_update_count:
            self._app.inbox.skew.note_drained(asked_at)
        # Telegram shows its last error for good, so only a new one with updates waiting counts.
        if is_first or self._has_received or not info.pending_update_count:
            self.problem = None
        elif info.last_error_date not in (None, self._last_error_date):
            is_new, waiting = self.problem is None, info.pending_update_count
            self.problem = (
                f"Telegram cannot deliver to WEBHOOK_URL ({info.last_error_message}). "
                f"Updates waiting: {waiting}."
            )
            if is_new:
                # Another program may have set the same address with another secret.
                await self._register()
        self._last_error_date, self._has_received = info.last_error_date, False
        if self.problem:
            raise TelegramError(self.problem)

    async def _register(self) -> None:
        try:
            await self._app.telegram.set_webhook(
                self._url,
                allowed_updates=ALLOWED_UPDATES,
                secret_token=self._secret,
                max_connections=MAX_CONNECTIONS,
            )
        except BadRequest as error:
            raise SetupError(f"Telegram refused WEBHOOK_URL. {error.message}.") from None
        self._was_set = True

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
        self._has_received, self.problem = True, None
        # One that cannot be read is acknowledged too, or it would hold up its chat for a day.
        if not await self._store(read_update(data, self._app.telegram)):
            raise web.HTTPServiceUnavailable(text="The update was not stored. Send it again.")
        return web.Response()

    async def _store(self, update: Update) -> bool:
        """Says whether it was stored. Those that arrive during one transaction share the next."""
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
