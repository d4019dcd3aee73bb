"""A computer player's turn at the table."""

import engine
from bot.table import flow, moves, open_moves
from bot.table.context import CommandContext
from bot.table.notices import ChatLine
from bot.table.phrases import Phrase, who
from bot.table.state import Stage, Table
from bot.table.timetable import turn_of
from engine import SPEAK, Seat, VerbKind, Words, computer

# How many wordings each reason for a vote has: `computer.<reason>.1` and so on.
WORDINGS = {"exposed": 4, "retort": 4, "doubt": 4, "follow": 7, "hunch": 7, "wronged": 7}
# Long enough for a line to get its turn in a busy group, and so to come before the verdict.
PAUSE_AFTER_SPEAKING = 6.0


def act(context: CommandContext, seat: Seat) -> None:
    table, game = context.table, context.table.game
    if seat in engine.must_yet_speak(game):
        flow.play(context, seat, SPEAK.words)
    memory = computer.Memory([*context.history, *context.events])
    for words in computer.decide(game, seat, _kinds(table, seat), memory, _seating(table)):
        if engine.verb(game, seat, str(words[0])).kind != "vote":
            moves.make(context, seat, game, words)
            continue
        names_player = len(words) > 1
        if names_player and not table.setup.masked:
            _say(context, seat, _remark(table, seat, words, memory))
        moves.cast(context, seat, (*words, engine.EARLY) if _votes_early(table) else words)
    flow.end_stage_if_done(context)


def _kinds(table: Table, seat: Seat) -> list[VerbKind]:
    if table.stage == Stage.NIGHT:
        return ["night"]
    if table.stage == Stage.STEP:
        return ["vote", "choice"]
    picks: list[VerbKind] = [] if open_moves.closed_picks(table, table.game, seat) else ["pick"]
    return [*picks, "vote", "command"] if table.stage == Stage.BALLOT else picks


def _seating(table: Table) -> computer.Seating:
    people = frozenset(seat for seat, _ in table.sitters())
    others = frozenset(seat for seat, chair in enumerate(table.chairs) if not chair.computer)
    return computer.Seating(table.seed, people, vacant=others - people)


def _say(context: CommandContext, seat: Seat, remark: Phrase) -> None:
    """A ballot does not close early while a computer's timer is pending."""
    context.show(ChatLine("town", seat, remark))
    timetable, heard_at = context.table.timetable, context.now + PAUSE_AFTER_SPEAKING
    if all(at < heard_at for at in timetable.computer_turns):
        timetable.due[turn_of(seat)] = heard_at


def _remark(table: Table, seat: Seat, vote: Words, memory: computer.Memory) -> Phrase:
    town = engine.town_view(table.game)
    given = computer.reason_for(table.game, seat, vote, memory, _seating(table))
    fallback = "hunch" if vote[0] == "vote" else "doubt"
    reason = given.kind if given and given.kind in WORDINGS else fallback
    # Taken in turn, so that two speakers running never use the same words.
    wording = 1 + (len(town.votes) + town.phase.number) % WORDINGS[reason]
    return Phrase(f"computer.{reason}.{wording}", player=who(int(vote[1])))


def _votes_early(table: Table) -> bool:
    """R13: the last computers to vote leave the day one early vote a person short of its end.

    So the people can end it together, and are never cut short.
    """
    game = table.game
    town = engine.town_view(game)
    sitters = table.living_sitters()
    if not (town.early_votes and table.setup.is_live and sitters) or table.setup.masked:
        return False
    people = sum(seat not in town.silenced for seat, _ in sitters)
    yet_to_vote = sum(table.chairs[seat].computer for seat in engine.awaited_voters(game) or ())
    cast = sum(
        table.chairs[seat].computer and words[-1] == engine.EARLY
        for seat, words in town.votes.items()
    )
    return cast + yet_to_vote + people <= game.headcount // 2 + 1
