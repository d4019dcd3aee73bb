"""What each timer does when it is due."""

from collections.abc import Callable

from bot.table import computers, flow, gathering, lobby, open_moves, pauses, reminders
from bot.table.context import CommandContext
from bot.table.notices import ShowBallot, ShowLobby, ShowMenu
from bot.table.state import Stage, Table
from bot.table.timetable import Timer


def _end(context: CommandContext) -> None:
    if context.table.stage == Stage.LOBBY:
        lobby.close(context)
    else:
        flow.end_stage(context)


def _close_picks(context: CommandContext) -> None:
    """Redraws the menus whose picks have closed.

    A pick is taken for as long as its timer is pending, so only the menus are left to close.
    """
    table = context.table
    for seat, _ in table.living_sitters():
        if open_moves.closed_picks(table, table.game, seat):
            context.show(ShowMenu(seat, table.game.phase, "deadline"))


def _look(context: CommandContext) -> None:
    show = ShowLobby if context.table.stage == Stage.LOBBY else ShowBallot
    context.show(show(doubted=True))


_ACTIONS: dict[str, Callable[[CommandContext], None]] = {
    Timer.END: _end,
    Timer.PICKS: _close_picks,
    Timer.FIRST_PICKS: _close_picks,
    Timer.MINIMUM_TALK: flow.end_stage_if_done,
    Timer.MINIMUM_NIGHT: flow.end_stage_if_done,
    Timer.CLOSE: flow.close_if_still_done,
    Timer.REMIND: reminders.remind,
    Timer.REMIND_PICKS: reminders.remind_pickers,
    Timer.REMIND_SPEAK: reminders.remind_mute,
    Timer.ROLL_CALL: reminders.call_roll,
    Timer.LOOK: _look,
    Timer.LOBBY_REST: gathering.return_if_buried,
    Timer.LAST_CALL: gathering.last_call,
    Timer.RELEASE: pauses.start_clock,
    Timer.EXPIRE: pauses.expire,
    Timer.REPEAT_MUTED: pauses.announce_mute,
}


def due(table: Table, now: float) -> str | None:
    upcoming = table.timetable.next()
    return upcoming[0] if upcoming and upcoming[1] <= now else None


def only_computers_due(table: Table, now: float) -> bool:
    """Whether computers' turns are due, and no other timer is."""
    late = (name for name, at in table.timetable.due.items() if at <= now)
    return needs_history(due(table, now) or "") and all(map(needs_history, late))


def needs_history(name: str) -> bool:
    return name.startswith(Timer.COMPUTER)


def fire(context: CommandContext, name: str) -> None:
    # The deadline stays until the next stage brings its own, since messages quote it.
    if name != Timer.END:
        context.table.timetable.due.pop(name, None)
    kind, _, seat = name.partition(" ")
    if kind == Timer.COMPUTER_TALK:
        computers.talk(context, int(seat))
    elif kind in (Timer.COMPUTER, Timer.COMPUTER_VOTE):
        computers.act(context, int(seat))
    else:
        _ACTIONS[kind](context)
