"""What stands before the players and waits for their answer."""

from bot.table import open_moves
from bot.table.notices import ShowBallot, ShowLobby, ShowMenu, ShowMotion, ShowOffer, ShowOwnBallot
from bot.table.state import Stage
from bot.table.step import Step
from engine import Seat


def prompt(step: Step, seat: Seat) -> None:
    """Puts before a player all that he may answer now."""
    table = step.table
    if table.is_running and table.is_alive(seat):
        step.show(
            *(ShowMenu(seat, phase, "prompt") for phase in open_moves.open_phases(table)[::-1])
        )
        if table.stage == Stage.BALLOT and table.setup.masked:
            step.show(ShowOwnBallot(seat, opening=True))


def redraw(step: Step, leaving_out: Seat | None = None) -> None:
    """The living or the deadline have changed, and every open panel shows them."""
    table = step.table
    if table.stage == Stage.LOBBY:
        step.show(ShowLobby())
        return
    if table.stage == Stage.BALLOT:
        step.show(ShowBallot())
    table.composing = []
    for seat, _ in table.living_sitters():
        if seat == leaving_out:
            continue
        step.show(*(ShowMenu(seat, phase, "news") for phase in open_moves.open_phases(table)))
        if table.stage == Stage.BALLOT and table.setup.masked:
            step.show(ShowOwnBallot(seat))


def withdraw_offer(step: Step, seat: Seat) -> None:
    if step.table.chairs[seat].offered_until is not None:
        step.table.chairs[seat].offered_until = None
        step.show(ShowOffer(seat))


def lapse_motion(step: Step) -> None:
    if step.table.motion:
        step.show(ShowMotion(step.table.motion, "lapsed"))
        step.table.motion = None
