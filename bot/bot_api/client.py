"""python-telegram-bot's client, spared the building of objects that nobody reads.

Telegram repeats a message, with all its buttons, in the reply to its sending and in every tap on
it. Turning those into objects would cost more than all else that a vote needs.
"""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from telegram import Bot, Update
from telegram.error import InvalidToken
from telegram.request import BaseRequest

from bot.settings import Settings, SetupError
from bot.views.buttons import unpack

log = logging.getLogger(__name__)

Json = dict[str, Any]

REJECTED_TOKEN = "Telegram rejected BOT_TOKEN. Copy it again from @BotFather."
_WHEREABOUTS = ("message_id", "date", "chat", "message_thread_id", "is_topic_message")


def make_client(settings: Settings, transport: BaseRequest) -> Bot:
    """A client for the configured token and server, which calls through `transport`."""
    request = _TrimmingRequest(transport)
    return Bot(
        settings.bot_token.get_secret_value(),
        base_url=f"{settings.telegram_api_url.rstrip('/')}/bot",
        base_file_url=f"{settings.telegram_api_url.rstrip('/')}/file/bot",
        request=request,
        get_updates_request=request,
    )


async def log_in(telegram: Bot) -> None:
    """Raises SetupError for a wrong token or server, and TelegramError if none answers."""
    no_api = "TELEGRAM_API_URL does not lead to a Bot API server, or BOT_TOKEN is not a token."
    try:
        await telegram.initialize()
    except InvalidToken as error:
        # The library's own text quotes the token.
        is_missing = "not found" in str(error.__cause__).lower()
        raise SetupError(no_api if is_missing else REJECTED_TOKEN) from None
    except (KeyError, TypeError, AttributeError):
        raise SetupError(no_api) from None


def require_token(settings: Settings) -> str:
    if not (token := settings.bot_token.get_secret_value()):
        raise SetupError(
            "BOT_TOKEN is not set. Get a token from @BotFather, and put BOT_TOKEN=… in .env "
            "or in the environment."
        )
    return token


@asynccontextmanager
async def logged_in(settings: Settings, transport: BaseRequest) -> AsyncIterator[Bot]:
    """A client for a few calls. Raises as `log_in` does."""
    require_token(settings)
    telegram = make_client(settings, transport)
    try:
        await log_in(telegram)
        yield telegram
    finally:
        await telegram.shutdown()


def read_update(data: Json, bot: Bot) -> Update:
    """The update that this JSON holds. One that cannot be read is logged, and comes out empty."""
    try:
        return Update.de_json(_without_echo(data), bot)
    except Exception:
        log.exception("Update %d cannot be read, and is skipped.", data["update_id"])
        return Update(data["update_id"])


class _TrimmingRequest(BaseRequest):
    """Passes calls on to a transport, and cuts the repeated messages out of the replies."""

    def __init__(self, transport: BaseRequest) -> None:
        self._transport = transport

    @property
    def read_timeout(self) -> float | None:
        return self._transport.read_timeout

    async def initialize(self) -> None:
        await self._transport.initialize()

    async def shutdown(self) -> None:
        await self._transport.shutdown()

    async def do_request(self, *args: Any, **kwargs: Any) -> tuple[int, bytes]:
        return await self._transport.do_request(*args, **kwargs)

    @staticmethod
    def parse_json_payload(payload: bytes) -> Json:
        reply = BaseRequest.parse_json_payload(payload)
        match reply:
            case {"result": [{"update_id": _}, *_] as updates}:
                # `read_update` deals with one of an unexpected shape.
                with suppress(AttributeError, TypeError):
                    reply["result"] = [_without_echo(update) for update in updates]
            case {"result": {"message_id": _, "text": _} as message}:
                reply["result"] = _whereabouts(message)
        return reply


def _without_echo(update: Json) -> Json:
    """Keeps of a tapped message only where that is, and one button with the tap's action."""
    tap = update.get("callback_query")
    if not (isinstance(tap, dict) and isinstance(message := tap.get("message"), dict)):
        return update
    action = unpack(str(tap.get("data")))[0]
    keys = (
        key for row in message.get("reply_markup", {}).get("inline_keyboard", ()) for key in row
    )
    tapped = next((key for key in keys if unpack(str(key.get("callback_data")))[0] == action), None)
    keyboard = {"reply_markup": {"inline_keyboard": [[tapped]]}} if tapped else {}
    return update | {"callback_query": tap | {"message": _whereabouts(message) | keyboard}}


def _whereabouts(message: Json) -> Json:
    return {field: message[field] for field in _WHEREABOUTS if field in message}
