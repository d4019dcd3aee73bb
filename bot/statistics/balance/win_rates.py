"""The table `win_rates.csv`, which `make balance` writes."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

import engine
from engine import MODES, Options, Refused

# The town's and the mafia's fair share of wins. The Maniac, who plays alone, is owed none.
FAIR = (0.25, 0.70)
USUAL = "usual"


@dataclass(frozen=True)
class Measurement:
    mode: str
    players: int
    # What differs from the usual options: `third` or `quarter`, `+role` or `-role`.
    setting: str
    games: int
    town: int
    mafia: int
    maniac: int

    @property
    def is_fair(self) -> bool:
        return all(FAIR[0] <= wins / self.games <= FAIR[1] for wins in (self.town, self.mafia))

    @property
    def gap(self) -> float:
        return abs(self.town - self.mafia) / self.games


def measured(mode: str, players: int, options: Options, setting: str = USUAL) -> Measurement | None:
    roles = line_up(mode, players, options, setting)
    return _by_line_up().get((mode, roles)) if roles else None


def settings(mode: str) -> Iterator[str]:
    """Every single change that a host can make to a line-up."""
    if "mafia" in MODES[mode].option_names:
        yield from ("third", "quarter")
    for role in MODES[mode].roles.values():
        if role.optional:
            yield from (f"+{role.id}", f"-{role.id}")


def line_up(mode: str, players: int, options: Options, setting: str = USUAL) -> tuple[str, ...]:
    """The roles after that change; none if no such game can be dealt."""
    if setting in ("third", "quarter"):
        options = replace(options, mafia="third" if setting == "third" else "quarter")
    elif setting != USUAL:
        options = replace(options, roles={**options.roles, setting[1:]: setting[0] == "+"})
    try:
        return engine.line_up(mode, players, options)
    except Refused:
        return ()


def measurements() -> list[Measurement]:
    rows = csv.reader(files(__package__).joinpath("win_rates.csv").read_text().splitlines()[1:])
    return [Measurement(mode, int(n), setting, *map(int, rest)) for mode, n, setting, *rest in rows]


@cache
def _by_line_up() -> dict[tuple[str, tuple[str, ...]], Measurement]:
    return {(m.mode, line_up(m.mode, m.players, Options(), m.setting)): m for m in measurements()}
