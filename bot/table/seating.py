"""Leaving a game, and handing a seat to a replacement (G16, G17)."""

import engine
from bot.table import flow, lobby, prompts, roster
from bot.table.notices import Happened, ShowOffer
from bot.table.phrases import Name, Phrase, Refusal, who
from bot.table.state import Person, Stage, Table
from bot.table.step import Actor, Step
from bot.table.timetable import Timer, turn_of
from engine import LEAVE, Seat


def quit_game(step: Step, person: int | None) -> None:
    table = step.table
    if table.stage == Stage.LOBBY:
        lobby.leave(step, person)
        return
    seat = step.living_seat_of(person)
    if table.setup.is_live:
        remove(step, seat)
        return
    # A week-long game is worth waiting a day for somebody else.
    step.tell(table.chairs[seat].person, Phrase("seat.you_quit"))
    roster.vacate(table.chairs[seat])
    prompts.withdraw_offer(step, seat)
    offer(step, seat)


def leave_group(step: Step, person: int) -> None:
    table = step.table
    seat = table.seat_of(person)
    # A mask that left along with a person would give him away, and he plays in private anyway.
    plays_openly = seat is not None and table.is_alive(seat) and not table.setup.masked
    waits = table.stage == Stage.LOBBY and (table.is_guest(person) or table.is_referee(person))
    if waits or (table.is_running and plays_openly):
        quit_game(step, person)


def remove(step: Step, seat: Seat) -> None:
    flow.play(step, seat, LEAVE.words)
    flow.end_stage_if_done(step)


def offer(step: Step, seat: Seat) -> None:
    table = step.table
    phase = table.game.phase
    same_round = (
        phase.kind == "night" and engine.MODES[table.setup.mode].first_phase.kind == "night"
    )
    chair = table.chairs[seat]
    if chair.offered_until is None:
        chair.offered_until = phase.number + (not same_round)
        step.tell(chair.person, Phrase("seat.yours_is_offered"))
    step.show(ShowOffer(seat))


def looks_gone(table: Table, seat: Seat) -> bool:
    chair = table.chairs[seat]
    is_past_roll_call = (
        not table.setup.is_live
        and table.stage == Stage.BALLOT
        and Timer.ROLL_CALL not in table.timetable.due
    )
    is_away = not chair.seen_today and (is_past_roll_call or not chair.seen_yesterday)
    return not chair.person or is_away


def volunteer(step: Step, person: Person, seat: Seat) -> None:
    table = step.table
    _require_on_offer(step, seat)
    if table.has_sat(person.id) or table.is_referee(person.id):
        raise Refusal("had_a_part")
    _hand_over(step, seat, person, person.name)


def give_to_computer(step: Step, actor: Actor, seat: Seat) -> None:
    _require_on_offer(step, seat)
    step.require_host(actor)
    labels = roster.computer_labels(step.table) or [roster.COMPUTER_MARK]
    _hand_over(step, seat, None, labels[0])
    flow.wake_computers(step, (seat,))


def _require_on_offer(step: Step, seat: Seat) -> None:
    step.require_running()
    chairs = step.table.chairs
    if seat not in range(len(chairs)) or chairs[seat].offered_until is None:
        raise Refusal("offer_closed")


def _hand_over(step: Step, seat: Seat, person: Person | None, name: str) -> None:
    table = step.table
    chair = table.chairs[seat]
    old_label = chair.label
    step.tell(chair.person, Phrase("seat.you_were_replaced"))
    prompts.withdraw_offer(step, seat)
    roster.vacate(chair)
    roster.relabel(table, seat, name)
    chair.person, chair.computer = person, person is None
    chair.warnings, chair.seen_yesterday, chair.lines_sent_at = 0, True, []
    table.stirred = True
    table.excused.append(seat)
    table.finished = [other for other in table.finished if other != seat]
    table.timetable.due.pop(turn_of(seat), None)
    events = engine.hand_over(table.game, seat)
    step.events += events
    step.announce(Phrase("seat.handed_over", old=Name(old_label), new=who(seat)))
    step.show(Happened(events))
    prompts.redraw(step, leaving_out=seat)
