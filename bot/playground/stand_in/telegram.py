"""The whole stand-in: one bot, the people and groups around it, and a log of its calls."""

import asyncio
import re
from collections.abc import Callable, Mapping
from inspect import isawaitable
from typing import Any

from bot.clock import Clock, VirtualClock
from bot.playground.stand_in.chats import Account, Chat
from bot.playground.stand_in.faults import Delay, Fault, Trouble
from bot.playground.stand_in.limits import Limits
from bot.playground.stand_in.methods import DOWNLOAD, METHODS
from bot.playground.stand_in.wire import ApiError, Call, Json, Parameters
from bot.playground.stand_in.world import World

TOKEN = "7000000001:only-the-stand-in-accepts-this-token"
TELEGRAMS_LIMITS = Limits()
# The real server sits out a flood wait up to this long, and then makes the call after all.
LONGEST_SILENT_WAIT = 8

_TOKEN_SHAPE = re.compile(r"\d+:[\w-]+")
_SPELLINGS = {name.lower(): name for name in METHODS}


class StandIn(World):
    """Telegram for one bot. With `limits=None` it has no rate limits.

    `latency` adds real seconds to each call: half on its way in, half on its way back.
    """

    def __init__(
        self,
        clock: Clock,
        *,
        limits: Limits | None = TELEGRAMS_LIMITS,
        token: str = TOKEN,
        latency: float = 0,
    ) -> None:
        bot = Account(int(token.partition(":")[0]), "Mafia", "mafia_bot", is_bot=True)
        super().__init__(clock, bot, limits)
        self.token = token
        self.latency = latency
        # If set, a call that is a little over a rate limit is slow, where it would get a 429.
        self.sits_out_floods = False
        self.calls: list[Call] = []
        self._faults: list[Fault] = []

    def fail(
        self,
        trouble: Trouble,
        method: str | None = None,
        *,
        chat: Chat | None = None,
        when: Callable[[Call], bool] | None = None,
        times: int | None = 1,
        after_effect: bool = False,
        retry_after: int = 5,
    ) -> Fault:
        """Makes the next matching calls fail; with `after_effect`, once they have done their work.

        With `times=None` they fail until the fault is lifted. The method "download" is the
        fetching of a file.
        """
        chat_id = chat.id if chat else None
        return self._order(Fault(trouble, method, chat_id, when, times, after_effect, retry_after))

    def delay(
        self,
        seconds: float | None,
        method: str | None = None,
        *,
        chat: Chat | None = None,
        when: Callable[[Call], bool] | None = None,
        times: int | None = 1,
    ) -> Fault:
        """Makes the next matching calls take this long, and then succeed.

        A virtual clock is moved by that much. With None they stay in flight until the fault is
        lifted, and so does a `Sandbox.settle` that waits for them.
        """
        chat_id = chat.id if chat else None
        return self._order(Fault(Delay(seconds), method, chat_id, when, times, False, 0))

    def calls_to(self, *methods: str, chat: Chat | None = None) -> list[Call]:
        """The log of calls, narrowed to some methods, to one chat, or both."""
        return [
            call
            for call in self.calls
            if (not methods or call.method in methods) and (chat is None or call.chat == chat.id)
        ]

    @property
    def refused_calls(self) -> list[Call]:
        """The calls that were answered with an error."""
        return [call for call in self.calls if call.error]

    @property
    def floods(self) -> int:
        """How many calls broke a rate limit. Injected 429s are not counted."""
        return self.flood.refusals.total()

    async def call(self, token: str, method: str, values: Mapping[str, Any]) -> tuple[int, Json]:
        """One Bot API call: its HTTP status and body. Raises NoReply if a fault swallows them."""
        method = _SPELLINGS.get(method.lower(), method)
        return await self._answer(token, method, values, METHODS.get(method))

    async def download(self, token: str, path: str) -> tuple[int, bytes | Json]:
        """Fetches a path that `getFile` gave: the HTTP status, and the content or an error."""
        status, body = await self._answer(token, DOWNLOAD, {"file_path": path}, _download)
        return status, body.get("result", body)

    async def _answer(
        self, token: str, name: str, values: Mapping[str, Any], method: Callable[..., Any] | None
    ) -> tuple[int, Json]:
        if self.latency:
            await asyncio.sleep(self.latency / 2)
        call = Call(self.clock.now(), name, Parameters(values).number("chat_id") or None, values)
        self.calls.append(call)
        try:
            self._check_token(token)
            if method is None:
                raise ApiError(404, "Not Found: method not found")
            body = {"ok": True, "result": await self._perform(call, method)}
            call.status = 200
        except ApiError as error:
            body, call.status, call.error = error.body(), error.status, error.description
        if self.latency:
            await asyncio.sleep(self.latency / 2)
        return call.status, body

    def _order(self, fault: Fault) -> Fault:
        if fault.method not in (None, DOWNLOAD, *METHODS):
            raise ValueError(f"The stand-in has no method {fault.method}.")
        self._faults = [*(each for each in self._faults if each.times_left != 0), fault]
        return fault

    def _check_token(self, token: str) -> None:
        if token != self.token:
            malformed = not _TOKEN_SHAPE.fullmatch(token)
            raise ApiError(401, "Unauthorized" + (": invalid token specified" if malformed else ""))

    async def _perform(self, call: Call, method: Callable[..., Any]) -> object:
        fault = next((fault for fault in self._faults if fault.strikes(call)), None)
        if fault and not fault.after_effect:
            await self._suffer(fault)
        while True:
            try:
                result = method(self, Parameters(call.parameters))
                break
            except ApiError as error:
                wait = error.parameters.get("retry_after", 0)
                if not (self.sits_out_floods and 0 < wait <= LONGEST_SILENT_WAIT):
                    raise
                await self._wait(wait)
        if isawaitable(result):
            result = await result
        call.took_effect = True
        if fault and fault.after_effect:
            await self._suffer(fault)
        return result

    async def _suffer(self, fault: Fault) -> None:
        if isinstance(fault.trouble, Trouble):
            raise fault.error()
        if fault.trouble.seconds is None:
            await fault.lifted.wait()
        else:
            await self._wait(fault.trouble.seconds)

    async def _wait(self, seconds: float) -> None:
        """Lets time pass. Nobody else moves a virtual clock while a call is in flight."""
        if isinstance(self.clock, VirtualClock):
            end = self.clock.now() + seconds
            # Calls that wait side by side end together.
            await asyncio.sleep(0)
            self.clock.advance(end - self.clock.now())
        else:
            await asyncio.sleep(seconds)


def _download(world: World, given: Parameters) -> bytes:
    content = world.files.content_at(given.text("file_path"))
    if content is None:
        raise ApiError(404, "Not Found")
    return content
