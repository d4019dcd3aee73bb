"""Draws docs/balance.png from the measured table: `python -m benchmarks.balance_chart`."""

from collections.abc import Iterator
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from bot.statistics.balance.win_rates import FAIR, Measurement, line_up, measurements
from bot.statistics.simulation.results import wilson_interval
from engine import MODES
from engine.options import MAFIA_SHARE

CHART = Path(__file__).parent.parent / "docs" / "balance.png"
# By a side's place in its mode. The colours stay apart for the colour-blind, and the markers in
# black and white.
STYLES = (("#0072b2", "o"), ("#d55e00", "s"), ("#666666", "^"), ("#009e73", "v"))


def main() -> None:
    series = dict(_series())
    figure = Figure(figsize=(9, 2.6 * len(series)), layout="constrained")
    panels = figure.subplots(len(series), sharey=True)
    for axes, (title, rows) in zip(panels, series.items(), strict=True):
        _draw(axes, title, rows)
    labelled = {line.get_label(): line for axes in panels for line in axes.get_lines()}
    figure.legend(handles=labelled.values(), ncols=6, loc="outside upper right", frameon=False)
    panels[-1].set_xlabel("Players")
    figure.savefig(CHART, dpi=100)


def _series() -> Iterator[tuple[str, list[Measurement]]]:
    """A panel for each mode and share of mafia, the usual share first."""
    table = {(row.mode, row.roles): row for row in measurements()}
    for mode in MODES.values():
        usual, has_share = mode.make_options(), MAFIA_SHARE.name in mode.option_names
        others = [str(share) for share in MAFIA_SHARE.values if has_share and share != usual.mafia]
        for share in (usual.mafia, *others):
            sizes = range(mode.min_players, mode.max_players + 1)
            keys = [(mode.id, line_up(mode.id, size, usual, share)) for size in sizes]
            title = mode.id.title() + (f", the mafia a {share}" if has_share else "")
            if rows := [table[key] for key in keys if key in table]:
                yield title + (" (usual)" if has_share and share == usual.mafia else ""), rows


def _draw(axes: Axes, title: str, rows: list[Measurement]) -> None:
    for side, (colour, marker) in zip(MODES[rows[0].mode].sides, STYLES, strict=False):
        roles = MODES[rows[0].mode].roles
        shown = [row for row in rows if any(roles[role].side == side for role in row.roles)]
        players = [row.players for row in shown]
        rates = [row.wins.get(side, 0) / row.games for row in shown]
        ends = [wilson_interval(row.wins.get(side, 0), row.games) for row in shown]
        if shown:
            axes.fill_between(players, *zip(*ends, strict=True), color=colour, alpha=0.15, lw=0)
            axes.plot(players, rates, color=colour, marker=marker, ms=4, label=side.title())
    for limit in FAIR:
        axes.axhline(limit, color="#999999", linestyle="dashed", lw=1, label="Limits of fairness")
    axes.set_title(title, loc="left", fontweight="bold")
    axes.set(xlim=(3.5, 30.5), ylim=(0, 1), xticks=range(4, 31), ylabel="Games won")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.spines[["top", "right"]].set_visible(False)


if __name__ == "__main__":
    main()
