"""Who decides on a host's measure, and how many of them must agree."""

from bot.table import masks, prompts
from bot.table.context import Actor, CommandContext
from bot.table.notices import ShowMotion
from bot.table.phrases import Refusal
from bot.table.state import Measure, Motion, Table
from engine import Seat

# These concern only those who still play, however few they are.
_FOR_THE_LIVING = ("next", "resume")


def is_neutral(table: Table, actor: Actor) -> bool:
    """Whether he has no stake in the game. An anonymous admin may be anybody, a player too."""
    return actor.id is not None and not table.has_sat(actor.id)


def dead_vote_too(table: Table, measure: Measure) -> bool:
    """Whether the dead have a vote on this measure.

    They do under masks, and when one living person could otherwise take their win away.
    """
    is_alone = len(table.living_sitters()) < 2 and measure not in _FOR_THE_LIVING
    return table.setup.masked or is_alone


def voters(table: Table, measure: Measure) -> list[Seat]:
    """People's seats: computers have no opinion on the conduct of the game."""
    if table.setup.masked:
        return list(masks.dealt_in(table))
    if dead_vote_too(table, measure):
        return [seat for seat, person in table.sitters() if not table.has_dropped_out(person.id)]
    return [seat for seat, _ in table.living_sitters()]


def voting_seat(table: Table, person: int | None) -> Seat | None:
    """The seat in whose name he agrees. Under masks it stays that of the deal."""
    return masks.dealt_seat_of(table, person) if table.setup.masked else table.seat_of(person)


def needed(table: Table, measure: Measure) -> int:
    """The votes that carry a measure. Under masks that stays as it was at the deal."""
    people = len(voters(table, measure))
    return ((table.hosting.people_dealt or people) if table.setup.masked else people) // 2 + 1


def decides_alone(table: Table, actor: Actor, measure: Measure) -> bool:
    """Whether he needs nobody's agreement: he is neutral, or no other person has a say."""
    if is_neutral(table, actor):
        return True
    if table.setup.masked:
        return table.hosting.people_dealt == 1 and not masks.has_changed_hands(table)
    return set(voters(table, measure)) <= {table.seat_of(actor.id)}


def propose(
    context: CommandContext,
    actor: Actor,
    measure: Measure,
    seat: Seat | None = None,
    seconds: float | None = None,
) -> Motion | None:
    """Opens the motion, or joins it if it is open. Returns it if that has carried it."""
    table, motion = context.table, context.table.motion
    if not motion or (motion.measure, motion.seat, motion.seconds) != (measure, seat, seconds):
        # Or the host could hold a pause by proposing one thing after another.
        if motion and motion.measure == "resume" and len(motion.backers) > 1:
            raise Refusal("motion_open")
        prompts.lapse_motion(context)
        table.motions_made += 1
        motion = table.motion = Motion(table.motions_made, measure, seat, seconds=seconds)
    own_seat = table.seat_of(actor.id)
    # Under masks, a backer counted or not would show whether he still has his seat.
    counts = own_seat in voters(table, measure) and not table.setup.masked
    return count(context, motion, own_seat if counts else None)


def count(context: CommandContext, motion: Motion, backer: Seat | None) -> Motion | None:
    """Adds a backer. Returns the motion if it is now carried."""
    if backer is not None and backer not in motion.backers:
        motion.backers.append(backer)
    if len(motion.backers) >= needed(context.table, motion.measure):
        return carry(context, motion)
    context.show(ShowMotion(motion))
    return None


def carry(context: CommandContext, motion: Motion, *, by_neutral: bool = False) -> Motion:
    context.table.motion = None
    context.show(ShowMotion(motion, "decided" if by_neutral else "carried"))
    return motion
