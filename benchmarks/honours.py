"""How often each honour is earned in games of computers: `python -m benchmarks.honours`."""

import argparse
from collections import Counter
from random import Random

import engine
from engine import MODES, Event, Game
from engine.computer.match import Match

SIZES = range(6, 18)


class _RecordedMatch(Match):
    """Keeps every event, the referee's too."""

    def __init__(self, game: Game, dealt: list[Event], chance: Random) -> None:
        super().__init__(game, dealt, {}, chance)
        self.events = list(dealt)

    def _hear(self, events: list[Event]) -> None:
        self.events += events
        super()._hear(events)


def measure(mode: str, games: int) -> tuple[Counter[str], int, int]:
    """The games in which each honour was earned; the seats with any honour, and all seats."""
    found: Counter[str] = Counter()
    honoured = seats = 0
    for number in range(games):
        size = SIZES[number % len(SIZES)]
        game, dealt = engine.deal(mode, size, MODES[mode].make_options(), f"honours/{number}")
        match = _RecordedMatch(game, dealt, Random(number))
        match.play_out()
        earned = engine.honours_earned(game, match.events)
        found.update({honour for honours in earned.values() for honour in honours})
        honoured, seats = honoured + len(earned), seats + size
    return found, honoured, seats


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=600, help="of each mode")
    games = parser.parse_args().games
    for mode in MODES.values():
        found, honoured, seats = measure(mode.id, games)
        print(f"{mode.id}: {honoured / seats:.0%} of the players get an honour")
        for honour in mode.honours:
            print(f"  {honour.id:20}{found[honour.id]:5} games {found[honour.id] / games:6.1%}")


if __name__ == "__main__":
    main()
