"""Draws docs/balance.png from the measured table: `python -m benchmarks.balance_chart`."""

from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from bot.statistics.balance.win_rates import FAIR, USUAL, Measurement, measurements
from bot.statistics.simulation.results import wilson_interval

CHART = Path(__file__).parent.parent / "docs" / "balance.png"
PANELS = {
    "Classic, the mafia a third": ("classic", USUAL),
    "Classic, the mafia a quarter": ("classic", "quarter"),
    "Ranked": ("ranked", USUAL),
}
# The colours stay apart for the colour-blind, and the markers in black and white.
SIDES = {"town": ("#0072b2", "o"), "mafia": ("#d55e00", "s"), "maniac": ("#666666", "^")}


def main() -> None:
    figure = Figure(figsize=(9, 9), layout="constrained")
    panels = figure.subplots(len(PANELS), sharey=True)
    table = measurements()
    for axes, (title, (mode, setting)) in zip(panels, PANELS.items(), strict=True):
        # Where a setting changes nothing, the usual line-up stands for it.
        rows = {
            row.players: row
            for wanted in (USUAL, setting)
            for row in table
            if (row.mode, row.setting) == (mode, wanted)
        }
        _draw(axes, title, list(rows.values()))
    panels[0].legend(ncols=len(SIDES) + 1, loc="upper right", frameon=False)
    panels[-1].set_xlabel("Players")
    figure.savefig(CHART, dpi=110)


def _draw(axes: Axes, title: str, rows: list[Measurement]) -> None:
    sizes = [row.players for row in rows]
    for side, (colour, marker) in SIDES.items():
        shown = [row for row in rows if getattr(row, side)]
        players = [row.players for row in shown]
        rates = [getattr(row, side) / row.games for row in shown]
        ends = [wilson_interval(getattr(row, side), row.games) for row in shown]
        axes.fill_between(players, *zip(*ends, strict=True), color=colour, alpha=0.15, linewidth=0)
        axes.plot(players, rates, color=colour, marker=marker, markersize=4, label=side.title())
    axes.hlines(FAIR, 3.5, 30.5, "#999999", "dashed", linewidth=1, label="Limits of fairness")
    axes.set_title(title, loc="left", fontweight="bold")
    axes.set(xlim=(3.5, 30.5), ylim=(0, 0.9), xticks=sizes, ylabel="Games won")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.spines[["top", "right"]].set_visible(False)


if __name__ == "__main__":
    main()
