"""Playing many games on all cores. A game depends only on the seed and its own number."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from multiprocessing.pool import Pool
from random import Random

from bot.statistics.simulation.results import Results
from engine import Options, Side
from engine.computer import Strategy, play_out
from engine.dealing import deal_roles

# Few enough for the progress bar to move, and for the cores to finish together.
GAMES_AT_A_TIME = 20


@dataclass(frozen=True)
class Trial:
    mode: str
    roles: tuple[str, ...]
    strategies: Mapping[Side, Strategy]
    seed: int = 0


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
    trial: Trial, games: int, pool: Pool | None = None, played: Callable[[int], None] | None = None
) -> Results:
    numbers = range(games)
    batches = (numbers[first : first + GAMES_AT_A_TIME] for first in numbers[::GAMES_AT_A_TIME])
    play = partial(_play, trial)
    total = Results()
    for results in pool.imap_unordered(play, batches) if pool else map(play, batches):
        total.outcomes += results.outcomes
        if played:
            played(results.games)
    return total


def _play(trial: Trial, numbers: range) -> Results:
    results = Results()
    for number in numbers:
        seed = f"{trial.seed}/{number}"
        game, dealt = deal_roles(trial.mode, trial.roles, Options(), seed)
        winner = play_out(game, dealt, trial.strategies, Random(seed))
        results.outcomes[winner, game.phase.number] += 1
    return results


def _cores() -> int:
    has_affinity = hasattr(os, "sched_getaffinity")
    return len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
