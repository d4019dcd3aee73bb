"""What a referee may rule (G19 to G24), and the rulings that every mode has."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.day import VOTE
from engine.state import EXCUSED, FINED, SILENCED, Game, PhaseKind, Seat

EXCUSE = "excuse"
"""The verb of the ruling that a player owes nothing in this phase (G19)."""
REPLACE = "replace"
"""The verb of the ruling that a replacement takes a seat (G17)."""
SILENCE = "silence"
RULED = "ruled"
"""The kind of a ruling's event is this, an underscore and its verb: `ruled_fine`."""


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class Ruling:
    """One kind of ruling: its verb, a living player, and one of its `numbers` if it has any.

    Attributes:
        verb: unique in its mode; it also names the ruling's texts.
        rule: the number of the rule that gives it.
        apply: makes it, on a seat and with a number (1 if it takes none).
        by: the kind of phase that it fits; None for both.
        numbers: those that may follow the player, as text.
        until_ballot_closes: it is refused once the ballot has closed.
        unrates: a game in which it is made is unrated.
    """

    verb: str
    rule: str
    apply: Callable[[Game, Seat, int], None]
    by: PhaseKind | None = None
    numbers: tuple[str, ...] = ()
    until_ballot_closes: bool = False
    unrates: bool = False


def for_this_phase(status: str) -> Callable[[Game, Seat, int], None]:
    """For `Ruling.apply`: give the player that status until the phase ends."""
    return lambda game, seat, number: game.mark(seat, status, 0)


def _excuse(game: Game, seat: Seat, number: int) -> None:
    game.mark(seat, EXCUSED, 0)
    # It stands for his line by day, and by night for a move that his partner may rest on.
    if game.phase.kind == "day":
        game.players[seat].spoke = True
    else:
        game.players[seat].acted = True


def _silence(game: Game, seat: Seat, number: int) -> None:
    game.mark(seat, SILENCED, 0)
    game.moves = [move for move in game.moves if (move.seat, move.slot) != (seat, VOTE)]


def _fine(game: Game, seat: Seat, votes: int) -> None:
    for _ in range(votes):
        game.mark(seat, FINED, 0)


COMMON_RULINGS = (
    Ruling(verb=EXCUSE, rule="G19", apply=_excuse),
    Ruling(
        verb=SILENCE, rule="G20", apply=_silence, by="day", until_ballot_closes=True, unrates=True
    ),
    Ruling(
        verb="fine",
        rule="G21",
        apply=_fine,
        by="day",
        numbers=("1", "2", "3", "4", "5"),
        until_ballot_closes=True,
        unrates=True,
    ),
)
