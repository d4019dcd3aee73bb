"""What stands before the players and waits for their answer."""

from bot.table import open_moves
from bot.table.context import CommandContext
from bot.table.notices import ShowBallot, ShowLobby, ShowMenu, ShowMotion, ShowOffer, ShowOwnBallot
from bot.table.state import Stage
from engine import Seat


def prompt(context: CommandContext, seat: Seat) -> None:
    """Puts before a player all that he may answer now."""
    table = context.table
    if table.is_running and table.is_alive(seat):
        context.show(
            *(ShowMenu(seat, phase, "prompt") for phase in open_moves.open_phases(table)[::-1])
        )
        if table.has_ballot and table.setup.masked:
            context.show(ShowOwnBallot(seat, opening=True))


def redraw(context: CommandContext, leaving_out: Seat | None = None) -> None:
    """Redraws every open panel, after the living or the deadline have changed."""
    table = context.table
    if table.stage == Stage.LOBBY:
        context.show(ShowLobby())
        return
    if table.has_ballot:
        context.show(ShowBallot())
    table.composing = []
    for seat, _ in table.living_sitters():
        if seat == leaving_out:
            continue
        context.show(*(ShowMenu(seat, phase, "news") for phase in open_moves.open_phases(table)))
        if table.has_ballot and table.setup.masked:
            context.show(ShowOwnBallot(seat))


def withdraw_offer(context: CommandContext, seat: Seat) -> None:
    if context.table.chairs[seat].offered_until is not None:
        context.table.chairs[seat].offered_until = None
        context.show(ShowOffer(seat))


def lapse_motion(context: CommandContext) -> None:
    if context.table.motion:
        context.show(ShowMotion(context.table.motion, "lapsed"))
        context.table.motion = None
