"""The whole stand-in: one bot, the people and groups around it, and a log of its calls."""

import asyncio
import re
from collections.abc import Callable, Iterable, Mapping
from inspect import isawaitable
from typing import Any, Literal
from urllib.parse import urlsplit

from bot.clock import Clock
from bot.playground.stand_in.chats import Account, Chat, Message
from bot.playground.stand_in.faults import Fault, Trouble
from bot.playground.stand_in.groups import DELETE, PIN, Group, Kind, Member
from bot.playground.stand_in.limits import FloodControl, Limits
from bot.playground.stand_in.methods import Methods
from bot.playground.stand_in.people import Person, Tap
from bot.playground.stand_in.updates import UpdateQueue
from bot.playground.stand_in.wire import ApiError, Call, Json, Parameters

TOKEN = "7000000001:only-the-stand-in-accepts-this-token"
TELEGRAMS_LIMITS = Limits()

_TOKEN_SHAPE = re.compile(r"\d+:[\w-]+")


class StandIn:
    def __init__(
        self,
        clock: Clock,
        *,
        limits: Limits | None = TELEGRAMS_LIMITS,
        token: str = TOKEN,
        latency: float = 0,
    ) -> None:
        self.clock = clock
        self.token = token
        # Real seconds added to each call: half on its way in, half on its way back.
        self.latency = latency
        self.privacy_mode = True
        # For how long a tap can be answered.
        self.answer_seconds = 15.0
        self.bot = Account(int(token.partition(":")[0]), "Mafia", "mafia_bot", is_bot=True)
        self.people: dict[int, Person] = {}
        self.chats: dict[int, Chat] = {}
        self.taps: dict[str, Tap] = {}
        # Every message and tap in every chat, oldest first.
        self.timeline: list[Message | Tap] = []
        self.calls: list[Call] = []
        self.command_menus: dict[tuple[str, str], list[tuple[str, str]]] = {}
        self.updates = UpdateQueue(clock)
        self.flood = FloodControl(limits)
        self._faults: list[Fault] = []
        self._methods = Methods(self).by_name
        self._spellings = {name.lower(): name for name in self._methods}

    def person(
        self, name: str, language: str = "en", *, username: str | None = None, started: bool = True
    ) -> Person:
        """`started=False` makes a newcomer, to whom the bot cannot write first."""
        return Person(self, name, username, language, started=started)

    def group(
        self,
        title: str,
        people: Iterable[Person],
        *,
        kind: Kind = "supergroup",
        bot: Literal["admin", "member", "absent"] = "admin",
    ) -> Group:
        """A group that has long been there, so the bot gets no updates. The first person owns it.

        As an admin the bot may delete and pin.
        """
        owner, *others = people
        group = Group(self, title, owner, kind)
        group.members |= {person.id: Member(person, "member") for person in others}
        if bot == "admin":
            group.members[self.bot.id] = Member(self.bot, "administrator", frozenset({DELETE, PIN}))
        elif bot == "member":
            group.members[self.bot.id] = Member(self.bot, "member")
        return group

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

        With `times=None` they fail until the fault is lifted.
        """
        if method is not None and method not in self._methods:
            raise ValueError(f"The stand-in has no method {method}.")
        chat_id = chat.id if chat else None
        fault = Fault(trouble, method, chat_id, when, times, after_effect, retry_after)
        self._faults = [*(each for each in self._faults if each.times_left != 0), fault]
        return fault

    def calls_to(self, *methods: str, chat: Chat | None = None) -> list[Call]:
        """The log, narrowed to some methods, to one chat, or both."""
        return [
            call
            for call in self.calls
            if (not methods or call.method in methods) and (chat is None or call.chat == chat.id)
        ]

    @property
    def refused_calls(self) -> list[Call]:
        return [call for call in self.calls if call.error]

    @property
    def floods(self) -> int:
        """How many calls broke a rate limit. Injected 429s are not counted."""
        return self.flood.refusals.total()

    def account(self, id: int) -> Account | None:
        return self.bot if id == self.bot.id else self.people.get(id)

    def is_link_to_bot(self, url: str) -> bool:
        parts = urlsplit(url if "://" in url else f"https://{url}")
        return parts.netloc == "t.me" and parts.path.strip("/").lower() == self.bot.username

    def command_menu(self, chat: Chat, person: Person) -> list[tuple[str, str]]:
        """The commands and descriptions that his client offers in this chat."""
        scopes = ["all_private_chats", "default"]
        if isinstance(chat, Group):
            admin = ["all_chat_administrators"] if chat.member(person).is_admin else []
            scopes = [*admin, "all_group_chats", "default"]
        keys = ((scope, code) for scope in scopes for code in (person.language or "", ""))
        return next(filter(None, map(self.command_menus.get, keys)), [])

    async def call(self, token: str, method: str, values: Mapping[str, Any]) -> tuple[int, Json]:
        """One Bot API call: its HTTP status and body. Raises NoReply if a fault swallows them."""
        if self.latency:
            await asyncio.sleep(self.latency / 2)
        given = Parameters(values)
        method = self._spellings.get(method.lower(), method)
        call = Call(self.clock.now(), method, given.number("chat_id") or None, values)
        self.calls.append(call)
        try:
            body = {"ok": True, "result": await self._perform(token, call, given)}
            call.status = 200
        except ApiError as error:
            body, call.status, call.error = error.body(), error.status, error.description
        if self.latency:
            await asyncio.sleep(self.latency / 2)
        return call.status, body

    async def _perform(self, token: str, call: Call, given: Parameters) -> object:
        if token != self.token:
            malformed = not _TOKEN_SHAPE.fullmatch(token)
            raise ApiError(401, "Unauthorized" + (": invalid token specified" if malformed else ""))
        if call.method not in self._methods:
            raise ApiError(404, "Not Found: method not found")
        fault = next((fault for fault in self._faults if fault.strikes(call)), None)
        if fault and not fault.after_effect:
            raise fault.error()
        result = self._methods[call.method](given)
        if isawaitable(result):
            result = await result
        call.took_effect = True
        if fault:
            raise fault.error()
        return result
