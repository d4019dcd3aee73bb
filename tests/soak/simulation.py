"""Many games at once on the virtual clock, with random players and everything going wrong."""

import heapq
import logging
from collections import Counter
from contextlib import closing, contextmanager
from io import BytesIO
from itertools import count
from random import Random
from unittest.mock import patch

from PIL import Image

import engine
from bot.playground.sandbox import Stuck
from bot.table.setup import DAY, HOUR
from tests.soak import mishaps
from tests.soak.audit import audit, require
from tests.soak.books import Books
from tests.soak.match import Match
from tests.soak.mortal import MortalSandbox

STEPS = ("poll", "run_timers", "send_ready")
# The chance of a mishap in each moment of a game's play, and in each moment of the world.
GAME_MISHAPS, WORLD_MISHAPS = 0.2, 0.12
MOST_MOMENTS = 20_000
MOST_STEPS_AT_ONCE = 500
# A muted bot tries again at least every ten minutes.
LONGEST_NEEDLESS_PAUSE = 1500


class Sabotage(Exception):
    """The error that the simulation plants in a game."""


async def simulate(seed, folder, matches):
    """Plays that many games to their end and audits them. Returns the totals."""
    with closing(await Books.create(folder / f"{seed}.db")) as books, _errors_logged() as errors:
        async with MortalSandbox.open(books.url, seed=seed, limited=seed % 3 > 0) as box:
            world = World(box, books, matches)
            with world.planting_errors():
                await world.run()
        unplanned = [error for error in errors if not _is_planned(error)]
        require(not unplanned, f"The bot logged errors: {unplanned[:3]}")
        return audit(box.telegram, books, world.crashes) + world.totals


class World:
    def __init__(self, box, books, matches):
        self.box, self.books, self.telegram, self.clock = box, books, box.telegram, box.clock
        self.chance = Random(box.chance.random())
        self.regulars = [self.telegram.person(name) for name in ("Reg", "Ula", "Ron")]
        self.matches, self.crashes, self.totals = [], [], Counter()
        # How often the next phase of a game, known by its seed, is yet to fail.
        self.broken, self.broken_once = {}, set()
        self.disk_failures = 0
        self.wants_restart = False
        self._agenda, self._numbers = [], count()
        self._troubled_at = 0
        self._writable_since = {}
        box.is_disk_full = lambda: self.disk_failures and self.chance.random() < 0.8
        box.while_starting = self._keep_agenda
        for _ in range(matches):
            pace = self.chance.choice(("live", "live", "forum"))
            regulars = self.chance.sample(self.regulars, self.chance.choice((0, 0, 1)))
            match = Match(self.telegram, books, self.chance, pace=pace, regulars=regulars)
            self.later(
                self.chance.choice((60, 60, 60, DAY)), lambda m=match: self.matches.append(m)
            )

    def later(self, at_most, action):
        at = self.clock.now() + self.chance.uniform(0, at_most)
        heapq.heappush(self._agenda, (at, next(self._numbers), action))

    def free_disk(self):
        self.disk_failures -= 1
        self.note_trouble()

    def note_trouble(self):
        self._troubled_at = self.clock.now()

    @contextmanager
    def planting_errors(self):
        end_phase = engine.end_phase

        def failing(game, *args, **kwargs):
            events = end_phase(game, *args, **kwargs)
            if self.broken.get(game.seed):
                self.broken[game.seed] -= 1
                raise Sabotage
            return events

        with patch("engine.end_phase", failing):
            yield

    async def run(self):
        for _ in range(MOST_MOMENTS):
            self._keep_agenda()
            is_busy = self._let_people_act()
            if self.chance.random() < WORLD_MISHAPS:
                self._befall(mishaps.IN_THE_WORLD)
            await self._run_bot()
            self._check_pauses()
            if not await self._let_time_pass(is_busy):
                self.box.fuse.left = None
                return
        raise Stuck(f"Still going: {[m.table and m.table.timetable for m in self.matches]}")

    def _keep_agenda(self):
        while self._agenda and self._agenda[0][0] <= self.clock.now():
            heapq.heappop(self._agenda)[2]()

    def _let_people_act(self):
        is_busy = False
        for match in self.matches:
            if match.act():
                is_busy = True
                if match.table and self.chance.random() < GAME_MISHAPS:
                    self._befall(mishaps.IN_A_GAME, match)
        self.matches = [match for match in self.matches if not match.is_over]
        return is_busy

    def _befall(self, weights, *whom):
        (mishap,) = self.chance.choices(list(weights), list(weights.values()))
        mishap(self, *whom)
        self.totals["mishaps"] += 1

    async def _run_bot(self):
        """Its steps in a random order, until none has anything to do."""
        unsure = list(STEPS)
        for _ in range(MOST_STEPS_AT_ONCE):
            if await self.box.step(unsure.pop(self.chance.randrange(len(unsure)))):
                unsure = list(STEPS)
            if self.box.fuse.is_blown or self.wants_restart:
                await self._restart()
                unsure = list(STEPS)
            if not unsure:
                return
        raise Stuck("The bot never comes to rest.")

    async def _restart(self):
        if self.box.fuse.is_blown:
            await self.box.bury()
        else:
            self.box.fuse.left = None
            await self.box.stop()
        self.wants_restart = False
        self.crashes.append(self.clock.now())
        self.totals["restarts"] += 1
        # People go on tapping for a while.
        downtime = mishaps.downtime(self.chance)
        for seconds in (downtime / 2, downtime / 2) if downtime else ():
            self.clock.advance(seconds)
            self._keep_agenda()
            self._let_people_act()
        await self.box.start()
        self.note_trouble()

    def _check_pauses(self):
        """A game that waited out its pause would end too, but it would have been stuck."""
        now = self.clock.now()
        if self.box.app.outages.is_lost or self.disk_failures:
            self.note_trouble()
        for match in self.matches:
            group = match.group
            may_write = group.member(self.telegram.bot).status != "restricted"
            pause = match.game and self.books.table(match.game).timetable.pause
            if not (may_write and all(group.open_topics.values()) and pause):
                self._writable_since.pop(match, None)
            elif pause.cause == "muted":
                since = max(self._writable_since.setdefault(match, now), self._troubled_at)
                require(now - since < LONGEST_NEEDLESS_PAUSE, f"Game {match.game} stays paused.")

    async def _let_time_pass(self, is_busy):
        """False once nothing is left to happen."""
        now = self.clock.now()
        moments = [await self.box.app.next_wakeup(), self._agenda[0][0] if self._agenda else None]
        changed = any(m.game and self.books.table(m.game) is not m.table for m in self.matches)
        if is_busy or changed or self.box.app.outages.is_lost or self.telegram.updates.waiting():
            moments = [now + self.chance.uniform(0.3, 4)]
        if not (moments := [moment for moment in moments if moment is not None]):
            return False
        # Waking for each timer of each slow game by itself would take most of the run's time.
        is_slow = all(match.pace == "forum" or _is_paused(match) for match in self.matches)
        is_idle = is_slow and not is_busy and min(moments) - now > 4
        self.clock.advance(
            max(min(moments) - now, self.chance.uniform(1, 6 * HOUR if is_idle else 6))
        )
        return True


def _is_paused(match):
    return match.table and match.table.timetable.pause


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
    return "Sabotage" in error or "disk is full" in error
