"""Order in the group. Messages are deleted, so that no restriction can outlive a game."""

import engine
from bot.table import masks
from bot.table.context import CommandContext
from bot.table.notices import DeleteMessage
from bot.table.phrases import Phrase
from bot.table.state import Rights, Stage, Table


def hears_talk(table: Table) -> bool:
    return table.rights.sees or table.setup.masked


def wants_quiet(table: Table) -> bool:
    # A week-long game must not silence a group's only chat.
    has_own_room = table.setup.is_live or table.place.address.topic is not None
    return has_own_room and _is_quiet_asked_for(table)


def _is_quiet_asked_for(table: Table) -> bool:
    quiet = table.setup.quiet
    return quiet.dead or quiet.night or quiet.outsiders


def shortcomings(table: Table) -> list[Phrase]:
    """What the bot cannot do here, for want of a right or of a topic."""
    found = []
    if _is_quiet_asked_for(table) and not wants_quiet(table):
        found.append(Phrase("rights.no_own_topic"))
    if wants_quiet(table) and not (table.rights.deletes and table.rights.sees):
        found.append(Phrase("rights.cannot_delete"))
    if table.setup.options.must_speak and not hears_talk(table):
        found.append(Phrase("rights.cannot_see"))
    return found


def change_rights(context: CommandContext, rights: Rights) -> None:
    table = context.table
    said = {phrase.key for phrase in shortcomings(table)}
    table.rights = rights
    if not table.is_running:
        return
    if table.game.options.must_speak and not hears_talk(table):
        engine.waive_speaking(table.game)
    for phrase in shortcomings(table):
        if phrase.key not in said:
            context.announce(phrase)


def delete_if_forbidden(context: CommandContext, person: int | None, message: int | None) -> None:
    """Deletes the message if its writer should be quiet. None has written in a channel's name."""
    table = context.table
    if not (message and table.is_running and table.rights.deletes):
        return
    # Anybody could be behind a channel: somebody with no part in the game, or one who has.
    writers = [person] if person else [None, *(each.id for each in table.people())]
    if any(_is_kept_quiet(table, writer) for writer in writers):
        context.show(DeleteMessage(message))


def keep_order_in_hall(
    context: CommandContext, person: int | None, message: int | None, answers_dead: bool
) -> None:
    """C37 in the topic of the dead: they talk freely, and the living only in reply to them."""
    table = context.table
    if not (message and table.is_running and table.rights.deletes) or table.timetable.pause:
        return
    if table.is_referee(person):
        return
    if person is None:
        # Anybody could be behind a channel.
        is_forbidden = True
    elif table.setup.masked and masks.dealt_seat_of(table, person) is not None:
        # If only the dead could write here, doing so would lift their masks.
        is_forbidden = True
    elif table.setup.masked or not table.has_sat(person):
        is_forbidden = table.setup.quiet.outsiders and not table.is_host(person)
    else:
        may_answer = answers_dead and table.stage != Stage.HELD
        is_forbidden = not (masks.is_out(table, person) or may_answer)
    if is_forbidden:
        context.show(DeleteMessage(message))


def _is_kept_quiet(table: Table, person: int | None) -> bool:
    is_bound = _is_muted(table, person) or _awaits_report(table, person)
    return is_bound or (wants_quiet(table) and _must_be_quiet(table, person))


def _awaits_report(table: Table, person: int | None) -> bool:
    """Whether he is a player, and the report is being held.

    The players may not talk between the close of moves and the report, whatever the settings.
    """
    # Also in a pause, which a host with a seat can call alone.
    if table.stage != Stage.HELD or person is None:
        return False
    if table.setup.masked:
        return masks.dealt_seat_of(table, person) is not None
    return table.has_sat(person)


def _is_muted(table: Table, person: int | None) -> bool:
    """Q15 is a rule and no setting. Under masks he is muted in private, as deleting would tell."""
    is_open = not (table.setup.masked or table.timetable.pause)
    return is_open and table.seat_of(person) in engine.town_view(table.game).muted


def _must_be_quiet(table: Table, person: int | None) -> bool:
    quiet = table.setup.quiet
    # A pause is for sorting things out.
    if table.is_referee(person) or table.timetable.pause:
        return False
    at_night = quiet.night and table.is_night
    as_outsider = at_night or (quiet.outsiders and not table.is_host(person))
    if table.setup.masked:
        # All who were dealt in are treated alike, and a replacement like any outsider:
        # one person's messages going missing would say whose mask is whose.
        return masks.dealt_seat_of(table, person) is not None or as_outsider
    if person is None or not table.has_sat(person):
        return as_outsider
    seat = table.seat_of(person)
    is_dead = seat is None or not table.is_alive(seat)
    return at_night or (quiet.dead and is_dead)
