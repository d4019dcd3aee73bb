"""A person's pass withdraws the orders of his computer partners, given or yet to come."""

from contextlib import suppress

import engine
from bot.table import entered_moves, flow
from bot.table.context import CommandContext
from bot.table.state import Table
from engine import MODES, PASS, Refused, Seat, Words


def is_overruled(table: Table, seat: Seat, words: Words) -> bool:
    """Whether this is a computer's order, although a person has passed and no person orders."""
    if not (table.chairs[seat].computer and _is_order(table, seat, words)):
        return False
    if entered_moves.is_entered(table, seat, words):
        return False
    people = [other for other in _partners(table, seat) if table.chairs[other].person]
    theirs = [(other, move) for other in people for move in _standing(table, other)]
    has_passed = any(move == PASS.words for _, move in theirs)
    return has_passed and not any(_is_order(table, *move) for move in theirs)


def hold_back(context: CommandContext, seat: Seat) -> None:
    """An overruled computer passes instead, so that he does not count as absent."""
    if not _standing(context.table, seat):
        flow.play(context, seat, PASS.words)


def follow(context: CommandContext, mover: Seat, words: Words) -> None:
    """Brings the computers' standing moves into line with a person's move."""
    table = context.table
    if not (table.chairs[mover].person and table.is_running and table.is_night):
        return
    for seat in _partners(table, mover):
        standing = _standing(table, seat) if table.chairs[seat].computer else ()
        kept = [move for move in standing if not is_overruled(table, seat, move)]
        if len(kept) < len(standing):
            for move in (PASS.words, *kept):
                flow.play(context, seat, move)
        elif PASS.words in standing and _is_order(table, mover, words) and not _has_order(table):
            if entered_moves.is_entered(table, seat, PASS.words):
                continue
            # A leader's pass would outweigh the order that the person has now given after all.
            with suppress(Refused):
                flow.play(context, seat, words)


def _partners(table: Table, seat: Seat) -> list[Seat]:
    link = engine.link(table.game, seat)
    return [s for s in (link.members if link else ()) if s != seat and table.is_alive(s)]


def _standing(table: Table, seat: Seat) -> tuple[Words, ...]:
    return tuple(move.words for move in table.game.moves if move.seat == seat)


def _is_order(table: Table, seat: Seat, words: Words) -> bool:
    return MODES[table.setup.mode].power_for(table.game.players[seat].role, words).order


def _has_order(table: Table) -> bool:
    return bool(MODES[table.setup.mode].counting_orders(table.game, table.game.moves))
