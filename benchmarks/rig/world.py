"""The stand-in and a database, against which the bot runs in virtual time or in real time."""

import gc
import math
import os
import secrets
import shutil
import sqlite3
from asyncio import sleep, timeout
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Self
from unittest.mock import patch

from PIL import Image

from benchmarks.rig import processes
from benchmarks.rig.clock import Stopwatch
from benchmarks.rig.processes import Process
from bot.playground.sandbox import NO_LIMITS, Sandbox
from bot.playground.scripted import Party
from bot.playground.stand_in.groups import Group
from bot.playground.stand_in.limits import FloodControl
from bot.playground.stand_in.people import Person
from bot.playground.stand_in.server import LOOPBACK, serve
from bot.playground.stand_in.telegram import TELEGRAMS_LIMITS, StandIn
from bot.settings import Settings
from bot.storage import games
from bot.table.state import Table
from tests import threadless_sqlite

LATENCY = 0.05
# Virtual time need not wait for the disk.
_IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
_decode = lru_cache(maxsize=512)(games.decode)


@dataclass(frozen=True)
class Snapshot:
    file: Path
    at: float


class World:
    def __init__(self, disk: Path, memory: Path, seed: int) -> None:
        self.clock = Stopwatch()
        self.chance = Random(seed)
        self.telegram = StandIn(self.clock, limits=None)
        self.telegram.token = f"{self.telegram.bot.id}:{secrets.token_urlsafe()}"
        # A slow contender is to be timed, not turned away.
        self.telegram.answer_seconds = math.inf
        # The database that the bot works on now.
        self.file = memory / "virtual.db"
        self._database = sqlite3.connect(self.file)
        self.folder = disk
        self.api_url = f"http://{LOOPBACK}"
        self._numbers = count()
        self._processes: list[Process] = []

    @classmethod
    @asynccontextmanager
    async def open(cls, seed: int = 0) -> AsyncIterator[Self]:
        with TemporaryDirectory() as disk, TemporaryDirectory(dir=_IN_MEMORY) as memory:
            world = cls(Path(disk), Path(memory), seed)
            try:
                async with serve(world.telegram) as world.api_url:
                    yield world
            finally:
                world.close()

    def close(self) -> None:
        self._database.close()

    @property
    def settings(self) -> dict[str, object]:
        return {
            "bot_token": self.telegram.token,
            "telegram_api_url": self.api_url,
            "database_url": f"sqlite:///{self.file}",
            "max_live_games": 1_000_000,
            "log_level": "WARNING",
        }

    def party(self, players: int) -> Party:
        """A new group, whose members have all used the bot before."""
        people = self._known_people(players)
        group = self.telegram.group(f"Group {next(self._numbers)}", people)
        return Party(group, people, self.chance)

    def parties_in_topics(self, parties: int, players: int) -> list[Party]:
        """A new group with so many topics, each with its own people."""
        tables = [self._known_people(players) for _ in range(parties)]
        everybody = [person for people in tables for person in people]
        group = self.telegram.group(f"Group {next(self._numbers)}", everybody, kind="forum")
        return [Party(group, people, self.chance, group.create_topic("Mafia")) for people in tables]

    def _known_people(self, number: int) -> list[Person]:
        people = [self.telegram.person(f"Player {seat + 1:02}") for seat in range(number)]
        with self.sql() as database:
            known = [(person.id,) for person in people]
            database.executemany("INSERT INTO people (id, reachable) VALUES (?, 1)", known)
        return people

    def table(self, group: Group, topic: int | None = None) -> Table:
        """The stored state of the latest game in that group or topic."""
        latest = "SELECT state FROM games WHERE chat = ? AND topic = ? ORDER BY opened_at DESC"
        with self.sql() as database:
            ((state,),) = database.execute(f"{latest} LIMIT 1", [group.id, topic or 0]).fetchall()
        return _decode(state)

    @contextmanager
    def sql(self) -> Iterator[sqlite3.Connection]:
        with self._database:
            yield self._database

    def snapshot(self) -> Snapshot:
        file = self.folder / f"{next(self._numbers)}.db"
        with self.sql() as database, closing(sqlite3.connect(file)) as copy:
            database.backup(copy)
        return Snapshot(file, self.clock.now())

    def restore(self, snapshot: Snapshot) -> None:
        """Goes back to that moment, on a fresh copy on the disk."""
        self._database.close()
        self.file.unlink()
        self.file = Path(shutil.copy(snapshot.file, self.folder / f"{next(self._numbers)}.db"))
        self._database = sqlite3.connect(self.file)
        self.clock.stop(snapshot.at)
        self.telegram.updates.clear()

    @asynccontextmanager
    async def virtual(self, *, limited: bool = False, **settings: object) -> AsyncIterator[Sandbox]:
        """The bot in this process, on the stopped clock."""
        self.telegram.latency = 0
        self.telegram.flood = FloodControl(TELEGRAMS_LIMITS if limited else None)
        chosen = Settings.isolated(**self.settings | ({} if limited else NO_LIMITS) | settings)
        seed = self.chance.getrandbits(32)
        box = Sandbox(self.telegram, self.clock, chosen, seed, over_http=False, shuffled=False)
        # Neither a thread nor a drawing takes virtual time, and they would take most of the run's.
        with (
            patch("bot.storage.database.sqlite_engine", threadless_sqlite.sqlite_engine),
            patch("bot.app.paint", _blank_picture),
        ):
            await box.start()
        try:
            await box.settle()
            yield box
        finally:
            await box.stop()

    @asynccontextmanager
    async def real(
        self,
        snapshot: Snapshot,
        contender: str = "bot",
        *,
        latency: float = LATENCY,
        **settings: object,
    ) -> AsyncIterator[Process]:
        """A contender in its own process, from that moment on, once it polls."""
        self.restore(snapshot)
        calls = len(self.telegram.calls)
        async with self.contenders(contender, [self.settings | settings], latency) as (process,):
            await self.until(lambda: self.count_calls("getUpdates", calls))
            yield process

    @asynccontextmanager
    async def contenders(
        self, name: str, settings: list[Mapping[str, object]], latency: float
    ) -> AsyncIterator[list[Process]]:
        """A process for each of the settings. The clock runs, and Telegram's limits hold."""
        self.telegram.latency = latency
        self.telegram.flood = FloodControl(TELEGRAMS_LIMITS)
        async with AsyncExitStack() as stack:
            stack.callback(self._processes.clear)
            stack.enter_context(_without_collector())
            for each in settings:
                command = ("-m", "benchmarks.rig.contenders", name)
                start = processes.python(*command, settings=each, folder=self.folder)
                self._processes.append(await stack.enter_async_context(start))
            for process in self._processes:
                await process.hear()
            self.clock.run()
            stack.callback(self.clock.stop)
            for process in self._processes:
                process.tell(self.clock.offset)
            yield list(self._processes)

    def count_calls(self, method: str, after: int) -> int:
        """Among those that came after so many."""
        return sum(call.method == method for call in self.telegram.calls[after:])

    async def until(self, condition: Callable[[], object], within: float = 120) -> None:
        async with timeout(within):
            while not condition():
                if any(process.has_ended for process in self._processes):
                    raise RuntimeError("The measured program has ended.")
                await sleep(0.02)


def _blank_picture(_: str) -> bytes:
    Image.new("1", (1, 1)).save(picture := BytesIO(), "PNG")
    return picture.getvalue()


@contextmanager
def _without_collector() -> Iterator[None]:
    """The stand-in keeps every message, and a pause to go through them would count as the bot's."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
