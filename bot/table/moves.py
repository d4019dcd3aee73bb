"""What a seated player does: moves, votes, and saying that he is done."""

import engine
from bot.table import flow, masks, open_moves, prompts, queued_moves, stages, withdrawals
from bot.table.context import CommandContext
from bot.table.notices import ShowBallot, ShowMenu, ShowOwnBallot
from bot.table.phrases import At, MoveDescription, Phrase, Refusal, who
from bot.table.state import Stage, Table
from bot.table.talk import turns
from bot.table.timetable import Timer
from engine import PASS, SPEAK, SURRENDER, Game, Phase, Seat, Words


def choose(
    context: CommandContext, person: int | None, phase: Phase, words: Words
) -> Phrase | None:
    """A tap on a move's button. A complete move is made at once, even if it can still grow."""
    table = context.table
    seat, game = _mover(context, person, phase, words)
    options = engine.choices(game, seat, words)
    is_vote = engine.verb(game, seat, str(words[0])).kind == "vote"
    if not options.complete:
        if not is_vote:
            _show_menu(context, seat, phase, words)
        return None
    if engine.needs_text(words):
        if not table.referees:
            raise Refusal("no_referee")
        table.chairs[seat].asking = (phase, words)
        context.tell(table.chairs[seat].person, Phrase("council.type_it"))
        return None
    move = MoveDescription(engine.seat_view(game, seat).role, words)
    if is_vote:
        return _vote(context, seat, move)
    table.chairs[seat].asking = None
    make(context, seat, game, words)
    turns.after_order(context, seat)
    _show_menu(context, seat, phase, words if options.next else ())
    is_outranked = game is table.game and (seat, words) in engine.outranked_orders(game, seat)
    flow.end_stage_if_done(context)
    if is_outranked:
        return Phrase("toast.outranked", move=move)
    return Phrase("toast.moved" if game is table.game else "toast.left_for_night", move=move)


def back_to_menu(context: CommandContext, person: int | None, phase: Phase) -> None:
    seat, _ = _mover(context, person, phase, ())
    context.table.chairs[seat].asking = None
    _show_menu(context, seat, phase, ())


def make(context: CommandContext, seat: Seat, game: Game, words: Words) -> None:
    """A private move, which the mover's partners see in their menus."""
    table = context.table
    partners = [other for other in _partners(table, game, seat) if other not in table.composing]
    before = [_shown_moves(game, partner) for partner in partners]
    if game is not table.game:
        queued_moves.leave(table, game, seat, words)
    elif withdrawals.is_overruled(table, seat, words):
        withdrawals.hold_back(context, seat)
    else:
        flow.play(context, seat, words)
        withdrawals.follow(context, seat, words)
    for partner, shown in zip(partners, before, strict=True):
        if _shown_moves(game, partner) != shown:
            context.show(ShowMenu(partner, game.phase, "partner"))


def cast(context: CommandContext, seat: Seat, words: Words) -> None:
    flow.play(context, seat, words)
    context.show(ShowBallot())
    if context.table.setup.masked:
        # Also for a computer, whose vote must have the same effects as a person's.
        context.table.chairs[seat].seen_today = True
        prompts.withdraw_offer(context, seat)


def note_attempt(table: Table, person: int | None) -> None:
    """A living player who tries anything by day has not abandoned the game, refused or not."""
    seat = table.seat_of(person)
    if table.is_running and not table.is_night and seat is not None and table.is_alive(seat):
        table.stirred = True


def vote_early(context: CommandContext, person: int | None, phase: Phase) -> Phrase | None:
    """Marks the vote that he has cast as early (R13)."""
    seat, game = _mover(context, person, phase, ())
    town = engine.town_view(game)
    if not town.early_votes:
        raise Refusal("stale")
    if seat not in town.votes:
        raise Refusal("vote_first")
    words = town.votes[seat]
    return choose(context, person, phase, (*words, *engine.choices(game, seat, words).next[:1]))


def finish_stage(context: CommandContext, person: int | None, phase: Phase, stage: Stage) -> Phrase:
    """Ready to vote, Done and Sleep (G15)."""
    table = context.table
    context.require_moves_open()
    seat = context.seat_of(person) if table.setup.masked else context.living_seat_of(person)
    if table.period != (stage, phase) or not stages.early_end(table).button:
        raise Refusal("stale")
    if stage == Stage.BALLOT and seat in (engine.awaited_voters(table.game) or ()):
        raise Refusal("vote_first")
    if seat not in table.finished:
        table.finished.append(seat)
    owes = table.is_alive(seat) and _owes_private_move(table, seat)
    flow.end_stage_if_done(context)
    if table.period == (stage, phase):
        if owes:
            return Phrase(f"toast.finished.{stage}_without_move")
        if stage == Stage.TALK and masks.hides_who_is_out(table):
            return Phrase("toast.finished.talk_masked")
        soonest = table.timetable.due.get(Timer.MINIMUM_TALK)
        if soonest and soonest < table.timetable.deadline:
            return Phrase("toast.finished.talk_too_soon", soonest=At(soonest))
    return Phrase(f"toast.finished.{stage}")


