"""A computer player's turns at the table."""

import engine
from bot.table import entered_moves, flow, masks, moves, open_moves
from bot.table.context import CommandContext
from bot.table.state import Stage, Table
from bot.table.talk import speeches
from bot.table.timetable import Timer, turn_of
from engine import SPEAK, Seat, VerbKind, computer


def talk(context: CommandContext, seat: Seat) -> None:
    """His turn to speak."""
    speeches.speak(context, seat, _memory(context), _seating(context.table))
    flow.end_stage_if_done(context)


def act(context: CommandContext, seat: Seat) -> None:
    """His turn to move. He has a last word before a vote, and gives his reason with it."""
    table, game = context.table, context.table.game
    if seat in engine.must_yet_speak(game) and not table.setup.masked:
        flow.play(context, seat, SPEAK.words)
    memory, kinds = _memory(context), _kinds(table, seat)
    speeches.confer(context, seat, memory, _seating(table))
    seating = _seating(table)
    if "vote" in kinds:
        speeches.speak(context, seat, memory, seating)
    for words in computer.decide(game, seat, kinds, memory, seating):
        if entered_moves.would_undo_one(table, seat, words):
            continue
        if engine.verb(game, seat, str(words[0])).kind != "vote":
            moves.make(context, seat, game, words)
            continue
        speeches.explain_vote(context, seat, words, memory, seating)
        moves.cast(context, seat, (*words, engine.EARLY) if _votes_early(table, seat) else words)
    flow.end_stage_if_done(context)


def _memory(context: CommandContext) -> computer.Memory:
    return computer.Memory([*context.history, *context.events])


def _kinds(table: Table, seat: Seat) -> list[VerbKind]:
    if table.stage == Stage.NIGHT:
        return ["night"]
    if table.stage == Stage.STEP:
        return ["vote", "choice"]
    picks: list[VerbKind] = [] if open_moves.closed_picks(table, table.game, seat) else ["pick"]
    is_listening = turn_of(seat, Timer.COMPUTER_VOTE) in table.timetable.due
    return [*picks, "vote", "command"] if table.has_ballot and not is_listening else picks


def _seating(table: Table) -> computer.Seating:
    people = frozenset(seat for seat, _ in table.sitters())
    others = frozenset(seat for seat, chair in enumerate(table.chairs) if not chair.computer)
    return computer.Seating(table.seed, people, others - people, table.discussion.victim)


def _votes_early(table: Table, voter: Seat) -> bool:
    """R13: the last computers to vote leave the day one early vote a person short of its end.

    So the people can end it together, and are never cut short. Under masks that sum would show who
    is a computer and who is out, so some vote early by chance, within what the deal allows.
    """
    game = table.game
    town = engine.town_view(game)
    sitters = table.living_sitters()
    if not (town.early_votes and table.setup.is_live):
        return False
    majority = game.headcount // 2 + 1
    cast = sum(
        table.chairs[seat].computer and words[-1] == engine.EARLY
        for seat, words in town.votes.items()
    )
    if table.setup.masked:
        dealt = len(masks.dealt_in(table))
        is_inclined = engine.draw(table.seed, f"{town.phase}/early/{voter}", 2)
        return bool(is_inclined) and cast < max(majority - dealt, dealt >= majority)
    people = sum(seat not in town.silenced for seat, _ in sitters)
    awaited = {voter, *(engine.awaited_voters(game) or ())}
    yet_to_vote = sum(table.chairs[seat].computer for seat in awaited)
    return bool(sitters) and cast + yet_to_vote + people <= majority
