"""`make soak`: the simulation and the kills at full length."""

import asyncio
import time
import traceback
from collections import Counter
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from tests.soak.kills import survive
from tests.soak.simulation import simulate

GAMES_A_SEED = 60
KILLS_A_SEED = 50
GAMES_AT_A_KILL = 4
MOST_FAILED_SEEDS = 5


def main(
    games: Annotated[int, typer.Option(min=0, help="Simulate at least this many games.")] = 1000,
    kills: Annotated[int, typer.Option(min=0, help="Kill a real process this often.")] = 200,
    seed: Annotated[int, typer.Option(help="The first seed.")] = 1,
):
    runs = (
        ("games", games, lambda seed, folder, _: simulate(seed, folder, GAMES_A_SEED)),
        ("kills", kills, _kill),
    )
    failed = [each for unit, wanted, run in runs for each in _repeat(unit, wanted, seed, run)]
    for unit, failed_seed in failed:
        only = "--games 1 --kills 0" if unit == "games" else f"--games 0 --kills {KILLS_A_SEED}"
        print(f'Seed {failed_seed} failed. Again: make soak ARGS="--seed {failed_seed} {only}"')
    raise typer.Exit(bool(failed))


def _kill(seed, folder, left):
    return survive(seed, folder, min(left, KILLS_A_SEED), GAMES_AT_A_KILL)


def _repeat(unit, wanted, first_seed, run):
    """Runs seed after seed until there are enough of the unit. Returns those that failed."""
    totals, failed, started = Counter(), [], time.monotonic()
    for seed in count(first_seed):
        if totals[unit] >= wanted or len(failed) >= MOST_FAILED_SEEDS:
            break
        try:
            with TemporaryDirectory() as folder:
                totals += asyncio.run(run(seed, Path(folder), wanted - totals[unit]))
        except Exception:
            print(f"Seed {seed} failed:\n{traceback.format_exc()}", flush=True)
            failed.append((unit, seed))
        else:
            print(f"Seed {seed}: {totals[unit]} of {wanted} {unit}", flush=True)
    if totals:
        tally = ", ".join(f"{name}: {number}" for name, number in sorted(totals.items()))
        print(f"In {time.monotonic() - started:.0f} s: {tally}", flush=True)
    return failed


if __name__ == "__main__":
    typer.run(main)
