"""The engine alone: whole 13-player games of random legal moves, on one core."""

import time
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
    votes, moves = MODES[mode].vote_verbs, 0
    while not game.winner:
        for seat in game.living:
            verbs = [verb for verb in engine.choices(game, seat).next if verb not in _NO_MOVES]
            for kind in ([v for v in verbs if v not in votes], [v for v in verbs if v in votes]):
                if kind and not game.closed:
                    engine.play(game, seat, _finish(game, seat, (chance.choice(kind),), chance))
                    moves += 1
        engine.end_phase(game)
    return moves


def _finish(game: Game, seat: Seat, words: Words, chance: Random) -> Words:
    while True:
        ahead = engine.choices(game, seat, words)
        if ahead.complete and (not ahead.next or chance.random() < 0.5):
            return words
        words += (chance.choice(ahead.next),)
