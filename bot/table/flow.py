"""From stage to stage, from the deal to the end. Only this file changes a table's stage."""

import engine
from bot.table import council, open_moves, paces, partners, prompts, queued_moves, stages
from bot.table.context import CommandContext
from bot.table.discussion import Discussion
from bot.table.notices import (
    CloseBallot,
    CloseNarration,
    Dealt,
    Happened,
    LastStory,
    MovesClosed,
    ShowBallot,
    ShowLobby,
    ShowMenu,
    ShowNarration,
    ShowOwnBallot,
)
from bot.table.phrases import Phrase
from bot.table.referee_state import STORY, UNDECIDED, Refereeing
from bot.table.state import Ending, Stage, Table
from bot.table.talk import turns
from bot.table.timetable import COMPUTERS_TIMERS, Timer, Timetable, turn_of
from engine import LEAVE, PASS, TOWN, Event, Phase, Seat

LAST_WORDS_SECONDS = 60.0
# A computer player takes between these many seconds, and under half of a stage.
THINKING = (3.0, 12.0)
MASKED_THINKING = 30.0


def begin(context: CommandContext, events: list[Event]) -> None:
    context.events += events
    context.show(Dealt(events))
    _open_step(context)


def end_stage(context: CommandContext) -> None:
    table = context.table
    if table.stage == Stage.TALK:
        _open_stage(context, Stage.BALLOT)
    elif table.stage == Stage.BALLOT and _is_abandoned(table):
        finish(context, "abandoned")
    elif _waits_for_referees(table):
        _hold_report(context)
    else:
        _end_step(context)


def end_stage_if_done(context: CommandContext) -> None:
    """End the stage if nothing more is waited for, at once or after the mode's short delay."""
    table = context.table
    if not table.is_running or table.timetable.pause or table.stage == Stage.HELD:
        return
    if table.game.closed or (_is_done(table) and not stages.closing_delay(table, context.now)):
        end_stage(context)
    else:
        _time_the_close(context)


def close_if_still_done(context: CommandContext) -> None:
    if _is_done(context.table):
        end_stage(context)


def play(context: CommandContext, seat: Seat, words: engine.Words) -> None:
    """Makes a move on the engine, and follows up whoever leaves by it (G12, G16)."""
    table, game = context.table, context.table.game
    living = game.living
    kept = open_moves.closed_picks(table, game, seat) if words == PASS.words else frozenset()
    events = engine.play(game, seat, words, keep=kept)
    context.events += events
    departed = _see_off(context, living)
    context.show(Happened(events, departed, recast=_recast(table)))
    if game.winner:
        finish(context, "finished")
    elif departed:
        prompts.lapse_motion(context)
        prompts.redraw(context)
        wake_computers(context, game.living)


def finish(context: CommandContext, ending: Ending) -> None:
    table = context.table
    if table.stage == Stage.LOBBY:
        context.show(ShowLobby())
    _close_ballot(context)
    if story := table.story_so_far:
        context.show(LastStory(story))
    _close_narration(context, Phrase("refusal.game_over"))
    _clear_table(context, ending)


def wake_computers(context: CommandContext, seats: tuple[Seat, ...]) -> None:
    """Sets the timers at which computers move in this stage.

    Every computer takes its time, role or not, so that the pace betrays nothing.
    """
    table = context.table
    half = max(table.timetable.deadline - context.now, 0.0) / 2
    shortest, longest = (min(THINKING[0], half / 4), min(THINKING[1], half))
    if table.setup.masked and table.has_ballot:
        # A mask that always voted within seconds would be known for a computer's.
        longest = min(half, MASKED_THINKING) if table.setup.is_live else half
    for seat in seats:
        if table.chairs[seat].computer and table.stage != Stage.HELD:
            label = f"{table.game.phase}/{table.stage}/thinking/{seat}"
            share = engine.draw(table.seed, label, 1000) / 1000
            at = context.now + shortest + share * (longest - shortest)
            table.timetable.due.setdefault(turn_of(seat), at)


