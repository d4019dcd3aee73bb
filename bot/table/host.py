"""The host's powers. One who has a seat needs a majority for those that could win him the game."""

import engine
from bot.table import flow, open_moves, pauses, prompts, seating
from bot.table.context import Actor, CommandContext
from bot.table.notices import ShowMotion
from bot.table.phrases import At, Phrase, Refusal, who
from bot.table.setup import DAY, HOUR, MINUTE
from bot.table.state import Measure, Motion, Stage
from bot.table.timetable import Timer
from engine import SPEAK, Seat

# By pace: how much one /extend adds to a lobby and to a phase, and how far off a deadline may be.
LOBBY_EXTENSION = {"live": MINUTE, "forum": DAY}
PHASE_EXTENSION = {"live": MINUTE, "forum": HOUR}
FURTHEST_DEADLINE = {"live": HOUR, "forum": 30 * DAY}


def stop(context: CommandContext, actor: Actor) -> None:
    context.require_open()
    context.require_host(actor)
    flow.finish(context, "stopped")


def extend(context: CommandContext, actor: Actor, seconds: float | None = None) -> None:
    table = context.table
    context.require_open()
    context.require_host(actor)
    if table.timetable.pause:
        raise Refusal("paused")
    pace, due = table.setup.pace, table.timetable.due
    extra = seconds or (LOBBY_EXTENSION if table.stage == Stage.LOBBY else PHASE_EXTENSION)[pace]
    if due[Timer.END] + extra > context.now + FURTHEST_DEADLINE[pace]:
        raise Refusal("long_enough")
    for name in due.keys() & {Timer.END, Timer.REMIND}:
        due[name] += extra
    context.announce(Phrase("host.extended", deadline=At(due[Timer.END])))
    prompts.redraw(context)


def pause(context: CommandContext, actor: Actor) -> None:
    context.require_ticking()
    context.require_host(actor)
    pauses.pause(context, "host")


def resume(context: CommandContext, actor: Actor) -> None:
    context.require_open()
    context.require_host(actor)
    if not context.table.timetable.pause:
        raise Refusal("not_paused")
    pauses.resume(context)


def warn(context: CommandContext, actor: Actor, seat: Seat) -> None:
    context.require_host(actor)
    context.require_living(seat)
    chair = context.table.chairs[seat]
    chair.warnings += 1
    context.announce(Phrase("host.warned", player=who(seat), number=chair.warnings))
    context.tell(chair.person, Phrase("host.you_are_warned"))


def take_measure(
    context: CommandContext, actor: Actor, measure: Measure, seat: Seat | None = None
) -> None:
    table = context.table
    context.require_host(actor)
    if measure == "next":
        context.require_ticking()
    if seat is not None:
        context.require_living(seat)
    # An anonymous admin may be anybody, a player too.
    is_neutral = actor.id is not None and not table.has_sat(actor.id)
    is_harmless = measure == "replace" and seat is not None and seating.looks_gone(table, seat)
    if is_neutral or is_harmless:
        _carry_out(context, measure, seat)
        return
    if not table.motion or (table.motion.measure, table.motion.seat) != (measure, seat):
        prompts.lapse_motion(context)
        table.motions_made += 1
        table.motion = Motion(table.motions_made, measure, seat)
    own_seat = table.seat_of(actor.id)
    # Under masks, a backer counted or not would show whether the host is alive.
    counts = own_seat is not None and table.is_alive(own_seat) and not table.setup.masked
    _count(context, table.motion, own_seat if counts else None)


def back_motion(context: CommandContext, person: int | None, number: int) -> Phrase:
    seat = context.living_seat_of(person)
    motion = context.table.motion
    if not motion or motion.number != number:
        raise Refusal("stale")
    if motion.measure == "next":
        context.require_ticking()
    _count(context, motion, seat)
    return Phrase("toast.backed")


def _count(context: CommandContext, motion: Motion, backer: Seat | None) -> None:
    if backer is not None and backer not in motion.backers:
        motion.backers.append(backer)
    # Computers have no opinion on the conduct of the game.
    people = len(context.table.living_sitters())
    if people and 2 * len(motion.backers) <= people:
        context.show(ShowMotion(motion))
        return
    context.table.motion = None
    context.show(ShowMotion(motion, "carried"))
    _carry_out(context, motion.measure, motion.seat)


def _carry_out(context: CommandContext, measure: Measure, seat: Seat | None) -> None:
    if seat is None:
        _cut_short(context)
    elif measure == "replace":
        seating.offer(context, seat)
    else:
        context.announce(Phrase("host.kicked", player=who(seat)))
        seating.remove(context, seat)


def _cut_short(context: CommandContext) -> None:
    """Nobody is punished for what he still had time to do."""
    table, game = context.table, context.table.game
    table.stirred = True
    if table.stage == Stage.TALK:
        table.excused += [
            seat for seat in game.living if open_moves.verbs_of_kind(game, seat, "pick")
        ]
    else:
        table.excused += [seat for seat in game.living if engine.owes_move(game, seat)]
        for seat in engine.must_yet_speak(game):
            flow.play(context, seat, SPEAK.words)
    context.announce(Phrase("host.moves_on"))
    flow.end_stage(context)
