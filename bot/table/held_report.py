"""The report that waits for the referees: what it will say, and letting it out."""

from copy import deepcopy

from bot.table import flow, seating
from bot.table.context import CommandContext
from bot.table.notices import Happened, MovesClosed, Outlook, ShowNarration
from bot.table.phrases import Phrase, Refusal
from bot.table.state import Person, Stage
from engine import Phase


def outlook(context: CommandContext) -> Outlook | None:
    """What would happen if the report went out now, worked out on a copy of the table."""
    if context.table.stage != Stage.HELD:
        return None
    trial = CommandContext(deepcopy(context.table), context.now)
    flow.end_stage(trial)
    reports = (each for each in trial.notices if isinstance(each, Happened) and each.closed)
    # A ruling may have brought about a later step, which then comes before the report.
    return Outlook(trial.table, next(reports, Happened(trial.events)))


def show(context: CommandContext, to_foot_for: Person | None = None) -> None:
    """Redraws each referee's panel of the story, and brings one of them to the foot."""
    ahead = outlook(context)
    for referee in context.table.referees:
        is_his = referee == to_foot_for
        if is_his or ahead or referee.id in context.table.refereeing.writing_to:
            context.show(ShowNarration(referee, ahead, to_foot=is_his))


def publish(context: CommandContext, referee: int | None, phase: Phase) -> Phrase:
    context.require_referee(referee)
    context.require_ticking()
    if context.table.period != (Stage.HELD, phase):
        raise Refusal("stale")
    flow.end_stage(context)
    return Phrase("referee.published")


def follow_up(context: CommandContext) -> None:
    """Follows every command: a waiting report is redrawn, and after it those who quit leave.

    With no referee left to wait for, it goes out.
    """
    table = context.table
    if table.stage == Stage.HELD and not (table.referees or table.timetable.pause):
        flow.end_stage(context)
    if table.stage == Stage.HELD:
        if any(isinstance(notice, MovesClosed) for notice in context.notices):
            ahead = outlook(context)
            context.show(*(ShowNarration(each, ahead, to_foot=True) for each in table.referees))
        elif context.notices and not any(isinstance(n, ShowNarration) for n in context.notices):
            show(context)
    while table.refereeing.quitting and table.is_running and table.stage != Stage.HELD:
        person = table.refereeing.quitting.pop()
        if (seat := table.seat_of(person)) is not None and table.is_alive(seat):
            seating.quit_game(context, person)
