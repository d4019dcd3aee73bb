"""Leaving a game, and handing a seat to a replacement (G16, G17)."""

import engine
from bot.table import flow, lobby, prompts, referees, roster, succession
from bot.table.context import CommandContext
from bot.table.notices import Happened, ShowOffer
from bot.table.phrases import Name, Phrase, Refusal, who
from bot.table.state import Person, Stage, Table
from bot.table.timetable import COMPUTERS_TIMERS, Timer, turn_of
from engine import LEAVE, Seat


def quit_game(context: CommandContext, person: int | None) -> None:
    table = context.table
    if table.stage == Stage.LOBBY:
        lobby.leave(context, person)
        return
    if table.is_referee(person):
        referees.step_down(context, person)
        if not table.is_host(person):
            return
    seat = table.seat_of(person)
    plays = seat is not None and (table.is_alive(seat) or table.setup.masked)
    if table.is_running and table.is_host(person) and not plays:
        succession.pass_on(context)
        return
    seat = context.living_seat_of(person)
    if table.stage == Stage.HELD:
        # Leaving drops every move that names him, and those are closed.
        if person and person not in table.refereeing.quitting:
            table.refereeing.quitting.append(person)
        context.tell(table.chairs[seat].person, Phrase("seat.quits_after_report"))
        return
    if table.setup.is_live:
        remove(context, seat)
        return
    # A week-long game is worth waiting a day for somebody else.
    context.tell(table.chairs[seat].person, Phrase("seat.you_quit"))
    roster.vacate(table.chairs[seat])
    prompts.withdraw_offer(context, seat)
    offer(context, seat)


def may_go_quietly(table: Table, person: int | None) -> bool:
    """Whether he is dead in a forum game, which could keep writing to him for a week."""
    seat = table.seat_of(person)
    is_dead = table.is_running and seat is not None and not table.is_alive(seat)
    return is_dead and not table.setup.is_live


def go_quietly(context: CommandContext, person: int) -> Phrase:
    """Stops the game's messages to a dead player who leaves.

    Under masks nothing public may change, so there he even stays the host.
    """
    table = context.table
    chair = table.chairs[context.seat_of(person)]
    if table.is_host(person) and not table.setup.masked:
        succession.pass_on(context)
    chair.has_gone, chair.in_hall = True, False
    return Phrase("seat.dead_left")


def leave_group(context: CommandContext, person: int) -> None:
    table = context.table
    seat = table.seat_of(person)
    # A mask that left along with a person would give him away, and he plays in private anyway.
    plays_openly = seat is not None and table.is_alive(seat) and not table.setup.masked
    waits = table.stage == Stage.LOBBY and (table.is_guest(person) or table.is_referee(person))
    if waits or (table.is_running and plays_openly):
        quit_game(context, person)
    lose_touch(context, person)


def lose_touch(context: CommandContext, person: int) -> None:
    """He has left the group or blocked the bot, and so can neither host nor referee."""
    succession.note_absent(context, person)
    if context.table.is_running and context.table.is_referee(person):
        referees.step_down(context, person)


def remove(context: CommandContext, seat: Seat) -> None:
    flow.play(context, seat, LEAVE.words)
    flow.end_stage_if_done(context)


def offer(context: CommandContext, seat: Seat) -> None:
    table = context.table
    phase = table.game.phase
    same_round = (
        phase.kind == "night" and engine.MODES[table.setup.mode].first_phase.kind == "night"
    )
    chair = table.chairs[seat]
    if chair.offered_until is None:
        chair.offered_until = phase.number + (not same_round)
        context.tell(chair.person, Phrase("seat.yours_is_offered"))
    context.show(ShowOffer(seat))


def looks_gone(table: Table, seat: Seat) -> bool:
    chair = table.chairs[seat]
    is_past_roll_call = (
        not table.setup.is_live
        and table.stage == Stage.BALLOT
        and Timer.ROLL_CALL not in table.timetable.due
    )
    is_away = not chair.seen_today and (is_past_roll_call or not chair.seen_yesterday)
    return not chair.person or is_away


def volunteer(context: CommandContext, person: Person, seat: Seat) -> None:
    table = context.table
    require_on_offer(context, seat)
    if (
        table.has_sat(person.id)
        or table.is_referee(person.id)
        or person.id in table.refereeing.former
    ):
        raise Refusal("had_a_part")
    if person.id in table.hosting.barred:
        raise Refusal("barred")
    _hand_over(context, seat, person, person.name)
    if table.setup.masked:
        # He does not take a host's empty place either: a new host's name soon shows.
        context.tell(person, Phrase("masks.replacement"))
    else:
        succession.note_present(context, person)


def give_to_computer(context: CommandContext, seat: Seat) -> None:
    labels = roster.computer_labels(context.table) or [roster.COMPUTER_MARK]
    _hand_over(context, seat, None, labels[0])
    flow.wake_computers(context, (seat,))


def require_on_offer(context: CommandContext, seat: Seat) -> None:
    context.require_running()
    chairs = context.table.chairs
    if seat not in range(len(chairs)) or chairs[seat].offered_until is None:
        raise Refusal("offer_closed")


def _hand_over(context: CommandContext, seat: Seat, person: Person | None, name: str) -> None:
    table = context.table
    chair = table.chairs[seat]
    old_label = chair.label
    context.tell(chair.person, Phrase("seat.you_were_replaced"))
    prompts.withdraw_offer(context, seat)
    roster.vacate(chair)
    roster.relabel(table, seat, name)
    chair.person, chair.computer = person, person is None
    chair.warnings, chair.seen_yesterday, chair.lines_sent_at = 0, True, []
    table.stirred = True
    table.excused.append(seat)
    table.finished = [other for other in table.finished if other != seat]
    for timer in COMPUTERS_TIMERS:
        table.timetable.due.pop(turn_of(seat, timer), None)
    events = engine.hand_over(table.game, seat)
    context.events += events
    context.announce(Phrase("seat.handed_over", old=Name(old_label), new=who(seat)))
    context.show(Happened(events))
    prompts.redraw(context, leaving_out=seat)