def surrender(context: CommandContext, person: int | None) -> Phrase | None:
    context.require_moves_open()
    table, seat = context.table, context.living_seat_of(person)
    is_news = SURRENDER.words not in engine.seat_view(table.game, seat).moves
    flow.play(context, seat, SURRENDER.words)
    if not table.is_alive(seat):
        flow.end_stage_if_done(context)
        return None
    for partner in _partners(table, table.game, seat) if is_news else ():
        context.tell(table.chairs[partner].person, Phrase("surrender.offered", player=who(seat)))
    return Phrase("surrender.noted")


def speak(context: CommandContext, seat: Seat) -> None:
    """Notes that he wrote to the town, which counts by day (C16, R12)."""
    if not context.table.is_night and context.table.stage != Stage.HELD:
        notice_life(context, seat)
        if seat in engine.must_yet_speak(context.table.game):
            flow.play(context, seat, SPEAK.words)


def show_ballot(context: CommandContext) -> None:
    _require_ballot(context)
    context.show(ShowBallot(to_foot=True))


def show_own_ballot(context: CommandContext, person: int | None) -> None:
    _require_ballot(context)
    context.show(ShowOwnBallot(context.living_seat_of(person), opening=True))


def show_prompts(context: CommandContext, person: int | None) -> None:
    prompts.prompt(context, context.seat_of(person))


def _require_ballot(context: CommandContext) -> None:
    context.require_running()
    if not context.table.has_ballot:
        raise Refusal("ballot_not_open")


def _mover(
    context: CommandContext, person: int | None, phase: Phase, words: Words
) -> tuple[Seat, Game]:
    context.require_moves_open()
    seat = context.living_seat_of(person)
    game = open_moves.board(context.table, phase)
    if words:
        verb = words[0]
        # Leaving, speaking and surrender have their own ways in; no button sends them.
        if not isinstance(verb, str) or (
            engine.verb(game, seat, verb).kind == "table" and words != PASS.words
        ):
            raise Refusal("stale")
    open_moves.require_on_time(context.table, game, seat, words)
    return seat, game


def _vote(context: CommandContext, seat: Seat, move: MoveDescription) -> Phrase:
    table = context.table
    is_final = engine.MODES[table.setup.mode].votes_are_final or move.words[-1] == engine.EARLY
    if is_final and table.setup.confirm_votes and table.unconfirmed_votes.get(seat) != move.words:
        table.unconfirmed_votes[seat] = move.words
        return Phrase("toast.vote_again", move=move)
    cast(context, seat, move.words)
    notice_life(context, seat)
    if table.setup.masked:
        context.show(ShowOwnBallot(seat))
    must_speak = seat in engine.must_yet_speak(table.game)
    flow.end_stage_if_done(context)
    return Phrase("toast.voted_but_mute" if must_speak else "toast.voted", move=move)


def notice_life(context: CommandContext, seat: Seat) -> None:
    context.table.stirred = context.table.chairs[seat].seen_today = True
    prompts.withdraw_offer(context, seat)


def _show_menu(context: CommandContext, seat: Seat, phase: Phase, words: Words) -> None:
    others = [other for other in context.table.composing if other != seat]
    context.table.composing = [*others, seat] if words else others
    context.show(ShowMenu(seat, phase, "tap", words))


def _partners(table: Table, game: Game, seat: Seat) -> list[Seat]:
    """The living people of his link."""
    link = engine.link(game, seat)
    members = set(link.members if link else ()) - {seat}
    return [other for other, _ in table.living_sitters() if other in members]


def _shown_moves(game: Game, seat: Seat) -> object:
    view = engine.seat_view(game, seat)
    return view.moves, view.partner_moves


def _owes_private_move(table: Table, seat: Seat) -> bool:
    if table.stage == Stage.BALLOT or not open_moves.menu_verbs(table, table.game, seat):
        return False
    view = engine.seat_view(table.game, seat)
    return not view.moves and not view.partner_moves
