"""What a referee does to a seat: rulings, moves in a player's name, and excuses (G19 to G24)."""

import engine
from bot.table import entered_moves, flow, moves, open_moves, prompts, queued_moves
from bot.table.context import CommandContext
from bot.table.notices import ActionButton, Happened, Say, ShowMenu, ShowOwnBallot
from bot.table.phrases import MoveDescription, Phrase, Refusal, phase_name, who
from bot.table.state import Stage, Table
from engine import EXCUSE, MODES, PASS, Game, Phase, Seat, Words


def rule(context: CommandContext, referee: int | None, phase: Phase, words: Words) -> Phrase:
    """A ruling for the phase in play. An excuse may also be for one of the `excusable` phases."""
    table = context.table
    context.require_referee(referee)
    context.require_running()
    if len(words) < 2 or not isinstance(seat := words[1], int):
        raise Refusal("stale")
    context.require_living(seat)
    if words == (EXCUSE, seat) and phase in excusable(table)[1:]:
        if (seat, phase) not in table.refereeing.excuses:
            table.refereeing.excuses.append((seat, phase))
            context.tell(table.chairs[seat].person, Phrase("away.excused", phase=phase_name(phase)))
        return Phrase("referee.will_excuse", player=who(seat), phase=phase_name(phase))
    if phase != table.game.phase or words[0] == engine.REPLACE:
        raise Refusal("stale")
    events = engine.rule(table.game, words)
    context.events += events
    context.show(Happened(events))
    prompts.redraw(context)
    flow.end_stage_if_done(context)
    return Phrase("referee.ruled")


def excusable(table: Table) -> list[Phase]:
    """The phase in play, and those up to the end of the next day."""
    mode, phases = MODES[table.setup.mode], [table.game.phase]
    while len(phases) < 2 or phases[-1].kind != "day":
        phases.append(mode.phase_after(phases[-1]))
    return phases


def withdraw_warning(context: CommandContext, referee: int | None, seat: Seat) -> Phrase:
    context.require_referee(referee)
    context.require_living(seat)
    chair = context.table.chairs[seat]
    if not chair.warnings:
        raise Refusal("no_warning")
    chair.warnings -= 1
    withdrawn = Phrase("referee.warning_withdrawn", player=who(seat), number=chair.warnings)
    context.announce(withdrawn)
    return withdrawn


def entry_phases(table: Table) -> list[Phase]:
    """The phases for which a referee can enter a move. One whose report waits is among them."""
    return open_moves.open_phases(table) or [table.game.phase]


def entry_board(table: Table, phase: Phase) -> Game:
    """The game on which an entered move is judged."""
    return table.game if phase == table.game.phase else open_moves.board(table, phase)


def entry_verbs(table: Table, game: Game, seat: Seat) -> list[str]:
    """What can be entered for that seat. A pick's own deadline does not bind the referee."""
    private = open_moves.verbs_of_kind(game, seat, *open_moves.PRIVATE_KINDS)
    votes = [] if table.stage == Stage.TALK else open_moves.verbs_of_kind(game, seat, "vote")
    return [*votes, *private, *(PASS.words if private else ())]


def enter_move(
    context: CommandContext, referee: int | None, seat: Seat, phase: Phase, words: Words
) -> Phrase:
    """G24: the move counts as the player's own, and he is told of it."""
    table = context.table
    context.require_referee(referee)
    context.require_living(seat)
    game = entry_board(table, phase)
    if words[0] not in entry_verbs(table, game, seat) or engine.needs_text(words):
        raise Refusal("stale")
    # A refused move must leave no note.
    engine.play(game.copy(), seat, words)
    entered_moves.note(table, phase, seat, words)
    move = MoveDescription(engine.seat_view(game, seat).role, words)
    if engine.verb(game, seat, str(words[0])).kind == "vote":
        moves.cast(context, seat, words)
        moves.notice_life(context, seat)
        if table.setup.masked:
            context.show(ShowOwnBallot(seat))
    else:
        moves.make(context, seat, game, words)
        context.show(ShowMenu(seat, phase, "news"))
    context.tell(table.chairs[seat].person, Phrase("referee.entered_yours", move=move))
    flow.end_stage_if_done(context)
    return Phrase("referee.entered", player=who(seat), move=move)


def go_away(context: CommandContext, person: int | None, note: str) -> Phrase:
    """A player passes for tonight, and the referees hear that he is away."""
    table, seat = context.table, context.living_seat_of(person)
    if not table.is_night:
        queued_moves.leave(table, queued_moves.preview(table), seat, PASS.words)
        context.show(*(ShowMenu(seat, each, "news") for each in open_moves.open_phases(table)[1:]))
    elif table.stage != Stage.HELD:
        moves.make(context, seat, table.game, PASS.words)
        context.show(ShowMenu(seat, table.game.phase, "news"))
    excuses = tuple(
        ActionButton(
            Phrase("button.referee.excuse_for", phase=phase_name(phase)), "excuse", (seat, phase)
        )
        for phase in excusable(table)
    )
    said = Phrase("away.note", note=note) if note else ""
    news = Phrase("away.to_referee", player=who(seat), note=said)
    context.show(*(Say(news, referee, excuses, reply_to=seat) for referee in table.referees))
    has_passed = not (table.is_night and table.stage == Stage.HELD)
    flow.end_stage_if_done(context)
    return Phrase(
        "away.answer",
        move=Phrase("away.passed" if has_passed else "away.too_late"),
        rest=Phrase("away.told" if table.referees else "away.no_referee"),
    )
