"""From `/newgame` to the deal."""

from dataclasses import replace

import engine
from bot.table import casting, flow, gathering, moderation, paces, referees, roster, succession
from bot.table.context import Actor, CommandContext
from bot.table.notices import ActionButton, ShowLobby
from bot.table.own_setup import OwnSetup
from bot.table.phrases import Name, Phrase, Refusal
from bot.table.setup import Setup
from bot.table.state import Person, Stage, Table
from engine import MODES, Refused


def open_lobby(context: CommandContext) -> None:
    context.table.timetable = paces.lobby(context.table.setup, context.now)
    gathering.plan_last_call(context)
    bring_back(context)


def bring_back(context: CommandContext) -> None:
    context.show(ShowLobby(to_foot=True))
    gathering.note_shown(context)


def require_joinable(context: CommandContext, person: int | None) -> None:
    if context.table.is_running and context.table.seat_of(person) is None:
        raise Refusal("too_late_to_join")
    context.require_lobby()
    if person in context.table.hosting.barred:
        raise Refusal("barred")
    if person in context.table.refereeing.former:
        raise Refusal("knows_casting")


def join(context: CommandContext, person: Person) -> Phrase:
    table = context.table
    require_joinable(context, person.id)
    if not table.is_guest(person.id):
        if _free_seats(table) < 1 and not table.computer_guests:
            raise Refusal("table_full", count=table.head_count)
        table.guests.append(person)
        # At a full table a person takes a computer's place.
        table.computer_guests += min(_free_seats(table), 0)
        if table.is_referee(person.id):
            referees.step_down(context, person.id)
        succession.note_present(context, person)
        context.show(ShowLobby())
    return Phrase("lobby.joined", group=Name(table.place.title))


def rename(context: CommandContext, person: int, name: str, username: str | None) -> None:
    """Takes on a person's new name and username.

    Only until the deal: after it, a seat keeps the name that the others know it by.
    """
    for known in context.table.people():
        if known.id == person:
            known.name, known.username = name, username
    context.show(ShowLobby())


def leave(context: CommandContext, person: int | None) -> None:
    table = context.table
    context.require_lobby()
    if table.is_referee(person):
        referees.step_down(context, person)
    elif table.is_guest(person):
        table.guests = [guest for guest in table.guests if guest.id != person]
    elif not table.is_host(person):
        raise Refusal("not_playing")
    if table.is_host(person):
        succession.pass_on(context)
    context.show(ShowLobby())


def kick(context: CommandContext, actor: Actor, person: Person) -> None:
    table = context.table
    context.require_host(actor)
    context.announce(Phrase("host.kicked", player=Name(person.name)))
    context.tell(person, Phrase("host.you_are_kicked_from", group=Name(table.place.title)))
    leave(context, person.id)
    table.hosting.barred.append(person.id)


def add_computers(context: CommandContext, actor: Actor, count: int) -> Phrase:
    """A negative count sends some away."""
    table = context.table
    context.require_lobby()
    context.require_host(actor)
    if count > 0 and _free_seats(table) < 1:
        raise Refusal("table_full", count=table.head_count)
    if not count or not -table.computer_guests <= count <= _free_seats(table):
        raise Refusal(
            "computers_out_of_range", free=_free_seats(table), seated=table.computer_guests
        )
    table.computer_guests += count
    context.show(ShowLobby())
    return Phrase("lobby.computers_now", count=table.computer_guests)


def change_setup(context: CommandContext, setup: Setup) -> None:
    """A group's settings reach its lobby, but not a game that has started."""
    table = context.table
    if table.stage == Stage.LOBBY and setup != table.setup:
        old_length = paces.lobby(table.setup, 0).deadline
        table.setup = setup
        if paces.lobby(setup, 0).deadline != old_length:
            table.timetable.due = paces.lobby(setup, context.now).due
            gathering.plan_last_call(context)
        context.show(ShowLobby())


def change_own_setup(context: CommandContext, own: OwnSetup, setup: Setup) -> None:
    context.require_lobby()
    context.table.own = own
    change_setup(context, setup)
    context.show(ShowLobby())


def start(context: CommandContext, actor: Actor) -> None:
    context.require_lobby()
    context.require_host(actor)
    if context.table.timetable.pause:
        raise Refusal("paused")
    if obstacle := obstacle_to_start(context.table):
        raise Refusal("cannot_start", reason=obstacle)
    if casting.is_unfit(context.table):
        raise Refusal("cannot_start", reason=Phrase("casting.unfit"))
    _deal(context)


def close(context: CommandContext) -> None:
    """The deadline: the game starts, or the lobby says why not."""
    if obstacle := obstacle_to_start(context.table):
        again = ActionButton(Phrase("button.try_again"), "again")
        context.announce(Phrase("lobby.cancelled", reason=obstacle), again)
        flow.finish(context, "cancelled")
    else:
        _deal(context)


def obstacle_to_start(table: Table) -> Phrase | None:
    missing = MODES[table.setup.mode].min_players - table.head_count
    if missing > 0:
        return Phrase("lobby.too_few", count=missing)
    if not table.guests:
        return Phrase("lobby.no_people")
    try:
        engine.line_up(table.setup.mode, table.head_count, table.setup.options, table.own.plan)
    except Refused as refused:
        return Phrase("lobby.bad_line_up", reason=refused)
    return None


def _free_seats(table: Table) -> int:
    return MODES[table.setup.mode].max_players - table.head_count


def _deal(context: CommandContext) -> None:
    table = context.table
    options = replace(
        table.setup.options,
        must_speak=table.setup.options.must_speak and moderation.hears_talk(table),
        referee=table.referee is not None,
    )
    table.hosting.people_dealt = len(table.guests)
    chosen = casting.take(context)
    roster.seat_guests(table)
    plan = filter(None, [casting.plan(table, chosen)])
    table.dealt, events = engine.deal(
        table.setup.mode, len(table.chairs), options, table.seed, *plan
    )
    context.show(ShowLobby())
    flow.begin(context, events)
