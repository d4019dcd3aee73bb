"""What each timer does when it is due."""

from collections.abc import Callable

from bot.table import computers, flow, lobby, offers, pauses, reminders
from bot.table import timetable as timer
from bot.table.notices import ShowBallot, ShowLobby, ShowMenu
from bot.table.state import Stage, Table
from bot.table.step import Step


def _end(step: Step) -> None:
    if step.table.stage == Stage.LOBBY:
        lobby.close(step)
    else:
        flow.end_stage(step)


def _close_picks(step: Step) -> None:
    """A pick is taken for as long as its timer is pending, so only the menus are left to close."""
    table = step.table
    for seat, _ in table.living_sitters():
        if offers.closed_picks(table, table.game, seat):
            step.show(ShowMenu(seat, table.game.phase, "deadline"))


def _look(step: Step) -> None:
    show = ShowLobby if step.table.stage == Stage.LOBBY else ShowBallot
    step.show(show(doubted=True))


_ACTIONS: dict[str, Callable[[Step], None]] = {
    timer.END: _end,
    timer.PICKS: _close_picks,
    timer.FIRST_PICKS: _close_picks,
    timer.MINIMUM_TALK: flow.end_stage_if_done,
    timer.REMIND: reminders.remind,
    timer.REMIND_PICKS: reminders.remind_pickers,
    timer.REMIND_SPEAK: reminders.remind_mute,
    timer.ROLL_CALL: reminders.call_roll,
    timer.LOOK: _look,
    timer.RELEASE: pauses.start_clock,
    timer.EXPIRE: lambda step: flow.finish(step, "abandoned"),
}


def due(table: Table, now: float) -> str | None:
    upcoming = table.timetable.next()
    return upcoming[0] if upcoming and upcoming[1] <= now else None


def needs_history(name: str) -> bool:
    return name.startswith(timer.COMPUTER)


def fire(step: Step, name: str) -> None:
    # The deadline stays until the next stage brings its own, since messages quote it.
    if name != timer.END:
        step.table.timetable.due.pop(name, None)
    kind, _, seat = name.partition(" ")
    if kind == timer.COMPUTER:
        computers.act(step, int(seat))
    else:
        _ACTIONS[kind](step)
