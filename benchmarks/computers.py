"""How much better than chance each side's computers play: `python -m benchmarks.computers`."""

from typing import get_args

import engine
from bot.statistics.simulation import trials
from bot.statistics.simulation.results import Results
from engine import MODES, Options, Side
from engine.computer import Strategy

PLAYERS = 13
GAMES = 1000
# He wins so seldom that it takes more games to tell two of his rates apart.
MORE_GAMES = {("classic", "maniac"): 4000}


def main() -> None:
    print("| mode | side | at random | as computers |\n|---|---|---|---|")
    at_random: dict[Side, Strategy] = dict.fromkeys(get_args(Side), "random")
    with trials.workers() as pool:
        for mode in MODES:
            roles = engine.line_up(mode, PLAYERS, Options())
            sizes = {side: MORE_GAMES.get((mode, side), GAMES) for side in at_random}
            baselines = {
                games: trials.run(trials.Trial(mode, roles, at_random), games, pool)
                for games in set(sizes.values())
            }
            for side, games in sizes.items():
                trial = trials.Trial(mode, roles, {**at_random, side: "computer"})
                rates = (_rate(r, side) for r in (baselines[games], trials.run(trial, games, pool)))
                print("|", " | ".join((mode, side, *rates)), "|", flush=True)


def _rate(results: Results, side: Side) -> str:
    low, high = results.interval(side)
    return f"{results.rate(side):.1%} ({100 * low:.1f}–{100 * high:.1f})"


if __name__ == "__main__":
    main()
