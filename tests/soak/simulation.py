"""Many games at once on the virtual clock, with random players and everything going wrong."""

import logging
from collections import Counter
from contextlib import contextmanager
from io import BytesIO
from random import Random
from unittest.mock import patch

from PIL import Image

import engine
from bot.playground.sandbox import Stuck
from bot.table.setup import DAY, HOUR
from tests.soak import faults
from tests.soak.audit import audit, require
from tests.soak.crashes import CrashingSandbox
from tests.soak.database_view import new_database
from tests.soak.game import SimulatedGame
from tests.soak.schedule import Schedule

STEPS = ("poll", "run_timers", "send_ready")
# The chance of a fault in each moment of a game's play, and in each moment of the whole.
GAME_FAULT_CHANCE, SYSTEM_FAULT_CHANCE = 0.2, 0.12
MOST_MOMENTS = 20_000
MOST_STEPS_AT_ONCE = 500
# A muted bot tries again at least every ten minutes.
LONGEST_NEEDLESS_PAUSE = 1500


class PlantedError(Exception):
    """The error that the simulation plants in a game."""


async def simulate(seed, folder, games, server_url=None):
    """Plays that many games to their end and audits them. Returns the totals."""
    async with new_database(folder, server_url) as database:
        with _errors_logged() as errors:
            async with CrashingSandbox.open(database.url, seed=seed, limited=seed % 3 > 0) as box:
                run = Simulation(box, database, games)
                with run.planting_errors():
                    await run.run()
        unplanned = [error for error in errors if not _is_planned(error)]
        require(not unplanned, f"The bot logged errors: {unplanned[:3]}")
        return audit(box.telegram, database, run.crashes) + run.totals


