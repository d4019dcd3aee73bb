"""Real processes against the stand-in over HTTP, killed or frozen at random moments."""

import asyncio
import multiprocessing
import os
import signal
import sys
import time
from collections import Counter
from itertools import count
from random import Random

from bot.clock import SystemClock
from bot.playground.sandbox import NO_LIMITS
from bot.playground.stand_in.server import serve
from bot.playground.stand_in.telegram import StandIn
from bot.service.process import run
from bot.settings import Settings
from tests.soak import people
from tests.soak.audit import audit, require
from tests.soak.database_view import new_database
from tests.soak.game import SimulatedGame
from tests.soak.schedule import Schedule

SHORT_STAGES = {"reading_seconds": 0, "talk_seconds": 1, "vote_seconds": 3, "night_seconds": 1.5}
SHORT_STEP = 1.5
MOMENT = 0.15
# The chance that somebody misbehaves in a moment of a game.
MISBEHAVIOUR_CHANCE = 0.01
# Telegram's delay keeps calls in flight, where a kill hurts most.
LATENCY = 0.02
LONGEST_LIFE = 1.5
# Among several workers, the first sender and then one in this many is frozen rather than killed.
FREEZE_EVERY = 5
# The manual promises about 15 s.
LONGEST_TAKEOVER = 20
# Only there to end a run that hangs.
PATIENCE = 240

# Each bot is forked from a process that has done the imports, which take longer than it lives.
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload([__name__])


def _run_bot(settings, log):
    with log.open("a") as file:
        os.dup2(file.fileno(), sys.stderr.fileno())
    run(settings)


async def survive(seed, folder, kills, games_at_once, server_url=None):
    """Plays through that many kills, lets the last bot finish the games, and audits them.

    On a PostgreSQL server there are two workers. It is always the sender that is killed.
    """
    telegram = StandIn(SystemClock(), limits=None, latency=LATENCY)
    async with new_database(folder, server_url) as database:
        async with serve(telegram) as url:
            settings = Settings.isolated(
                bot_token=telegram.token,
                telegram_api_url=url,
                database_url=database.url,
                **NO_LIMITS | SHORT_STAGES,
            )
            kill_run = KillRun(telegram, database, settings, folder, seed, 2 if server_url else 1)
            await kill_run.run(kills, games_at_once)
        logs = sorted(folder.glob("worker-*.log"))
        log = "".join(path.read_text() for path in logs)
        require("Traceback" not in log, f"The bot logged:\n{log}")
        errors = [line for path in logs for line in _errors(path, path in kill_run.frozen)]
        require(not errors, f"The bot logged: {errors}")
        require(telegram.token.partition(":")[2] not in log, "The token is in the log.")
        for seconds in kill_run.takeovers:
            print(f"A frozen sender was replaced after {seconds:.1f} s.", flush=True)
        return audit(telegram, database, kill_run.crashes) + kill_run.totals


def _errors(log, was_frozen):
    """The server ends the sessions of a frozen worker, which says so when it wakes."""
    errors = [line for line in log.read_text().splitlines() if " ERROR " in line]
    return [line for line in errors if not (was_frozen and "database is unavailable" in line)]


class Worker:
    """One process of the bot, with its log."""

    def __init__(self, settings, log):
        log.touch()
        self.log = log
        self.process = _PROCESSES.Process(target=_run_bot, args=(settings, log))

    @property
    def is_sender(self):
        log = self.log.read_text()
        return log.rfind("is now the sender") > log.rfind("is no longer the sender")

    def require_alive(self):
        require(self.process.is_alive(), f"The bot died by itself:\n{self.log.read_text()}")

    async def end(self, number):
        if self.process.is_alive():
            os.kill(self.process.pid, number)
        await asyncio.to_thread(self.process.join, PATIENCE)


