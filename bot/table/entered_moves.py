"""A move that a referee has entered stands: no computer player replaces or withdraws it (G24)."""

from contextlib import suppress

import engine
from bot.table.state import Table
from engine import Game, Phase, Refused, Seat, Words


def note(table: Table, phase: Phase, seat: Seat, words: Words) -> None:
    """Remembers an entered move, and forgets those of past phases."""
    now = table.game.phase
    current = (now, engine.MODES[table.setup.mode].phase_after(now))
    kept = [each for each in table.refereeing.entered if each[0] in current]
    table.refereeing.entered = list(dict.fromkeys([*kept, (phase, seat, words)]))


def is_entered(table: Table, seat: Seat, words: Words) -> bool:
    return (table.game.phase, seat, words) in table.refereeing.entered


def would_undo_one(table: Table, seat: Seat, words: Words) -> bool:
    """Whether this move would replace an entered one, of the same seat or of a partner."""
    if not (standing := _standing(table, table.game)):
        return False
    trial = table.game.copy()
    with suppress(Refused):
        engine.play(trial, seat, words)
    return not standing <= _standing(table, trial)


def _standing(table: Table, game: Game) -> set[tuple[Seat, Words]]:
    made = ((move.seat, move.words) for move in game.moves)
    return {move for move in made if is_entered(table, *move)}
