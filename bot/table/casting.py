"""A referee's choice of who gets which role and the Bonus. Whoever knows of it gets no seat."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import engine
from bot.table.context import CommandContext
from bot.table.notices import ShowLobby
from bot.table.own_setup import Casting
from bot.table.phrases import Phrase, Refusal
from bot.table.state import Table
from engine import MODES, DealPlan, Refused


def guests(table: Table) -> list[int]:
    """The lobby's people and computers, as `Casting` numbers them."""
    return [*(guest.id for guest in table.guests), *range(-1, -table.computer_guests - 1, -1)]


def in_force(table: Table) -> Casting:
    """The choices that concern those who are in the lobby now. Without a referee there are none."""
    chosen, present = table.refereeing.casting, guests(table)
    if not table.referees:
        return Casting()
    roles = {guest: role for guest, role in chosen.roles.items() if guest in present}
    if not has_bonus(table):
        return Casting(roles)
    holder = chosen.bonus_guest if chosen.bonus_guest in present else None
    return Casting(roles, holder, chosen.bonus_round)


def is_hand_picked(table: Table) -> bool:
    return in_force(table) != Casting()


def has_bonus(table: Table) -> bool:
    options = MODES[table.setup.mode].options
    return any(option.name == "bonus" and option.of(table.setup.options) for option in options)


def table_size(table: Table) -> int:
    """The number of players for which the lobby shows its line-up."""
    return max(table.head_count, MODES[table.setup.mode].min_players)


def line_up(table: Table) -> tuple[str, ...]:
    """Raises `Refused` if there is none for so many."""
    return engine.line_up(table.setup.mode, table_size(table), table.setup.options, table.own.plan)


def free_roles(table: Table, guest: int) -> list[str]:
    """The roles of the line-up that the others have left for him."""
    taken = Counter(role for other, role in in_force(table).roles.items() if other != guest)
    return list(Counter(line_up(table)) - taken)


def look(context: CommandContext, referee: int | None) -> None:
    context.require_lobby()
    person = context.require_referee(referee).id
    knowing = context.table.refereeing.former
    if context.table.refereeing.casting != Casting() and person not in knowing:
        knowing.append(person)


def give_role(context: CommandContext, referee: int | None, guest: int, role: str | None) -> None:
    """None leaves his role to chance."""
    chosen = _editable(context, referee, guest)
    if role and role not in free_roles(context.table, guest):
        raise Refusal("role_is_cast")
    roles = {other: given for other, given in chosen.roles.items() if other != guest}
    _keep(context, referee, replace(chosen, roles={**roles, guest: role} if role else roles))


def give_bonus(context: CommandContext, referee: int | None, guest: int | None) -> None:
    _keep(context, referee, replace(_editable(context, referee, guest), bonus_guest=guest))


def time_bonus(context: CommandContext, referee: int | None, number: int | None) -> None:
    chosen = _editable(context, referee)
    if number is not None and not 1 <= number <= table_size(context.table):
        raise Refusal("stale")
    _keep(context, referee, replace(chosen, bonus_round=number))


def clear(context: CommandContext, referee: int | None) -> None:
    _editable(context, referee)
    _keep(context, referee, Casting())


def fitting(table: Table) -> Casting:
    """Those of the choices that the line-up for so many players allows."""
    chosen, left = in_force(table), Counter(line_up(table))
    roles = {}
    for guest, role in chosen.roles.items():
        if left[role] > 0:
            left[role] -= 1
            roles[guest] = role
    chosen = replace(chosen, roles=roles)
    try:
        plan = _plan(table, chosen, guests(table))
        engine.deal(table.setup.mode, table_size(table), table.setup.options, table.seed, plan)
    except Refused:
        return Casting(roles)
    return chosen


def is_unfit(table: Table) -> bool:
    return is_hand_picked(table) and fitting(table) != in_force(table)


def take(context: CommandContext) -> Casting:
    """The choices to deal by. The lobby's deadline does not wait for those that do not fit."""
    table = context.table
    if is_unfit(table):
        context.tell_referees(Phrase("casting.dropped"))
    chosen = fitting(table) if is_hand_picked(table) else Casting()
    table.refereeing.casting = Casting()
    return chosen


def plan(table: Table, chosen: Casting) -> DealPlan | None:
    """For a table whose guests have just been seated."""
    if chosen == Casting():
        return table.own.plan
    computers = iter(range(-1, -len(table.chairs) - 1, -1))
    return _plan(
        table, chosen, [c.person.id if c.person else next(computers) for c in table.chairs]
    )


def _plan(table: Table, chosen: Casting, by_seat: Sequence[int]) -> DealPlan:
    return replace(
        table.own.plan or DealPlan(),
        seats={by_seat.index(guest): role for guest, role in chosen.roles.items()},
        bonus_seat=None if chosen.bonus_guest is None else by_seat.index(chosen.bonus_guest),
        bonus_round=chosen.bonus_round,
    )


def _editable(context: CommandContext, referee: int | None, guest: int | None = None) -> Casting:
    context.require_lobby()
    context.require_referee(referee)
    if guest is not None and guest not in guests(context.table):
        raise Refusal("stale")
    return in_force(context.table)


def _keep(context: CommandContext, referee: int | None, chosen: Casting) -> None:
    context.table.refereeing.casting = chosen
    look(context, referee)
    context.show(ShowLobby())
