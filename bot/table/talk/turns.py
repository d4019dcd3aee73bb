"""When computer players speak. Each turn is a timer of its own, so taps get in between."""

from collections.abc import Iterable, Sequence

import engine
from bot.table.context import CommandContext
from bot.table.state import Stage, Table
from bot.table.timetable import Timer, turn_of
from engine import Seat, Statement
from engine.statements import KINDS_WITH_A_TERM

# Each is a range of seconds, cut to the first half of what is left of the stage.
Delay = tuple[float, float]
OPENING: Delay = (4.0, 24.0)
ANSWER: Delay = (2.0, 4.0)
REACTION: Delay = (5.0, 12.0)
# Where the ballot is open all day, they hear the talk out before they vote.
LIVE_VOTE: Delay = (25.0, 50.0)
# A mask that always answered within seconds would be known for a computer's.
MASKED_SLOWNESS = {"live": 2.5, "forum": 300.0}


def talks_in_ballot(table: Table) -> bool:
    """Whether the ballot is open, and the day has had no stage for talk before it."""
    setup = table.setup
    return table.stage == Stage.BALLOT and not (setup.is_live and setup.defaults.talks_first)


def open_stage(context: CommandContext) -> None:
    """Gives every computer a turn to speak, if the stage is the day's first."""
    table = context.table
    table.discussion.on_ballot, table.discussion.awaiting_answer = [], []
    if table.stage == Stage.TALK or talks_in_ballot(table):
        table.discussion.victim = table.discussion.proposed = None
        wake(context, Timer.COMPUTER_TALK, table.game.living, OPENING)
    if talks_in_ballot(table):
        day = table.timetable.deadline - context.now
        delay = LIVE_VOTE if table.setup.is_live else (day / 4, day / 2)
        _set(context, Timer.COMPUTER_VOTE, table.game.living, delay)


def after_statements(context: CommandContext, speaker: Seat, said: Sequence[Statement]) -> None:
    """Gives computers their turns to answer.

    Whoever was named may answer. A person's words, a claim or a result give everybody a turn.
    """
    table = context.table
    others = [seat for seat in table.game.living if seat != speaker]
    named = [seat for seat in others if any(seat in each.targets for each in said)]
    is_person = not table.chairs[speaker].computer
    is_testimony = any(each.kind in KINDS_WITH_A_TERM for each in said)
    wake(context, Timer.COMPUTER_TALK, named, ANSWER if is_person else REACTION)
    if is_person or is_testimony:
        wake(context, Timer.COMPUTER_TALK, others, REACTION)
    if is_testimony and table.has_ballot and not engine.MODES[table.setup.mode].votes_are_final:
        voters = engine.town_view(table.game).votes
        wake(context, Timer.COMPUTER, (seat for seat in others if seat in voters), REACTION)


def after_order(context: CommandContext, seat: Seat) -> None:
    """His computer partners follow a person's move at once, since the night may be about to end."""
    table, link = context.table, engine.link(context.table.game, seat)
    if link and table.is_night and table.discussion.victim is not None:
        _set(context, Timer.COMPUTER, link.members, (0.0, 0.0))


def wake(context: CommandContext, timer: Timer, seats: Iterable[Seat], delay: Delay) -> None:
    """Sets that timer of the living computers among the seats, unless it is due sooner."""
    setup = context.table.setup
    slowness = MASKED_SLOWNESS[setup.pace] if setup.masked else 1.0
    _set(context, timer, seats, (delay[0] * min(slowness, 2.0), delay[1] * slowness))


def _set(context: CommandContext, timer: Timer, seats: Iterable[Seat], delay: Delay) -> None:
    table, due = context.table, context.table.timetable.due
    longest = min(delay[1], max(table.timetable.deadline - context.now, 0.0) / 2)
    shortest = min(delay[0], longest / 2)
    for seat in seats:
        if table.chairs[seat].computer and table.is_alive(seat):
            label = f"{table.game.phase}/{timer}/{seat}/{len(table.discussion.said)}"
            share = engine.draw(table.seed, label, 1000) / 1000
            at, name = context.now + shortest + share * (longest - shortest), turn_of(seat, timer)
            due[name] = min(at, due.get(name, at))
