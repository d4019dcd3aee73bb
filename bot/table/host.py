"""The host's powers. One who has a seat needs a majority for any that could decide the game."""

import engine
from bot.table import flow, motions, open_moves, paces, pauses, prompts, seating
from bot.table.context import Actor, CommandContext
from bot.table.phrases import At, Length, Phrase, Refusal, who
from bot.table.setup import DAY, HOUR, MINUTE
from bot.table.state import Measure, Motion, Stage, Table
from engine import SPEAK, Seat

# By pace: what a bare /extend adds to a lobby and to a phase, and how far off a deadline may be.
LOBBY_EXTENSION = {"live": MINUTE, "forum": DAY}
PHASE_EXTENSION = {"live": MINUTE, "forum": HOUR}
FURTHEST_DEADLINE = {"live": HOUR, "forum": 30 * DAY}
# What hosts with a seat may do without asking: add this much to one stage and to the whole game,
OWN_EXTENSION = {"live": (5 * MINUTE, 15 * MINUTE), "forum": (3 * HOUR, 12 * HOUR)}
# and pause this often, for this long. A longer pause would move a forum phase by a whole day.
OWN_PAUSES = 2
OWN_PAUSE = {"live": 3 * MINUTE, "forum": 10 * MINUTE}


def stop(context: CommandContext, actor: Actor) -> None:
    context.require_open()
    context.require_host(actor)
    if may_stop_alone(context.table, actor):
        flow.finish(context, "stopped")
    else:
        _propose(context, actor, "stop")


def may_stop_alone(table: Table, actor: Actor) -> bool:
    """Whether the actor can stop the game without a vote.

    Nobody has a stake in a lobby, and a game that has run into a fault may be past voting.
    """
    pause = table.timetable.pause
    is_faulty = pause is not None and pause.cause == "fault"
    return not table.is_running or is_faulty or motions.decides_alone(table, actor, "stop")


def extend(context: CommandContext, actor: Actor, seconds: float | None = None) -> None:
    table, pace = context.table, context.table.setup.pace
    context.require_open()
    context.require_host(actor)
    is_lobby = table.stage == Stage.LOBBY
    seconds = seconds or (LOBBY_EXTENSION if is_lobby else PHASE_EXTENSION)[pace]
    # A lobby keeps the group from any other game, so only an admin can hold it open for longer.
    start = table.opened_at if is_lobby and not actor.is_admin else context.now
    _require_extensible(table, seconds, start)
    if is_lobby or motions.decides_alone(table, actor, "extend"):
        _extend(context, seconds)
        return
    added, stage = table.hosting.own_extensions, f"{table.game.phase}/{table.stage}"
    to_stage, to_game = OWN_EXTENSION[pace]
    if added.get(stage, 0) + seconds > to_stage or sum(added.values()) + seconds > to_game:
        _propose(context, actor, "extend", seconds=seconds)
        return
    added[stage] = added.get(stage, 0) + seconds
    _extend(context, seconds)


def pause(context: CommandContext, actor: Actor, seconds: float | None = None) -> None:
    """Pauses the game, or puts that to the vote. Without a length it lasts until `/resume`."""
    table, pace = context.table, context.table.setup.pace
    _require_pausable(context)
    context.require_host(actor)
    if seconds and seconds > pauses.LONGEST_PAUSE[pace]:
        raise Refusal("pause_too_long", length=Length(pauses.LONGEST_PAUSE[pace]))
    if motions.decides_alone(table, actor, "pause"):
        pauses.pause_by_host(context, seconds)
        return
    if not table.timetable.pause and table.hosting.own_pauses < OWN_PAUSES:
        table.hosting.own_pauses += 1
        pauses.pause_by_host(context, min(seconds or OWN_PAUSE[pace], OWN_PAUSE[pace]))
        if seconds and seconds <= OWN_PAUSE[pace]:
            return
    _propose(context, actor, "pause", seconds=seconds)


def resume(context: CommandContext, actor: Actor) -> None:
    """The players who agreed to a pause can also end it, or the host could hold it alone."""
    table, current = context.table, context.table.timetable.pause
    context.require_open()
    is_host = actor.is_admin or table.has_hosts_powers(actor.id)
    has_say = actor.id is None or motions.voting_seat(table, actor.id) is not None
    if current and current.is_agreed and not is_host and has_say:
        _propose(context, actor, "resume")
        return
    context.require_host(actor)
    if not current:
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
    """Moves on, or removes or replaces a player, or gives his seat to a computer."""
    table = context.table
    context.require_host(actor)
    _require_possible(context, measure, seat)
    if seat is not None and table.stage == Stage.HELD and not motions.is_neutral(table, actor):
        # A removal drops the moves that name him, and an offer excuses him.
        raise Refusal("moves_closed")
    # Under masks, an offer made at once would tell a computer's seat from a person's.
    is_harmless = (
        measure == "replace"
        and seat is not None
        and seat != table.seat_of(actor.id)
        and not table.setup.masked
        and seating.looks_gone(table, seat)
    )
    if is_harmless or motions.decides_alone(table, actor, measure):
        _carry_out(context, Motion(0, measure, seat))
    else:
        _propose(context, actor, measure, seat)


