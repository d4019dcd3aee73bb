"""The engine alone: whole 13-player games of random legal moves, on one core."""

import time
from functools import cache
from random import Random
from statistics import median

import engine
from benchmarks.rig.findings import Finding, at_least
from engine import MODES, Game, Options, Seat, Words

PLAYERS, GAMES, RUNS = 13, 300, 5
_NO_MOVES = frozenset({"pass", "speak", "leave", "surrender"})


async def measure() -> list[Finding]:
    findings = []
    for mode in MODES:
        rate, moves = map(median, zip(*(_run(mode, Random(n)) for n in range(RUNS)), strict=True))
        note = f"{moves:.0f} moves a game"
        findings.append(at_least(f"The engine alone, {mode}", rate, 300, "games/s", note))
    return findings


def _run(mode: str, chance: Random) -> tuple[float, float]:
    began = time.process_time()
    moves = sum(_play(mode, chance) for _ in range(GAMES))
    return GAMES / (time.process_time() - began), moves / GAMES


def _play(mode: str, chance: Random) -> int:
    """In every phase, everybody votes if he can, and uses one of his other powers."""
    game, _ = engine.deal(mode, PLAYERS, Options(absence="off"), chance.randbytes(16).hex())
    moves = 0
    while not game.winner:
        for seat in game.living:
            for verbs in _by_kind(mode, engine.choices(game, seat).next):
                if not game.closed:
                    engine.play(game, seat, _finish(game, seat, verbs, chance))
                    moves += 1
        engine.end_phase(game)
    return moves


@cache
def _by_kind(mode: str, verbs: Words) -> list[Words]:
    """His powers, if he has any, and his ways to vote, if he has any."""
    votes = tuple(verb for verb in verbs if verb in MODES[mode].vote_verbs)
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
