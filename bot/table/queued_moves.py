"""Night moves left during a forum day. They are sent at dusk, if they are still legal."""

from contextlib import suppress

import engine
from bot.table.context import CommandContext
from bot.table.phrases import MoveDescription, Phrase
from bot.table.state import Table
from engine import MODES, Event, Game, Phase, Refused, Seat, Words


def coming_phase(table: Table) -> Phase:
    starts_at_night = MODES[table.setup.mode].first_phase.kind == "night"
    return Phase("night", table.game.phase.number + starts_at_night)


def preview(table: Table) -> Game:
    """The coming night as it stands, with the moves that were left for it."""
    night = engine.coming_night(table.game)
    for seat, words in table.moves_in_advance:
        with suppress(Refused):
            engine.play(night, seat, words)
    return night


def leave(table: Table, night: Game, seat: Seat, words: Words) -> None:
    engine.play(night, seat, words)
    others = [move for move in table.moves_in_advance if move != (seat, words)]
    # Only what this move has replaced is dropped; an outdated move is reported at dusk.
    before = preview(table)
    table.moves_in_advance = [
        *(
            (mover, move)
            for mover, move in others
            if move in engine.seat_view(night, mover).moves
            or (mover != seat and move not in engine.seat_view(before, mover).moves)
        ),
        (seat, words),
    ]


def send_excuses(table: Table) -> list[Event]:
    """Makes the rulings that a referee gave in advance for the phase that has opened."""
    excuses, phase = table.refereeing.excuses, table.game.phase
    due = [seat for seat, when in excuses if when == phase and table.is_alive(seat)]
    table.refereeing.excuses = [(seat, when) for seat, when in excuses if when != phase]
    return [event for seat in due for event in engine.rule(table.game, (engine.EXCUSE, seat))]


def send(context: CommandContext) -> list[Event]:
    table = context.table
    events = []
    for seat, words in table.moves_in_advance:
        if not table.is_alive(seat):
            continue
        try:
            events += engine.play(table.game, seat, words)
        except Refused as refused:
            move = MoveDescription(engine.seat_view(table.game, seat).role, words)
            context.tell(
                table.chairs[seat].person, Phrase("advance.refused", move=move, reason=refused)
            )
    table.moves_in_advance = []
    return events
