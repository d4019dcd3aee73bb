"""A whole game without people."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Literal

from engine.computer.memory import Memory
from engine.computer.strategies import at_random, decide
from engine.events import Event
from engine.modes import MODES
from engine.roles import VerbKind
from engine.state import Game, Side, Winner
from engine.turns import end_phase, play

Strategy = Literal["random", "computer"]

# As at a live table, the day's picks are made before anybody votes.
_ROUNDS: dict[str, tuple[tuple[VerbKind, ...], ...]] = {
    "day": (("pick",), ("vote", "command")),
    "night": (("night",),),
}


def play_out(
    game: Game, dealt: Iterable[Event], strategies: Mapping[Side, Strategy], chance: Random
) -> Winner:
    """Plays a game from its deal to its end, each side by its strategy."""
    memory = Memory(dealt) if "computer" in strategies.values() else None
    held = {power.kind for power in MODES[game.mode].powers.values()}
    rounds = {phase: [kinds for kinds in _ROUNDS[phase] if held & set(kinds)] for phase in _ROUNDS}
    while not game.winner:
        seats = list(game.living)
        chance.shuffle(seats)
        for kinds in rounds[game.phase.kind]:
            for seat in seats:
                if memory and strategies[game.players[seat].side] == "computer":
                    moves = decide(game, seat, kinds, chance, memory)
                else:
                    moves = at_random(game, seat, kinds, chance)
                for words in moves:
                    events = play(game, seat, words)
                    if memory:
                        memory.hear(events)
        events = end_phase(game)
        if memory:
            memory.hear(events)
    return game.winner