class Simulation:
    """Lets people act, injects faults, runs the bot and moves the clock, until all games end."""

    def __init__(self, box, database, games):
        self.box, self.database, self.telegram, self.clock = box, database, box.telegram, box.clock
        self.chance = Random(box.chance.random())
        self.regulars = [self.telegram.person(name) for name in ("Reg", "Ula", "Ron")]
        self.games, self.crashes, self.totals = [], [], Counter()
        # How often the next step of a game, known by its seed, is yet to fail.
        self.broken, self.broken_once = {}, set()
        self.disk_failures = 0
        self.wants_restart = False
        self._schedule = Schedule(self.clock, self.chance)
        self.later = self._schedule.later
        self._troubled_at = 0
        self._writable_since = {}
        box.is_disk_full = lambda: self.disk_failures and self.chance.random() < 0.8
        box.while_starting = self._schedule.run_due
        for _ in range(games):
            pace = self.chance.choice(("live", "live", "forum"))
            regulars = self.chance.sample(self.regulars, self.chance.choice((0, 0, 1)))
            game = SimulatedGame(self.telegram, database, self.chance, pace=pace, regulars=regulars)
            self.later(self.chance.choice((60, 60, 60, DAY)), lambda m=game: self.games.append(m))

    def free_disk(self):
        self.disk_failures -= 1
        self.note_trouble()

    def note_trouble(self):
        self._troubled_at = self.clock.now()

    @contextmanager
    def planting_errors(self):
        end_step = engine.end_step

        def failing(game, *args, **kwargs):
            events = end_step(game, *args, **kwargs)
            if self.broken.get(game.seed):
                self.broken[game.seed] -= 1
                raise PlantedError
            return events

        with patch("engine.end_step", failing):
            yield

    async def run(self):
        for _ in range(MOST_MOMENTS):
            self._schedule.run_due()
            is_busy = self._let_people_act()
            if self.chance.random() < SYSTEM_FAULT_CHANCE:
                self._inject(faults.SYSTEM_FAULTS)
            await self._run_bot()
            self._check_pauses()
            if not await self._let_time_pass(is_busy):
                self.box.countdown.left = None
                return
        raise Stuck(f"Still going: {[m.table and m.table.timetable for m in self.games]}")

    def _let_people_act(self):
        is_busy = False
        for game in self.games:
            if game.act():
                is_busy = True
                if game.table and self.chance.random() < GAME_FAULT_CHANCE:
                    self._inject(faults.GAME_FAULTS, game)
        self.games = [game for game in self.games if not game.is_over]
        return is_busy

    def _inject(self, weights, *whom):
        (fault,) = self.chance.choices(list(weights), list(weights.values()))
        fault(self, *whom)
        self.totals["faults"] += 1
        self.totals[f"fault {fault.__name__}"] += 1

    async def _run_bot(self):
        """Its steps in a random order, until none has anything to do."""
        unsure, since = list(STEPS), self.clock.now()
        for _ in range(MOST_STEPS_AT_ONCE):
            if await self.box.step(unsure.pop(self.chance.randrange(len(unsure)))):
                unsure = list(STEPS)
            if self.box.countdown.has_crashed or self.wants_restart:
                await self._restart(since)
                unsure, since = list(STEPS), self.clock.now()
            if not unsure:
                self.database.stamp_journal(since)
                return
        raise Stuck("The bot never comes to rest.")

    async def _restart(self, since):
        if self.box.countdown.has_crashed:
            await self.box.discard()
        else:
            self.box.countdown.left = None
            await self.box.stop()
        self.database.stamp_journal(since)
        self.wants_restart = False
        self.crashes.append(self.clock.now())
        self.totals["restarts"] += 1
        # People go on tapping for a while.
        downtime = faults.downtime(self.chance)
        for seconds in (downtime / 2, downtime / 2) if downtime else ():
            self.clock.advance(seconds)
            self._schedule.run_due()
            self._let_people_act()
        await self.box.start()
        self.note_trouble()

    def _check_pauses(self):
        """A game that waited out its pause would end too, but it would have been stuck."""
        now = self.clock.now()
        if self.box.app.outages.is_lost or self.disk_failures:
            self.note_trouble()
        for game in self.games:
            group = game.group
            may_write = group.member(self.telegram.bot).status != "restricted"
            pause = game.id and self.database.table(game.id).timetable.pause
            if not (may_write and all(group.open_topics.values()) and pause):
                self._writable_since.pop(game, None)
            elif pause.cause == "muted":
                since = max(self._writable_since.setdefault(game, now), self._troubled_at)
                require(now - since < LONGEST_NEEDLESS_PAUSE, f"Game {game.id} stays paused.")

    async def _let_time_pass(self, is_busy):
        """False once nothing is left to happen."""
        now = self.clock.now()
        wakeup = await self.box.app.next_wakeup()
        moments = [wakeup and wakeup - self.box.app.clock.now() + now, self._schedule.next_at]
        changed = any(m.id and self.database.table(m.id) is not m.table for m in self.games)
        if is_busy or changed or self.box.app.outages.is_lost or self.telegram.updates.waiting():
            moments = [now + self.chance.uniform(0.3, 4)]
        if not (moments := [moment for moment in moments if moment is not None]):
            return False
        # Waking for each timer of each slow game by itself would take most of the run's time.
        is_slow = all(game.pace == "forum" or _is_paused(game) for game in self.games)
        is_idle = is_slow and not is_busy and min(moments) - now > 4
        self.clock.advance(
            max(min(moments) - now, self.chance.uniform(1, 6 * HOUR if is_idle else 6))
        )
        return True


def _is_paused(game):
    return game.table and game.table.timetable.pause


class _Collector(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.errors = []

    def emit(self, record):
        self.errors.append(self.format(record))


@contextmanager
def _errors_logged():
    """Also spares the time of painting each game's picture."""
    picture = BytesIO()
    Image.new("1", (1, 1)).save(picture, "PNG")
    collector = _Collector()
    logging.getLogger().addHandler(collector)
    try:
        with patch("bot.app.paint", lambda _: picture.getvalue()):
            yield collector.errors
    finally:
        logging.getLogger().removeHandler(collector)


def _is_planned(error):
    return "PlantedError" in error or "disk is full" in error
