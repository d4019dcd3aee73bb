"""The stand-in reached without a socket, for tests."""

import json
from typing import Any

from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from bot.playground.stand_in.faults import NoReply, Trouble
from bot.playground.stand_in.telegram import StandIn
from bot.playground.stand_in.wire import Upload


class DirectRequest(BaseRequest):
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
        *_root, bot, api_method = url.split("/")
        try:
            status, body = await self._telegram.call(
                bot.removeprefix("bot"), api_method, _values(request_data)
            )
        except NoReply as silence:
            if silence.trouble is Trouble.TIMEOUT:
                raise TimedOut from None
            raise NetworkError("Server disconnected") from None
        return status, json.dumps(body).encode()


def _values(data: RequestData | None) -> dict[str, Any]:
    if data is None:
        return {}
    values: dict[str, Any] = dict(data.json_parameters)
    for name, (filename, content, _) in data.multipart_data.items():
        values[name] = Upload(filename, content if isinstance(content, bytes) else content.read())
    return values
