"""Playing many games on all cores. A game depends only on the seed and its own number."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from multiprocessing.pool import Pool
from random import Random

from bot.statistics.simulation.results import Results
from engine import MODES, Event, Game, Side
from engine.computer import Strategy, play_out
from engine.dealing import deal_roles

# Few enough for the progress bar to move, and for the cores to finish together.
GAMES_AT_A_TIME = 20


@dataclass(frozen=True)
class Trial:
    """A line-up, and how each side plays it. A side that is not named plays as computers."""

    mode: str
    roles: tuple[str, ...]
    strategies: Mapping[Side, Strategy] = field(default_factory=dict)
    seed: int = 0

    def deal(self, number: int) -> tuple[Game, list[Event]]:
        options = MODES[self.mode].make_options()
        return deal_roles(self.mode, self.roles, options, f"{self.seed}/{number}")


@contextmanager
def workers(count: int | None = None) -> Iterator[Pool | None]:
    """A process for each core, or None if one would do all the work anyway."""
    count = count or _cores()
    if count == 1:
        yield None
        return
    # Ctrl-C is the parent's to handle.
    with multiprocessing.Pool(count, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield pool


def run(
    trial: Trial,
    games: int,
    pool: Pool | None = None,
    played: Callable[[int], None] | None = None,
    *,
    first: int = 0,
) -> Results:
    """Plays so many games, numbered from `first`. `played` hears of each batch."""
    numbers = range(first, first + games)
    batches = (numbers[at : at + GAMES_AT_A_TIME] for at in range(0, games, GAMES_AT_A_TIME))
    play = partial(_play, trial)
    total = Results()
    for results in pool.imap_unordered(play, batches) if pool else map(play, batches):
        total.merge(results)
        if played:
            played(results.games)
    return total


def _play(trial: Trial, numbers: range) -> Results:
    results = Results()
    for number in numbers:
        game, dealt = trial.deal(number)
        play_out(game, dealt, trial.strategies, Random(game.seed))
        results.add(game)
    return results


def _cores() -> int:
    has_affinity = hasattr(os, "sched_getaffinity")
    return len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
