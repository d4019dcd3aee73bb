"""Measures every line-up with computer players: `make balance`.

`make balance ARGS="ranked 24 30"` measures only that mode at those sizes, and `--missing` only the
line-ups that the table lacks. It rewrites the table that the lobby's hint reads after each row, so
it may be interrupted, and draws the chart of docs/balance.md.
"""

import csv
from collections.abc import Iterable
from dataclasses import replace
from multiprocessing.pool import Pool
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import balance_chart
from bot.statistics.balance import win_rates
from bot.statistics.balance.win_rates import FAIR, USUAL, Measurement
from bot.statistics.simulation import trials
from engine import MODES

TABLE = Path(win_rates.__file__).with_name("win_rates.csv")
# Up to each size, so many games: a large game takes thirty times as long as a small one.
GAMES = {9: 200, 15: 100, 20: 60, 30: 30}
GAMES_FOR_A_SWITCH = 60
# A rate this near to a limit of fairness is measured with twice the games.
CLOSE_CALL = 0.04


def main(
    only_mode: Annotated[str, typer.Argument()] = "",
    fewest: Annotated[int, typer.Argument()] = 0,
    most: Annotated[int, typer.Argument()] = 30,
    missing: Annotated[bool, typer.Option(help="Keep every row that still fits.")] = False,
    usual: Annotated[bool, typer.Option(help="Only the usual line-ups.")] = False,
    scale: Annotated[float, typer.Option(min=0.1, help="So many times the games.")] = 1,
    jobs: Annotated[int | None, typer.Option(min=1, help="Else one a core.")] = None,
) -> None:
    known = {(row.mode, row.roles): row for row in win_rates.measurements()}
    line_ups = list(win_rates.line_ups_to_measure(MODES))
    with trials.workers(jobs) as pool:
        for mode, setting, roles in line_ups:
            is_wanted = only_mode in ("", mode) and fewest <= len(roles) <= most
            is_skipped = (missing and (mode, roles) in known) or (usual and setting != USUAL)
            if is_wanted and not is_skipped:
                row = known[mode, roles] = _measure(trials.Trial(mode, roles), setting, scale, pool)
                print(row.players, *row.row[:4], "" if row.is_fair else "lopsided", flush=True)
                _write(replace(known[m, r], setting=s) for m, s, r in line_ups if (m, r) in known)
    balance_chart.main()


def _write(rows: Iterable[Measurement]) -> None:
    with TABLE.open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerows([win_rates.COLUMNS, *(row.row for row in rows)])


def _measure(trial: trials.Trial, setting: str, scale: float, pool: Pool | None) -> Measurement:
    by_size = next(games for size, games in GAMES.items() if len(trial.roles) <= size)
    games = round(scale * (GAMES_FOR_A_SWITCH if setting[0] in "+-" else by_size))
    results = trials.run(trial, games, pool)
    rates = results.rate("town"), results.rate("mafia")
    if any(abs(rate - limit) < CLOSE_CALL for rate in rates for limit in FAIR):
        results.merge(trials.run(trial, games, pool, first=games))
    wins: dict[str, int] = {side: results.wins(side) for side in MODES[trial.mode].sides}
    return Measurement(trial.mode, setting, results.games, wins, trial.roles)


if __name__ == "__main__":
    typer.run(main)
