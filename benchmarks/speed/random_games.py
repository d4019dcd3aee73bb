"""Plays 13-seat games of random legal moves, and prints the games a second and the moves a game.

It is a script for whichever `engine` is on `PYTHONPATH`: `random_games.py MODE GAMES SEED`.
"""

import sys
import time
from functools import cache
from random import Random

import engine
from engine import MODES, Game, Options, Seat, Words

PLAYERS = 13
# An engine from before there were steps ends whole phases.
end_step = getattr(engine, "end_step", engine.end_phase)
_NO_MOVES = frozenset({"pass", "speak", "leave", "surrender"})


def run(mode: str, games: int, chance: Random) -> tuple[float, float]:
    began = time.process_time()
    moves = sum(_play(mode, chance) for _ in range(games))
    return games / (time.process_time() - began), moves / games


def _play(mode: str, chance: Random) -> int:
    """In every step, everybody votes if he can, and uses one of his other powers."""
    game, _ = engine.deal(mode, PLAYERS, Options(absence="off"), chance.randbytes(16).hex())
    moves = 0
    while not game.winner:
        for seat in game.living:
            for verbs in _by_kind(mode, engine.choices(game, seat).next):
                if not game.closed:
                    engine.play(game, seat, _finish(game, seat, verbs, chance))
                    moves += 1
        end_step(game)
    return moves


@cache
def _by_kind(mode: str, verbs: Words) -> list[Words]:
    """His powers, if he has any, and his ways to vote, if he has any."""
    public = {power.words[0] for power in MODES[mode].powers.values() if power.kind == "vote"}
    votes = tuple(verb for verb in verbs if verb in public)
    powers = tuple(verb for verb in verbs if verb not in (*votes, *_NO_MOVES))
    return [kind for kind in (powers, votes) if kind]


def _finish(game: Game, seat: Seat, options: Words, chance: Random) -> Words:
    words: Words = ()
    while True:
        # Random.choice would take a twentieth of the time.
        words += (options[int(chance.random() * len(options))],)
        ahead = engine.choices(game, seat, words)
        options = ahead.next
        if ahead.complete and (not options or chance.random() < 0.5):
            return words


if __name__ == "__main__":
    print(*run(sys.argv[1], int(sys.argv[2]), Random(int(sys.argv[3]))))