def _open_step(context: CommandContext) -> None:
    table = context.table
    _open_stage(context, stages.opening(table.setup, table.game))


def _open_stage(context: CommandContext, stage: Stage) -> None:
    table = context.table
    follows_talk = table.stage == Stage.TALK
    table.stage = stage
    table.timetable = _timetable(table, context.now)
    table.refereeing.held_since, table.refereeing.writing_to = None, {}
    table.finished, table.composing, table.unconfirmed_votes = [], [], {}
    prompts.lapse_motion(context)
    wake_computers(context, table.game.living)
    turns.open_stage(context)
    if table.has_ballot:
        context.show(ShowBallot(opening=True))
    events = queued_moves.send_excuses(table)
    if events := events + (queued_moves.send(context) if stage == Stage.NIGHT else []):
        context.events += events
        context.show(Happened(events))
    for seat, _ in table.living_sitters():
        if not follows_talk:
            prompts.prompt(context, seat)
            continue
        if open_moves.verbs_of_kind(table.game, seat, "command"):
            context.show(ShowMenu(seat, table.game.phase, "prompt"))
        elif open_moves.closed_picks(table, table.game, seat):
            context.show(ShowMenu(seat, table.game.phase, "deadline"))
        if table.setup.masked:
            context.show(ShowOwnBallot(seat, opening=True))
    _time_the_close(context)


def _timetable(table: Table, now: float) -> Timetable:
    setup, phase, since = table.setup, table.game.phase, table.refereeing.held_since
    if since is None:
        return paces.plan(setup, phase, table.stage_name, now)
    # For any time beyond that the game was paused, and it then returns to its usual hours.
    held = min(now - since, setup.hold + table.refereeing.held_longer)
    return paces.after_hold(setup, phase, table.stage_name, now, held)


def _waits_for_referees(table: Table) -> bool:
    """Whether the stage's end brings a report, and that is to be held for their story."""
    if not (table.referees and table.setup.hold) or table.stage == Stage.HELD:
        return False
    game = table.game.copy()
    engine.end_step(game, excused=_excused(table))
    return bool(game.winner) or game.phase != table.game.phase


def _hold_report(context: CommandContext) -> None:
    table = context.table
    _close_ballot(context, is_held=True)
    table.refereeing.held_since, table.refereeing.held_ballot = context.now, table.has_ballot
    table.refereeing.held_longer = 0.0
    # Whoever was writing to somebody may go on with that, or turn to the story.
    table.refereeing.writing_to = {
        referee: addressee if addressee.startswith(STORY) else UNDECIDED
        for referee, addressee in table.refereeing.writing_to.items()
    }
    table.stage = Stage.HELD
    table.timetable = Timetable({Timer.END: context.now + table.setup.hold})
    prompts.lapse_motion(context)
    context.show(MovesClosed())


def _excused(table: Table) -> set[Seat]:
    on_offer = (seat for seat in table.game.living if table.chairs[seat].offered_until is not None)
    return {*on_offer, *table.excused}


def _time_the_close(context: CommandContext) -> None:
    table = context.table
    if (delay := stages.closing_delay(table, context.now)) and _is_done(table):
        table.timetable.due.setdefault(Timer.CLOSE, context.now + delay)
    else:
        table.timetable.due.pop(Timer.CLOSE, None)


def _close_ballot(context: CommandContext, *, is_held: bool = False) -> None:
    table = context.table
    if table.has_ballot or (table.stage == Stage.HELD and table.refereeing.held_ballot):
        town, remarks = engine.town_view(table.game), tuple(table.discussion.on_ballot)
        context.show(CloseBallot(town, tuple(table.step_news), is_held, remarks))


def _close_narration(context: CommandContext, reason: Phrase) -> None:
    context.show(*(CloseNarration(referee, reason) for referee in context.table.referees))


