"""`make soak`: the simulation and the kills at full length."""

import asyncio
import time
import traceback
from collections import Counter
from contextlib import nullcontext
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from tests.postgres import running_server
from tests.soak.kills import survive
from tests.soak.simulation import simulate

KILLS_A_SEED = 50
GAMES_AT_A_KILL = 4
MOST_FAILED_SEEDS = 5


def main(
    games: Annotated[int, typer.Option(min=0, help="Simulate at least this many games.")] = 1000,
    kills: Annotated[int, typer.Option(min=0, help="Kill a real process this often.")] = 200,
    seed: Annotated[int, typer.Option(help="The first seed.")] = 1,
    postgres: Annotated[
        bool, typer.Option(help="Use two workers on a throwaway PostgreSQL server, not SQLite.")
    ] = False,
    games_a_seed: Annotated[int, typer.Option(min=1, help="Simulated side by side.")] = 60,
):
    with running_server() if postgres else nullcontext() as server:
        url = server.url if server else None

        def simulation(seed, folder, _):
            return simulate(seed, folder, games_a_seed, url)

        def kill_run(seed, folder, left):
            return survive(seed, folder, min(left, KILLS_A_SEED), GAMES_AT_A_KILL, url)

        failed = _repeat("games", games, seed, simulation) + _repeat("kills", kills, seed, kill_run)
    for unit, failed_seed in failed:
        only = f"--games 1 --games-a-seed {games_a_seed} --kills 0"
        if unit == "kills":
            only = f"--games 0 --kills {min(kills, KILLS_A_SEED)}"
        options = f"--seed {failed_seed} {only}" + " --postgres" * postgres
        print(f'Seed {failed_seed} failed. Again: make soak ARGS="{options}"')
    raise typer.Exit(bool(failed))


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
