"""python-telegram-bot's calls over aiohttp, which stays fast with many calls in flight."""

from typing import Any
from urllib.parse import urlencode, urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

CONNECT_SECONDS = 5.0
# The server sits out a flood wait of up to 8 s by itself, and then answers.
READ_SECONDS = 10.0


class AiohttpRequest(BaseRequest):
    def __init__(self, api_url: str) -> None:
        # Read once: aiohttp would look up HTTPS_PROXY and NO_PROXY in a thread, for each call.
        server = urlsplit(api_url)
        self._proxy = None if proxy_bypass(server.netloc) else getproxies().get(server.scheme)
        if server.hostname in ("localhost", "127.0.0.1", "::1"):
            self._proxy = None
        self._session: aiohttp.ClientSession | None = None
        # The last reply's Date header.
        self.server_date: str | None = None

    @property
    def read_timeout(self) -> float:
        return READ_SECONDS

    async def initialize(self) -> None:
        # The callers limit their own calls in flight, so none of them can crowd out another.
        self._session = self._session or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0), cookie_jar=aiohttp.DummyCookieJar()
        )

    async def shutdown(self) -> None:
        session, self._session = self._session, None
        if session:
            await session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        if self._session is None:
            raise NetworkError("The HTTP client is closed.")
        seconds = read_timeout if isinstance(read_timeout, int | float) else READ_SECONDS
        timeout = aiohttp.ClientTimeout(total=seconds + CONNECT_SECONDS, connect=CONNECT_SECONDS)
        try:
            async with self._session.request(
                method, url, data=_body(request_data), timeout=timeout, proxy=self._proxy
            ) as response:
                self.server_date = response.headers.get("Date")
                return response.status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientConnectorError as error:
            raise NetworkError(str(error)) from None
        except aiohttp.ClientError as error:
            # The text of the others may quote the URL, and so the token.
            raise NetworkError(type(error).__name__) from None


def _body(data: RequestData | None) -> aiohttp.FormData | aiohttp.BytesPayload:
    parameters = data.json_parameters if data else {}
    if not (data and data.contains_files):
        encoded = urlencode(parameters).encode()
        return aiohttp.BytesPayload(encoded, content_type="application/x-www-form-urlencoded")
    form = aiohttp.FormData(parameters)
    for name, (filename, content, mime_type) in data.multipart_data.items():
        form.add_field(name, content, filename=filename, content_type=mime_type)
    return form