def _end_step(context: CommandContext) -> None:
    table, game = context.table, context.table.game
    phase, living = game.phase, game.living
    _close_ballot(context)
    events = engine.end_step(game, excused=_excused(table))
    if game.winner or game.phase != phase:
        _end_phase(context, phase, events, living)
        return
    context.events += events
    table.step_news = [event for event in events if event.audience == TOWN]
    secrets = [event for event in events if event.audience != TOWN]
    context.show(Happened(secrets, _see_off(context, living), recast=_recast(table)))
    if table.stage == Stage.HELD:
        # A ruling has brought about another step, so no report waits any longer.
        context.show(*(ShowNarration(referee, None) for referee in table.referees))
    _open_step(context)


def _end_phase(
    context: CommandContext, phase: Phase, events: list[Event], living: tuple[Seat, ...]
) -> None:
    table, game = context.table, context.table.game
    table.excused = []
    if phase.kind == "day":
        events += _end_day(context, phase.number)
    context.events += events
    # A role that was shown on a step's panel is repeated, so that the report is whole.
    told = [*(event for event in table.step_news if "role" in event.terms), *events]
    departed = _see_off(context, living)
    context.show(Happened(told, departed, phase, table.story_so_far, _recast(table)))
    table.narration, table.refereeing.story, table.step_news = [], [], []
    _close_narration(context, Phrase("referee.published"))
    if game.winner:
        _clear_table(context, "finished")
        return
    council.refer(context, events)
    partners.pass_on_blocks(context, events)
    _open_step(context)


def _end_day(context: CommandContext, day: int) -> list[Event]:
    """Offers run out, and a seat that is still vacant leaves the game."""
    table = context.table
    table.stirred = False
    events = []
    for seat, chair in enumerate(table.chairs):
        chair.seen_yesterday, chair.seen_today = chair.seen_today, False
        if chair.offered_until is not None and chair.offered_until <= day:
            prompts.withdraw_offer(context, seat)
            if chair.is_vacant and table.is_alive(seat) and not table.game.winner:
                events += engine.play(table.game, seat, LEAVE.words)
    return events


def _clear_table(context: CommandContext, ending: Ending) -> None:
    table = context.table
    prompts.lapse_motion(context)
    for seat in range(len(table.chairs)):
        prompts.withdraw_offer(context, seat)
    table.stage, table.ending, table.ended_at = Stage.OVER, ending, context.now
    table.timetable, table.discussion = Timetable(), Discussion()
    # Nothing that was typed outlives the game.
    table.questions, table.narration, table.step_news = [], [], []
    table.refereeing, table.applicants = Refereeing(), []
    for chair in table.chairs:
        chair.question = ""


def _see_off(context: CommandContext, were_living: tuple[Seat, ...]) -> tuple[Seat, ...]:
    table = context.table
    departed = tuple(seat for seat in were_living if not table.is_alive(seat))
    for seat in departed:
        prompts.withdraw_offer(context, seat)
        for timer in COMPUTERS_TIMERS:
            table.timetable.due.pop(turn_of(seat, timer), None)
        departure = table.game.players[seat].departure
        if table.setup.last_words and departure and departure.cause in ("executed", "killed"):
            table.chairs[seat].last_words_until = context.now + LAST_WORDS_SECONDS
    return departed


def _recast(table: Table) -> tuple[Seat, ...]:
    """The living whose role has changed since they were last sent a card."""
    seats = []
    for seat in table.game.living:
        chair, player = table.chairs[seat], table.game.players[seat]
        if player.role != (chair.carded_role or player.dealt_role):
            chair.carded_role = player.role
            seats.append(seat)
    return tuple(seats)


def _is_abandoned(table: Table) -> bool:
    """Whether no person has shown life today, although one had a vote to cast."""
    sitters = (seat for seat, _ in table.living_sitters() if seat not in table.excused)
    return not table.stirred and any(
        open_moves.verbs_of_kind(table.game, s, "vote") for s in sitters
    )


def _is_done(table: Table) -> bool:
    return stages.early_end(table).is_due(table)
