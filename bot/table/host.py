"""The host's powers. One who has a seat needs a majority for those that could win him the game."""

import engine
from bot.table import flow, open_moves, pauses, prompts, seating
from bot.table.notices import ShowMotion
from bot.table.phrases import At, Phrase, Refusal, who
from bot.table.setup import DAY, HOUR, MINUTE
from bot.table.state import Measure, Motion, Stage
from bot.table.step import Actor, Step
from bot.table.timetable import Timer
from engine import SPEAK, Seat

# By pace: how much one /extend adds to a lobby and to a phase, and how far off a deadline may be.
LOBBY_EXTENSION = {"live": MINUTE, "forum": DAY}
PHASE_EXTENSION = {"live": MINUTE, "forum": HOUR}
FURTHEST_DEADLINE = {"live": HOUR, "forum": 30 * DAY}


def stop(step: Step, actor: Actor) -> None:
    step.require_open()
    step.require_host(actor)
    flow.finish(step, "stopped")


def extend(step: Step, actor: Actor) -> None:
    table = step.table
    step.require_open()
    step.require_host(actor)
    if table.timetable.pause:
        raise Refusal("paused")
    pace, due = table.setup.pace, table.timetable.due
    extra = (LOBBY_EXTENSION if table.stage == Stage.LOBBY else PHASE_EXTENSION)[pace]
    if due[Timer.END] + extra > step.now + FURTHEST_DEADLINE[pace]:
        raise Refusal("long_enough")
    for name in due.keys() & {Timer.END, Timer.REMIND}:
        due[name] += extra
    step.announce(Phrase("host.extended", deadline=At(due[Timer.END])))
    prompts.redraw(step)


def pause(step: Step, actor: Actor) -> None:
    step.require_ticking()
    step.require_host(actor)
    pauses.pause(step, "host")


def resume(step: Step, actor: Actor) -> None:
    step.require_open()
    step.require_host(actor)
    if not step.table.timetable.pause:
        raise Refusal("not_paused")
    pauses.resume(step)


def warn(step: Step, actor: Actor, seat: Seat) -> None:
    step.require_host(actor)
    step.require_living(seat)
    chair = step.table.chairs[seat]
    chair.warnings += 1
    step.announce(Phrase("host.warned", player=who(seat), number=chair.warnings))
    step.tell(chair.person, Phrase("host.you_are_warned"))


def take_measure(step: Step, actor: Actor, measure: Measure, seat: Seat | None = None) -> None:
    table = step.table
    step.require_host(actor)
    if measure == "next":
        step.require_ticking()
    if seat is not None:
        step.require_living(seat)
    # An anonymous admin may be anybody, a player too.
    is_neutral = actor.id is not None and not table.has_sat(actor.id)
    is_harmless = measure == "replace" and seat is not None and seating.looks_gone(table, seat)
    if is_neutral or is_harmless:
        _carry_out(step, measure, seat)
        return
    if not table.motion or (table.motion.measure, table.motion.seat) != (measure, seat):
        prompts.lapse_motion(step)
        table.motions_made += 1
        table.motion = Motion(table.motions_made, measure, seat)
    own_seat = table.seat_of(actor.id)
    # Under masks, a backer counted or not would show whether the host is alive.
    counts = own_seat is not None and table.is_alive(own_seat) and not table.setup.masked
    _count(step, table.motion, own_seat if counts else None)


def back_motion(step: Step, person: int | None, number: int) -> Phrase:
    seat = step.living_seat_of(person)
    motion = step.table.motion
    if not motion or motion.number != number:
        raise Refusal("stale")
    if motion.measure == "next":
        step.require_ticking()
    _count(step, motion, seat)
    return Phrase("toast.backed")


def _count(step: Step, motion: Motion, backer: Seat | None) -> None:
    if backer is not None and backer not in motion.backers:
        motion.backers.append(backer)
    # Computers have no opinion on the conduct of the game.
    people = len(step.table.living_sitters())
    if people and 2 * len(motion.backers) <= people:
        step.show(ShowMotion(motion))
        return
    step.table.motion = None
    step.show(ShowMotion(motion, "carried"))
    _carry_out(step, motion.measure, motion.seat)


def _carry_out(step: Step, measure: Measure, seat: Seat | None) -> None:
    if seat is None:
        _cut_short(step)
    elif measure == "replace":
        seating.offer(step, seat)
    else:
        step.announce(Phrase("host.kicked", player=who(seat)))
        seating.remove(step, seat)


def _cut_short(step: Step) -> None:
    """Nobody is punished for what he still had time to do."""
    table, game = step.table, step.table.game
    table.stirred = True
    if table.stage == Stage.TALK:
        table.excused += [
            seat for seat in game.living if open_moves.verbs_of_kind(game, seat, "pick")
        ]
    else:
        table.excused += [seat for seat in game.living if engine.owes_move(game, seat)]
        for seat in engine.must_yet_speak(game):
            flow.play(step, seat, SPEAK.words)
    step.announce(Phrase("host.moves_on"))
    flow.end_stage(step)
