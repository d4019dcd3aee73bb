"""Real processes against the stand-in over HTTP, each killed with SIGKILL at a random moment."""

import asyncio
import multiprocessing
import os
import sys
from collections import Counter
from contextlib import closing
from random import Random

from bot.clock import SystemClock
from bot.playground.sandbox import NO_LIMITS
from bot.playground.stand_in.server import serve
from bot.playground.stand_in.telegram import StandIn
from bot.service.process import run
from bot.settings import Settings
from tests.soak.audit import audit, require
from tests.soak.books import Books
from tests.soak.match import Match

QUICK = {"reading_seconds": 0, "talk_seconds": 1, "vote_seconds": 3, "night_seconds": 1.5}
MOMENT = 0.15
# Telegram's delay keeps calls in flight, where a kill hurts most.
LATENCY = 0.02
LONGEST_LIFE = 1.5
# Only there to end a run that hangs.
PATIENCE = 240

# Each bot is forked from a process that has done the imports, which take longer than it lives.
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload([__name__])


def _live(settings, log):
    with log.open("a") as file:
        os.dup2(file.fileno(), sys.stderr.fileno())
    run(settings)


async def survive(seed, folder, kills, games_at_once):
    """Plays through that many kills, lets the last bot finish the games, and audits them."""
    telegram = StandIn(SystemClock(), limits=None, latency=LATENCY)
    with closing(await Books.create(folder / f"kills-{seed}.db")) as books:
        async with serve(telegram) as url:
            settings = Settings.isolated(
                bot_token=telegram.token,
                telegram_api_url=url,
                database_url=books.url,
                **NO_LIMITS | QUICK,
            )
            gallows = _Gallows(telegram, books, settings, folder / f"kills-{seed}.log", seed)
            await gallows.run(kills, games_at_once)
        log = gallows.log.read_text()
        require("ERROR" not in log and "Traceback" not in log, f"The bot logged:\n{log}")
        require(telegram.token.partition(":")[2] not in log, "The token is in the log.")
        return audit(telegram, books, gallows.crashes) + Counter(kills=len(gallows.crashes))


class _Gallows:
    def __init__(self, telegram, books, settings, log, seed):
        self._telegram, self._books, self._settings = telegram, books, settings
        self._chance = Random(seed)
        self._matches = []
        self._wanted = 0
        self.log, self.crashes = log, []

    async def run(self, kills, games_at_once):
        self._wanted = games_at_once
        playing = asyncio.create_task(self._play())
        try:
            for _ in range(kills):
                await self._one_life(self._random_moment, kill=True)
            self._wanted = 0
            await self._one_life(self._all_done, kill=False)
        finally:
            playing.cancel()
        if playing.done():
            playing.result()

    async def _one_life(self, lasts, *, kill):
        bot = _PROCESSES.Process(target=_live, args=(self._settings, self.log))
        await asyncio.to_thread(bot.start)
        try:
            async with asyncio.timeout(PATIENCE):
                await lasts()
            require(bot.is_alive(), f"The bot died by itself:\n{self.log.read_text()}")
            if not kill:
                bot.terminate()
                await asyncio.to_thread(bot.join, PATIENCE)
                require(bot.exitcode == 0, f"SIGTERM ended the bot with {bot.exitcode}.")
        finally:
            bot.kill()
            await asyncio.to_thread(bot.join)
        if kill:
            self.crashes.append(self._telegram.clock.now())

    async def _random_moment(self):
        """Mostly in the thick of play, and now and then while it starts."""
        method = "getMe" if self._chance.random() < 0.1 else "getUpdates"
        before = len(self._telegram.calls)
        await _until(lambda: any(call.method == method for call in self._telegram.calls[before:]))
        await asyncio.sleep(
            self._chance.uniform(0, LONGEST_LIFE if method == "getUpdates" else 0.1)
        )

    async def _all_done(self):
        await _until(lambda: not self._matches and not self._books.unsent())

    async def _play(self):
        while True:
            while len(self._matches) < self._wanted:
                size = self._chance.choice((5, 6))
                match = Match(self._telegram, self._books, self._chance, pace="live", size=size)
                self._matches.append(match)
            for match in self._matches:
                match.act()
            self._matches = [match for match in self._matches if not match.is_over]
            await asyncio.sleep(MOMENT)


async def _until(condition):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.02)
