"""How much better than chance each side's computers play: `python -m benchmarks.computers`."""

from typing import Annotated

import typer

import engine
from bot.statistics.simulation import trials
from bot.statistics.simulation.results import Results
from engine import MODES, Side
from engine.computer import Strategy

PLAYERS = 13
GAMES = 1000
# A side that seldom wins needs more games to tell two of its rates apart.
RARE_WIN = 0.1
GAMES_FOR_A_RARE_WIN = 4000


def main(jobs: Annotated[int | None, typer.Option(min=1, help="Else one a core.")] = None) -> None:
    print("| mode | side | at random | as computers |\n|---|---|---|---|")
    with trials.workers(jobs) as pool:
        for mode in MODES.values():
            roles = engine.line_up(mode.id, PLAYERS, mode.make_options())
            at_random: dict[Side, Strategy] = dict.fromkeys(mode.sides, "random")
            baseline = trials.run(trials.Trial(mode.id, roles, at_random), GAMES, pool)
            # A side that only wins by itself, beside the game's winner, has no game to play for.
            sides = (mode.roles[role].side for role in roles if not mode.roles[role].own_win)
            for side in dict.fromkeys(side for side in sides if side in mode.sides):
                trial = trials.Trial(mode.id, roles, {**at_random, side: "computer"})
                games = GAMES_FOR_A_RARE_WIN if baseline.rate(side) < RARE_WIN else GAMES
                rates = (_rate(r, side) for r in (baseline, trials.run(trial, games, pool)))
                print("|", " | ".join((mode.id, side, *rates)), "|", flush=True)


def _rate(results: Results, side: Side) -> str:
    low, high = results.interval(side)
    return f"{results.rate(side):.1%} ({100 * low:.1f}–{100 * high:.1f})"


if __name__ == "__main__":
    typer.run(main)
