"""Measures every line-up with computer players: `make balance`.

`make balance ARGS="ranked 24"` measures only that mode, from that size up.
It rewrites the table that the lobby's hint reads, and draws the chart of docs/balance.md.
"""

import csv
from collections.abc import Iterator
from dataclasses import astuple, fields
from pathlib import Path
from typing import Annotated, get_args

import typer

from benchmarks import balance_chart
from bot.statistics.balance import win_rates
from bot.statistics.balance.win_rates import FAIR, USUAL, Measurement
from bot.statistics.simulation import trials
from engine import MODES, Options, Side

TABLE = Path(win_rates.__file__).with_name("win_rates.csv")
# Up to each size, so many games: a large game takes thirty times as long as a small one.
GAMES = {9: 1000, 15: 400, 20: 200, 30: 120}
# Up to this size one role changes much, so each is also measured switched on or off.
SMALL_TABLE = 8
GAMES_FOR_A_SWITCH = 300
# A rate this near to a limit of fairness is measured again, with three times the games.
CLOSE_CALL = 0.03


def main(
    only_mode: Annotated[str, typer.Argument()] = "", fewest: Annotated[int, typer.Argument()] = 0
) -> None:
    def is_wanted(mode: str, players: int) -> bool:
        return only_mode in ("", mode) and players >= fewest

    rows = [row for row in win_rates.measurements() if not is_wanted(row.mode, row.players)]
    with trials.workers() as pool:
        for mode, players, setting, roles in _line_ups():
            if not is_wanted(mode, players):
                continue
            trial = trials.Trial(mode, roles, dict.fromkeys(get_args(Side), "computer"))
            usual = next(games for size, games in GAMES.items() if players <= size)
            games = GAMES_FOR_A_SWITCH if setting[0] in "+-" else usual
            results = trials.run(trial, games, pool)
            rates = results.rate("town"), results.rate("mafia")
            if any(abs(rate - limit) < CLOSE_CALL for rate in rates for limit in FAIR):
                results = trials.run(trial, 3 * games, pool)
            wins = map(results.wins, get_args(Side))
            rows.append(Measurement(mode, players, setting, results.games, *wins))
            print(*astuple(rows[-1]), "" if rows[-1].is_fair else "lopsided", flush=True)
    rows.sort(key=lambda row: (row.mode, row.players))
    with TABLE.open("w", newline="") as file:
        header = [field.name for field in fields(Measurement)]
        csv.writer(file, lineterminator="\n").writerows([header, *map(astuple, rows)])
    balance_chart.main()


def _line_ups() -> Iterator[tuple[str, int, str, tuple[str, ...]]]:
    for mode in MODES.values():
        for players in range(mode.min_players, mode.max_players + 1):
            seen: set[tuple[str, ...]] = {()}
            for setting in (USUAL, *win_rates.settings(mode.id)):
                roles = win_rates.line_up(mode.id, players, Options(), setting)
                if roles not in seen and (players <= SMALL_TABLE or setting[0] not in "+-"):
                    seen.add(roles)
                    yield mode.id, players, setting, roles


if __name__ == "__main__":
    typer.run(main)