class KillRun:
    """Keeps games going in real time, while it kills the bot's processes and starts new ones."""

    def __init__(self, telegram, database, settings, folder, seed, workers):
        self.telegram, self._database, self._settings = telegram, database, settings
        self.chance = Random(seed)
        self.crashes, self.takeovers, self.totals = [], [], Counter()
        # The logs of the workers that were frozen.
        self.frozen = set()
        self._schedule = Schedule(telegram.clock, self.chance)
        self.later = self._schedule.later
        self._logs = (folder / f"worker-{seed}-{number:04}.log" for number in count())
        self._worker_count, self._workers = workers, []
        self._games, self._wanted = [], 0

    async def run(self, kills, games_at_once):
        self._wanted = games_at_once
        try:
            async with asyncio.TaskGroup() as tasks:
                playing = tasks.create_task(self._play())
                for number in range(kills):
                    await self._start_workers()
                    async with asyncio.timeout(PATIENCE):
                        await self._harm_sender(number)
                await self._finish()
                playing.cancel()
        finally:
            for worker in self._workers:
                await worker.end(signal.SIGKILL)

    async def _start_workers(self):
        while len(self._workers) < self._worker_count:
            self._workers.append(Worker(self._settings, next(self._logs)))
            await asyncio.to_thread(self._workers[-1].process.start)

    async def _harm_sender(self, number):
        await self._random_moment()
        if self._worker_count > 1 and number % FREEZE_EVERY == 0:
            await self._freeze(await self._sender())
            await self._random_moment()
        sender = await self._sender()
        for worker in self._workers:
            worker.require_alive()
        await sender.end(signal.SIGKILL)
        self._workers.remove(sender)
        self.crashes.append(self.telegram.clock.now())
        self.totals["kills"] += 1

    async def _freeze(self, sender):
        """Stops the process until another has taken over, and then lets it go on."""
        (other,) = (worker for worker in self._workers if worker is not sender)
        await _until(lambda: "Running as" in other.log.read_text())
        os.kill(sender.process.pid, signal.SIGSTOP)
        self.frozen.add(sender.log)
        frozen_at = time.monotonic()
        await _until(lambda: other.is_sender)
        self.takeovers.append(time.monotonic() - frozen_at)
        require(self.takeovers[-1] < LONGEST_TAKEOVER, f"A takeover took {self.takeovers[-1]} s.")
        await asyncio.sleep(self.chance.uniform(0, LONGEST_LIFE))
        os.kill(sender.process.pid, signal.SIGCONT)
        await _until(lambda: not sender.is_sender)
        self.crashes.append(self.telegram.clock.now())
        self.totals["freezes"] += 1

    async def _sender(self):
        if self._worker_count == 1:
            return self._workers[0]
        return await _until(lambda: next((each for each in self._workers if each.is_sender), None))

    async def _finish(self):
        self._wanted = 0
        await self._start_workers()
        async with asyncio.timeout(2 * PATIENCE):
            await _until(lambda: all("Running as" in w.log.read_text() for w in self._workers))
            await _until(lambda: not self._games and not self._database.unsent())
        for worker in self._workers:
            worker.require_alive()
            await worker.end(signal.SIGTERM)
            code = worker.process.exitcode
            require(code == 0, f"SIGTERM ended the bot with {code}.")

    async def _random_moment(self):
        """Mostly in the thick of play, and now and then while the bot starts."""
        method = "getMe" if self.chance.random() < 0.1 else "getUpdates"
        before = len(self.telegram.calls)
        await _until(lambda: any(call.method == method for call in self.telegram.calls[before:]))
        await asyncio.sleep(self.chance.uniform(0, LONGEST_LIFE if method == "getUpdates" else 0.1))

    async def _play(self):
        while True:
            while len(self._games) < self._wanted:
                size = self.chance.choice((5, 6))
                game = SimulatedGame(
                    self.telegram, self._database, self.chance, size=size, step_seconds=SHORT_STEP
                )
                self._games.append(game)
            self._schedule.run_due()
            for game in self._games:
                game.act()
                if game.table and game.table.is_running and self._is_time_to_misbehave():
                    self.chance.choice(people.IN_REAL_TIME)(self, game)
                    self.totals["faults"] += 1
            self._games = [game for game in self._games if not game.is_over]
            if not self._games:
                self._schedule.clear()
            await asyncio.sleep(MOMENT)

    def _is_time_to_misbehave(self):
        return self.chance.random() < MISBEHAVIOUR_CHANCE


async def _until(condition):
    while not (result := condition()):  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    return result