def back_motion(context: CommandContext, actor: Actor, number: int) -> Phrase:
    """A host or an admin with no seat carries it at once, an anonymous admin's motion too."""
    table, motion = context.table, context.table.motion
    context.require_running()
    if not motion or motion.number != number:
        raise Refusal("stale")
    _require_possible(context, motion.measure, motion.seat)
    if motion.measure == "extend" and motion.seconds:
        _require_extensible(table, motion.seconds, context.now)
    if (actor.is_admin or table.has_hosts_powers(actor.id)) and motions.is_neutral(table, actor):
        _carry_out(context, motions.carry(context, motion, by_neutral=True))
        return Phrase("toast.backed")
    if (seat := motions.voting_seat(table, actor.id)) is None:
        raise Refusal(
            "replacement_has_no_say" if table.seat_of(actor.id) is not None else "not_playing"
        )
    if seat not in motions.voters(table, motion.measure):
        raise Refusal("dead")
    if motions.count(context, motion, seat):
        _carry_out(context, motion)
    return Phrase("toast.backed")


def _propose(
    context: CommandContext,
    actor: Actor,
    measure: Measure,
    seat: Seat | None = None,
    seconds: float | None = None,
) -> None:
    if carried := motions.propose(context, actor, measure, seat, seconds):
        _carry_out(context, carried)


def _require_possible(context: CommandContext, measure: Measure, seat: Seat | None) -> None:
    if measure == "next":
        context.require_ticking()
    if measure == "pause":
        _require_pausable(context)
    if seat is not None and measure == "computer":
        seating.require_on_offer(context, seat)
    elif seat is not None:
        context.require_living(seat)


def _require_pausable(context: CommandContext) -> None:
    """Refuses if the game is not running, or is paused without a set length."""
    context.require_running()
    if (current := context.table.timetable.pause) and not current.is_timed:
        raise Refusal("paused")


def _require_extensible(table: Table, seconds: float, start: float) -> None:
    if table.timetable.pause:
        raise Refusal("paused")
    furthest = FURTHEST_DEADLINE[table.setup.pace]
    if (room := start + furthest - table.timetable.deadline) < MINUTE and room < seconds:
        raise Refusal("long_enough")
    if room < seconds:
        raise Refusal("extension_too_long", length=Length(room // MINUTE * MINUTE))


def _carry_out(context: CommandContext, motion: Motion) -> None:
    match motion.measure, motion.seat:
        case "next", _:
            _cut_short(context)
        case "stop", _:
            flow.finish(context, "stopped")
        case "pause", _:
            pauses.pause_by_host(context, motion.seconds, is_agreed=True)
        case "resume", _:
            pauses.resume(context)
        case "extend", _ if motion.seconds:
            _extend(context, motion.seconds)
        case "replace", int(seat):
            seating.offer(context, seat)
        case "computer", int(seat):
            seating.give_to_computer(context, seat)
        case "kick", int(seat):
            context.announce(Phrase("host.kicked", player=who(seat)))
            context.tell(context.table.chairs[seat].person, Phrase("host.you_are_kicked"))
            seating.remove(context, seat)


def _extend(context: CommandContext, seconds: float) -> None:
    timetable = context.table.timetable
    timetable.extend(seconds)
    if context.table.stage == Stage.HELD:
        context.table.refereeing.held_longer += seconds
    paces.remind_again(context.table.setup, context.table.stage, timetable, context.now)
    context.announce(Phrase("host.extended", deadline=At(timetable.deadline)))
    prompts.redraw(context)


def _cut_short(context: CommandContext) -> None:
    """Ends the stage now, and excuses whatever a player still had time to do."""
    table, game = context.table, context.table.game
    table.stirred = True
    if table.stage == Stage.TALK:
        table.excused += [
            seat for seat in game.living if open_moves.verbs_of_kind(game, seat, "pick")
        ]
    elif table.stage != Stage.HELD:
        table.excused += [seat for seat in game.living if engine.owes_move(game, seat)]
        for seat in engine.must_yet_speak(game):
            flow.play(context, seat, SPEAK.words)
    # A held report's deadline has passed already, so nobody is spared and nothing is promised.
    if table.stage != Stage.HELD:
        context.announce(Phrase("host.moves_on"))
    flow.end_stage(context)
