"""G23: by the referee's leave, a player may turn his weapon on himself for one night."""

from collections.abc import Callable, Mapping

from engine.rulings import Ruling, for_this_phase
from engine.specs import NOT_YOURSELF, Ban
from engine.state import Game, Seat

Spared = Callable[[Game, Seat, tuple[Seat, ...]], Mapping[Seat, Ban]]

_ALLOWED = "may attack himself"
_ALONE = Ban("too_many_words", "G23")

RULING = Ruling(verb="self", rule="G23", apply=for_this_phase(_ALLOWED), by="night")


def or_himself(spared: Spared | None = None) -> Spared:
    """For `Power.spared`, with `on_self`: he may name himself only by that leave, and alone."""

    def bans(game: Game, seat: Seat, named: tuple[Seat, ...]) -> Mapping[Seat, Ban]:
        if seat in named:
            return dict.fromkeys(game.living, _ALONE)
        found = dict(spared(game, seat, named)) if spared else {}
        if named or not (game.statuses and game.has(seat, _ALLOWED)):
            found[seat] = NOT_YOURSELF
        else:
            found.pop(seat, None)
        return found

    return bans
