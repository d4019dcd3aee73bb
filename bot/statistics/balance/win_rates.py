"""The measured win rates in `win_rates.csv`, which `make balance` writes."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

import engine
from engine import MODES, Options, Refused
from engine.options import MAFIA_SHARE, with_values

# The town's and the mafia's fair share of wins. Whoever plays alone is owed none.
FAIR = (0.25, 0.70)
USUAL = "usual"
# Up to this size one role changes much, so each is also measured switched on or off.
SMALL_TABLE = 8
COLUMNS = ("mode", "setting", "games", "wins", "roles")


@dataclass(frozen=True)
class Measurement:
    mode: str
    # What differs from the mode's usual options: a share of mafia, `+role` or `-role`.
    setting: str
    games: int
    # By side.
    wins: Mapping[str, int]
    # The line-up that was played, in rulebook order.
    roles: tuple[str, ...]

    @property
    def players(self) -> int:
        return len(self.roles)

    @property
    def town(self) -> int:
        return self.wins.get("town", 0)

    @property
    def mafia(self) -> int:
        return self.wins.get("mafia", 0)

    @property
    def is_fair(self) -> bool:
        return all(FAIR[0] <= wins / self.games <= FAIR[1] for wins in (self.town, self.mafia))

    @property
    def gap(self) -> float:
        return abs(self.town - self.mafia) / self.games

    @property
    def row(self) -> tuple[object, ...]:
        """Its `COLUMNS` as the file has them."""
        return self.mode, self.setting, self.games, _write(self.wins), _write(Counter(self.roles))


def measured(mode: str, players: int, options: Options, setting: str = USUAL) -> Measurement | None:
    """The measurement of the line-up that those options give after that change."""
    return _by_line_up().get((mode, line_up(mode, players, options, setting)))


def settings(mode: str) -> Iterator[str]:
    """Every single change that a host can make to a line-up."""
    if MAFIA_SHARE.name in MODES[mode].option_names:
        yield from map(str, MAFIA_SHARE.values)
    for role in MODES[mode].roles.values():
        if role.optional:
            yield from (f"+{role.id}", f"-{role.id}")


def line_up(mode: str, players: int, options: Options, setting: str = USUAL) -> tuple[str, ...]:
    """The roles after that change; none if no such game can be dealt."""
    if setting in MAFIA_SHARE.values:
        options = with_values(options, {MAFIA_SHARE.name: setting})
    elif setting != USUAL:
        options = replace(options, roles={**options.roles, setting[1:]: setting[0] == "+"})
    try:
        return engine.line_up(mode, players, options)
    except Refused:
        return ()


def line_ups_to_measure(modes: Iterable[str]) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """Each mode, setting and line-up that the file should have a row for."""
    for mode in map(MODES.__getitem__, modes):
        for players in range(mode.min_players, mode.max_players + 1):
            seen: set[tuple[str, ...]] = {()}
            for setting in (USUAL, *settings(mode.id)):
                roles = line_up(mode.id, players, mode.make_options(), setting)
                if roles not in seen and (players <= SMALL_TABLE or setting[0] not in "+-"):
                    seen.add(roles)
                    yield mode.id, setting, roles


def measurements() -> list[Measurement]:
    rows = csv.reader(files(__package__).joinpath("win_rates.csv").read_text().splitlines()[1:])
    return [
        Measurement(mode, setting, int(games), _read(wins), tuple(_read(roles).elements()))
        for mode, setting, games, wins, roles in rows
    ]


@cache
def _by_line_up() -> dict[tuple[str, tuple[str, ...]], Measurement]:
    return {(found.mode, found.roles): found for found in measurements()}


def _write(counts: Mapping[str, int]) -> str:
    return " ".join(name if n == 1 else f"{name}={n}" for name, n in counts.items() if n)


def _read(text: str) -> Counter[str]:
    entries = (entry.partition("=") for entry in text.split())
    return Counter({name: int(count or 1) for name, _, count in entries})
