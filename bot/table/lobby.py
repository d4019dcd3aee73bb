"""From `/newgame` to the deal."""

from dataclasses import replace

import engine
from bot.table import flow, order, paces, roster
from bot.table.notices import Action, ShowLobby
from bot.table.phrases import Name, Phrase, Refusal
from bot.table.setup import Setup
from bot.table.state import Person, Stage, Table
from bot.table.step import Actor, Step
from engine import MODES, Refused


def open_doors(step: Step) -> None:
    step.table.timetable = paces.lobby(step.table.setup, step.now)
    bring_back(step)


def bring_back(step: Step) -> None:
    step.show(ShowLobby(to_foot=True))


def require_doors_open(step: Step, person: int | None) -> None:
    if step.table.is_running and step.table.seat_of(person) is None:
        raise Refusal("too_late_to_join")
    step.require_lobby()


def join(step: Step, person: Person) -> Phrase:
    table = step.table
    require_doors_open(step, person.id)
    if not table.is_guest(person.id):
        if _free_seats(table) < 1 and not table.computer_guests:
            raise Refusal("table_full", count=table.head_count)
        table.guests.append(person)
        # At a full table a person takes a computer's place.
        table.computer_guests += min(_free_seats(table), 0)
        if table.is_referee(person.id):
            table.referee = None
        step.show(ShowLobby())
    return Phrase("lobby.joined", group=Name(table.place.title))


def leave(step: Step, person: int | None) -> None:
    table = step.table
    step.require_lobby()
    if table.is_referee(person):
        table.referee = None
    elif table.is_guest(person):
        table.guests = [guest for guest in table.guests if guest.id != person]
    else:
        raise Refusal("not_playing")
    step.show(ShowLobby())


def add_computers(step: Step, actor: Actor, count: int) -> Phrase:
    """A negative count sends some away."""
    table = step.table
    step.require_lobby()
    step.require_host(actor)
    if count > 0 and _free_seats(table) < 1:
        raise Refusal("table_full", count=table.head_count)
    table.computer_guests = max(table.computer_guests + min(count, _free_seats(table)), 0)
    step.show(ShowLobby())
    return Phrase("lobby.computers_now", count=table.computer_guests)


def referee(step: Step, person: Person) -> Phrase:
    """The host takes the referee's chair, or gives it up."""
    table = step.table
    step.require_lobby()
    if not table.is_host(person.id):
        raise Refusal("referee_is_host")
    if table.is_guest(person.id):
        raise Refusal("referee_has_seat")
    table.referee = None if table.referee else person
    step.show(ShowLobby())
    return Phrase("lobby.referee_on" if table.referee else "lobby.referee_off")


def change_setup(step: Step, setup: Setup) -> None:
    """A group's settings reach its lobby, but not a game that has started."""
    table = step.table
    if table.stage == Stage.LOBBY and setup != table.setup:
        old_length = paces.lobby(table.setup, 0).deadline
        table.setup = setup
        if paces.lobby(setup, 0).deadline != old_length:
            table.timetable.due = paces.lobby(setup, step.now).due
        step.show(ShowLobby())


def start(step: Step, actor: Actor) -> None:
    step.require_lobby()
    step.require_host(actor)
    if step.table.timetable.pause:
        raise Refusal("paused")
    if obstacle := obstacle_to_start(step.table):
        raise Refusal("cannot_start", reason=obstacle)
    _deal(step)


def close(step: Step) -> None:
    """The deadline: the game starts, or the lobby says why not."""
    if obstacle := obstacle_to_start(step.table):
        again = Action(Phrase("button.try_again"), "again")
        step.announce(Phrase("lobby.cancelled", reason=obstacle), again)
        flow.finish(step, "cancelled")
    else:
        _deal(step)


def obstacle_to_start(table: Table) -> Phrase | None:
    missing = MODES[table.setup.mode].min_players - table.head_count
    if missing > 0:
        return Phrase("lobby.too_few", count=missing)
    if not table.guests:
        return Phrase("lobby.no_people")
    try:
        engine.line_up(table.setup.mode, table.head_count, table.setup.options)
    except Refused as refused:
        return Phrase("lobby.bad_line_up", reason=refused)
    return None


def _free_seats(table: Table) -> int:
    return MODES[table.setup.mode].max_players - table.head_count


def _deal(step: Step) -> None:
    table = step.table
    options = replace(
        table.setup.options,
        must_speak=table.setup.options.must_speak and order.hears_talk(table),
        referee=table.referee is not None,
    )
    roster.seat_guests(table)
    table.dealt, events = engine.deal(table.setup.mode, len(table.chairs), options, table.seed)
    step.show(ShowLobby())
    flow.begin(step, events)
