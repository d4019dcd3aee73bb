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

GAMES_A_SEED = 40
KILLS_A_SEED = 50
GAMES_AT_A_KILL = 4


def main(
    games: Annotated[int, typer.Option(min=0, help="Simulate at least this many games.")] = 1000,
    kills: Annotated[int, typer.Option(min=0, help="Kill a real process this often.")] = 200,
    seed: Annotated[int, typer.Option(help="The first seed.")] = 1,
):
    _repeat("games", games, seed, lambda seed, folder, _: simulate(seed, folder, GAMES_A_SEED))
    _repeat(
        "kills",
        kills,
        seed,
        lambda seed, folder, left: survive(seed, folder, min(left, KILLS_A_SEED), GAMES_AT_A_KILL),
    )


def _repeat(unit, wanted, first_seed, run):
    totals, started = Counter(), time.monotonic()
    for seed in count(first_seed):
        if totals[unit] >= wanted:
            break
        try:
            with TemporaryDirectory() as folder:
                totals += asyncio.run(run(seed, Path(folder), wanted - totals[unit]))
        except Exception:
            traceback.print_exc()
            only = "--games 1 --kills 0" if unit == "games" else f"--games 0 --kills {KILLS_A_SEED}"
            print(f'Seed {seed} failed. Again: make soak ARGS="--seed {seed} {only}"')
            raise typer.Exit(1) from None
        print(f"Seed {seed}: {totals[unit]} of {wanted} {unit}", flush=True)
    if wanted:
        tally = ", ".join(f"{name}: {number}" for name, number in sorted(totals.items()))
        print(f"Passed in {time.monotonic() - started:.0f} s. {tally}", flush=True)


if __name__ == "__main__":
    typer.run(main)
