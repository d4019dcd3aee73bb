"""The playground's state: one group with its topics and people, and the bot in real time."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.playground.sandbox import Sandbox, Stuck
from bot.playground.scripted import buttons_for
from bot.playground.stand_in.groups import DELETE, MANAGE_TOPICS, PIN, Group
from bot.playground.stand_in.people import Person
from bot.playground.web.guide import FIRST_MODE, free_seats
from bot.playground.web.rehearsal import TAP_SECONDS, Rehearsal
from bot.table.state import Stage, Table
from locales import Language, language

MOST_PEOPLE = 40
MOST_TOPICS = 12


class Playground:
    """What all browser tabs share. A topic of None is General, or the group without topics."""

    group: Group
    language: Language

    def __init__(self, box: Sandbox) -> None:
        self.box = box
        self.telegram = box.telegram
        # Tells a page that has outlived its server from one that has not.
        self.run = secrets.token_hex(8)
        self.version = 0
        # The last message that a person has seen, by his id, the chat's id and the topic.
        self.read: dict[tuple[int, int, int | None], int] = {}
        self._tables: dict[int | None, Table] = {}
        self._rehearsals: list[Rehearsal] = []
        self._scripted: list[Person] = []
        self._skips = 0
        self._lock = asyncio.Lock()
        self._changed = asyncio.Event()

    def table(self, topic: int | None = None) -> Table | None:
        """The topic's latest game, or the open game that only posts there, such as its ballots."""
        if topic in self._tables or not topic or not self._bot_posts_in(topic):
            return self._tables.get(topic)
        return next((each for each in self._tables.values() if each.is_running), None)

    def deadline(self, topic: int | None = None) -> float | None:
        """When the lobby or the stage that is open there ends, unless the game is paused."""
        table = self.table(topic)
        is_running = table and table.stage != Stage.OVER and not table.timetable.pause
        return table.timetable.deadline if table and is_running else None

    @asynccontextmanager
    async def acting(self) -> AsyncIterator[None]:
        """Keeps other requests out. The bot then responds to what was done, and pages show it."""
        async with self._lock:
            try:
                yield
            finally:
                await self._settle()
                self.version += 1
                self._changed.set()
                self._changed = asyncio.Event()

    async def next_change(self, within: float | None) -> bool:
        """Waits for a new version. False if that many seconds pass first."""
        with suppress(TimeoutError):
            async with asyncio.timeout(within):
                return await self._changed.wait()
        return False

    async def run_bot(self) -> None:
        """Runs the bot whenever it has something to do, until this is cancelled."""
        while True:
            async with self._lock:
                wakeup = await self.box.app.next_wakeup()
            wait = None if wakeup is None else max(wakeup - self.box.clock.now(), 0.02)
            if not await self.next_change(wait):
                async with self.acting():
                    continue

    async def run_scripted_users(self) -> None:
        """Lets the scripted users act one by one, until this is cancelled."""
        while True:
            await asyncio.sleep(TAP_SECONDS)
            async with self._lock:
                has_acted = self._let_scripted_users_act()
            if has_acted:
                async with self.acting():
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
        self.group.promote(self.telegram.bot, (DELETE, PIN, MANAGE_TOPICS))

    def add_person(self, name: str) -> Person:
        """A new member of the group. Without a name he gets a spare one."""
        if len(self.telegram.people) >= MOST_PEOPLE:
            raise ValueError(self.language.plain("playground.crowded", most=MOST_PEOPLE))
        person = self._new_person(name)
        person.join(self.group)
        return person

    def add_topic(self, name: str, by: Person) -> int:
        """A new topic. The first one turns the group into a forum."""
        if len(self.group.topics) >= MOST_TOPICS:
            raise ValueError(self.language.plain("playground.topic.crowded", most=MOST_TOPICS))
        self.group.enable_topics()
        name = " ".join(name.split()) or self.language.plain("playground.topic.new")
        return self.group.create_topic(name, by=by)

    def change_language(self, code: str) -> None:
        """The page and everybody's client change at once; the bot is asked as in any group."""
        self.language = language(code)
        for person in self.telegram.people.values():
            person.language = code
        self.telegram.people[self.group.owner.id].write(f"/language {code}", self.group)

    async def skip(self, topic: int | None = None) -> None:
        """Skips to the deadline, if one is running. Requests that overlap skip once."""
        skips_before = self._skips
        async with self.acting():
            table = self.table(topic)
            if self._skips != skips_before or not table or not self.deadline(topic):
                return
            while self._let_scripted_users_act():
                await self._settle()
            # Their last vote may have ended the stage.
            place = table.place.address.topic
            if self._tables.get(place, table).period == table.period:
                with suppress(Stuck):
                    await self.box.skip_to_deadline(self.group, place)
            self._skips += 1

    async def rehearse(self, referee: Person, topic: int | None = None) -> None:
        """Makes him the referee of the lobby there, or of a new one, and seats scripted users."""
        async with self.acting():
            table = await self._lobby_for(referee, topic)
            if not table.is_referee(referee.id):
                await self._become_referee(referee, topic)
            people = self._idle_scripted_people(free_seats(table))
            rehearsal = Rehearsal(table, self.group, people, self.box.chance)
            self._rehearsals.append(rehearsal)
            while rehearsal.join():
                await self._settle()

    async def _lobby_for(self, host: Person, topic: int | None) -> Table:
        table = self._tables.get(topic)
        if table is None or table.stage == Stage.OVER:
            mode = table.setup.mode if table else FIRST_MODE
            host.write(f"/newgame {mode}", self.group, topic=topic)
            await self._settle()
            table = self._tables.get(topic)
        if table is None or table.stage == Stage.OVER:
            raise ValueError(self.group.in_topic(topic)[-1].text)
        if table.is_running:
            raise ValueError(self.language.plain("playground.rehearse.running"))
        return table

    async def _become_referee(self, person: Person, topic: int | None) -> None:
        offers = (
            (button, message)
            for message in reversed(self.group.in_topic(topic))
            for button in buttons_for(message, "referee")
        )
        refusal = self.language.plain("playground.rehearse.refused")
        if offer := next(offers, None):
            tap = person.tap(*offer)
            await self._settle()
            if tap.answer and tap.answer.url:
                person.open_link(tap.answer.url)
                await self._settle()
            elif tap.answer:
                refusal = tap.answer.text
        if not self._tables[topic].is_referee(person.id):
            raise ValueError(refusal)

    def _bot_posts_in(self, topic: int) -> bool:
        return any(message.from_bot for message in self.group.in_topic(topic))

    def _idle_scripted_people(self, count: int) -> list[Person]:
        busy = {user.person for rehearsal in self._rehearsals for user in rehearsal.users}
        idle = [person for person in self._scripted if person not in busy]
        while len(idle) < count and len(self.telegram.people) < MOST_PEOPLE:
            idle.append(self.add_person(""))
            self._scripted.append(idle[-1])
        return idle[:count]

    def _let_scripted_users_act(self) -> bool:
        tables = {table.id: table for table in self._tables.values()}
        return sum(each.act(tables[each.game]) for each in self._rehearsals) > 0

    async def _settle(self) -> None:
        await self.box.settle()
        found = {
            topic: await self.box.table(self.group, topic) for topic in (None, *self.group.topics)
        }
        self._tables = {topic: table for topic, table in found.items() if table}
        open_games = {table.id for table in self._tables.values() if table.stage != Stage.OVER}
        self._rehearsals = [each for each in self._rehearsals if each.game in open_games]

    def _new_person(self, name: str) -> Person:
        taken = {person.name for person in self.telegram.people.values()}
        names = self.language.plain("playground.names").split()
        spare = next((each for each in names if each not in taken), names[0])
        return self.telegram.person(name.strip() or spare, self.language.code, started=False)
