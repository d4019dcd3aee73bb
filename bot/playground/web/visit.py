"""What the playground's page plays in: one group, its people, and the bot in real time."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.playground.sandbox import Sandbox, Stuck
from bot.playground.stand_in.groups import Group
from bot.playground.stand_in.people import Person
from bot.table.state import Stage, Table
from locales import Language, language

MOST_PEOPLE = 40


class Visit:
    group: Group
    language: Language

    def __init__(self, box: Sandbox) -> None:
        self.box = box
        self._skips = 0
        self.telegram = box.telegram
        self.table: Table | None = None
        # Tells a page that has outlived its server from one that has not.
        self.run = secrets.token_hex(8)
        self.version = 0
        # The last message that a person has seen in a chat, by their ids.
        self.read: dict[tuple[int, int], int] = {}
        self._turn = asyncio.Lock()
        self._changed = asyncio.Event()

    @property
    def deadline(self) -> float | None:
        table = self.table
        is_running = table and table.stage != Stage.OVER and not table.timetable.pause
        return table.timetable.deadline if table and is_running else None

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Whatever is done inside is followed by the bot's response, and then shown."""
        async with self._turn:
            yield
            await self.box.settle()
            self.table = await self.box.table()
            self.version += 1
            self._changed.set()
            self._changed = asyncio.Event()

    async def next_change(self, within: float | None) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(within):
                return await self._changed.wait()
        return False

    async def keep_time(self) -> None:
        """Runs the bot whenever it has something to do, until this is cancelled."""
        while True:
            async with self._turn:
                wakeup = await self.box.app.next_wakeup()
            wait = None if wakeup is None else max(wakeup - self.box.clock.now(), 0.02)
            if not await self.next_change(wait):
                async with self.turn():
                    continue

    def begin(self, code: str) -> None:
        """The first visitor finds a group of his own, to which he has just added the bot."""
        if self.telegram.people:
            return
        self.language = language(code)
        owner = self._new_person("")
        title = self.language.plain("playground.group")
        self.group = self.telegram.group(title, [owner], bot="absent")
        self.group.add(self.telegram.bot)
        self.group.promote(self.telegram.bot)

    def add_person(self, name: str) -> Person:
        if len(self.telegram.people) >= MOST_PEOPLE:
            raise ValueError(self.language.plain("playground.crowded", most=MOST_PEOPLE))
        person = self._new_person(name)
        person.join(self.group)
        return person

    def change_language(self, code: str) -> None:
        """The page and everybody's client change at once; the bot is asked as in any group."""
        self.language = language(code)
        for person in self.telegram.people.values():
            person.language = code
        self.telegram.people[self.group.owner.id].write(f"/language {code}", self.group)

    async def skip(self) -> None:
        """Skips to the deadline, if one is running. Requests that overlap skip once."""
        skips_before = self._skips
        async with self.turn():
            if self._skips == skips_before:
                with suppress(Stuck):
                    await self.box.skip_to_deadline()
                self._skips += 1

    def _new_person(self, name: str) -> Person:
        taken = {person.name for person in self.telegram.people.values()}
        names = self.language.plain("playground.names").split()
        spare = next((each for each in names if each not in taken), names[0])
        return self.telegram.person(name.strip() or spare, self.language.code, started=False)
