"""The stand-in reached without a socket, for tests."""

import json
from typing import Any
from urllib.parse import unquote, urlsplit

from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from bot.playground.stand_in.faults import NoReply, Trouble
from bot.playground.stand_in.telegram import StandIn
from bot.playground.stand_in.wire import Upload


class DirectRequest(BaseRequest):
    """A python-telegram-bot request object that calls the stand-in in this process."""

    def __init__(self, telegram: StandIn) -> None:
        self._telegram = telegram

    @property
    def read_timeout(self) -> float | None:
        return None

    async def initialize(self) -> None:
        """There is nothing to open."""

    async def shutdown(self) -> None:
        """There is nothing to close."""

    async def do_request(
        self, url: str, method: str, request_data: RequestData | None = None, *_: Any, **__: Any
    ) -> tuple[int, bytes]:
        root, _bot, rest = urlsplit(url).path.partition("/bot")
        token, _slash, name = unquote(rest).partition("/")
        try:
            if root.endswith("/file"):
                status, body = await self._telegram.download(token, name)
            else:
                status, body = await self._telegram.call(token, name, _values(request_data))
        except NoReply as silence:
            if silence.trouble is Trouble.TIMEOUT:
                raise TimedOut from None
            raise NetworkError("Server disconnected") from None
        return status, body if isinstance(body, bytes) else json.dumps(body).encode()


def _values(data: RequestData | None) -> dict[str, Any]:
    if data is None:
        return {}
    values: dict[str, Any] = dict(data.json_parameters)
    for name, (filename, content, _) in data.multipart_data.items():
        values[name] = Upload(filename, content if isinstance(content, bytes) else content.read())
    return values
