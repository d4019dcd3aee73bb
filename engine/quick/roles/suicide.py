"""The Suicide, who wins by being hanged (Q20)."""

from engine.roles import Role
from engine.state import Game, Seat


def _was_hanged(game: Game, seat: Seat) -> bool:
    departure = game.players[seat].departure
    return departure is not None and departure.cause == "executed"


SUICIDE = Role(id="suicide", side="suicide", own_win=_was_hanged)
