"""The stand-in over HTTP in real time, and the bot beside it: in this process or in its own."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from bot.app import App
from bot.clock import SkippingClock
from bot.playground.sandbox import NO_LIMITS, Sandbox
from bot.playground.stand_in.server import serve
from bot.playground.stand_in.telegram import StandIn
from bot.service.loops import Service
from bot.settings import Settings

ROOT = Path(__file__).parents[2]


class Process:
    def __init__(self, process, log):
        self._process = process
        self._log = log

    @property
    def output(self):
        return self._log.read_text()

    def signal(self, number):
        if self._process.returncode is None:
            self._process.send_signal(number)

    async def exit_code(self):
        return await asyncio.wait_for(self._process.wait(), 60)


class Site:
    def __init__(self, telegram, url, database_url, folder):
        self.telegram = telegram
        self.people = [telegram.person(f"Player {number}") for number in range(9)]
        self.ann = self.people[0]
        self.group = telegram.group("Friends", self.people)
        self.folder = folder
        self.processes = []
        self.settings = {
            "bot_token": telegram.token,
            "telegram_api_url": url,
            "database_url": database_url,
            **NO_LIMITS,
        }

    @asynccontextmanager
    async def running(self, **settings):
        app = await App.open(
            Settings.isolated(**self.settings | settings), clock=self.telegram.clock
        )
        self.app, self.service, stop = app, Service(app), asyncio.Event()
        self.task = task = asyncio.create_task(self.service.run(stop))
        try:
            yield app
        finally:
            stop.set()
            await asyncio.wait([task])
            await app.close()
        task.result()

    async def spawn(self, *arguments, **settings):
        ours = {name.upper(): str(value) for name, value in (self.settings | settings).items()}
        others = {k: v for k, v in os.environ.items() if k.lower() not in Settings.model_fields}
        log = self.folder / f"{len(self.processes)}.log"
        with log.open("w") as file:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-c", "from bot.cli import main; main()", *arguments),
                env=others | ours | {"PYTHONPATH": str(ROOT)},
                cwd=self.folder,
                stdout=file,
                stderr=file,
            )
        self.processes.append(Process(process, log))
        return self.processes[-1]

    async def until(self, condition):
        """The limit is only there to end a test that hangs."""
        async with asyncio.timeout(90):
            while not (result := condition()):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return result


@pytest.fixture
async def site(database_url, tmp_path):
    telegram = StandIn(SkippingClock(), limits=None)
    async with serve(telegram) as url:
        site = Site(telegram, url, database_url, tmp_path)
        yield site
        for process in site.processes:
            process.signal(9)
            await process.exit_code()


@pytest.fixture
async def box(database_url):
    """On a virtual clock, with Ann's lobby open."""
    async with Sandbox.open(database_url) as box:
        box.ann, box.bob = box.telegram.person("Ann"), box.telegram.person("Bob")
        box.group = box.telegram.group("Friends", [box.ann, box.bob])
        box.ann.write("/newgame classic", box.group)
        await box.settle()
        yield box
