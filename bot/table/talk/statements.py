"""People's statements: read in what they write, or made with `/say`."""

from collections.abc import Sequence
from contextlib import suppress

import engine
from bot.table import chats, moves
from bot.table.context import CommandContext
from bot.table.notices import ChatLine
from bot.table.phrases import Refusal
from bot.table.state import Stage, Table
from bot.table.talk import turns, wording
from bot.table.talk.cast import cast_of
from bot.table.talk.reader import Reader
from bot.table.timetable import Timer
from engine import Refused, Seat, Statement

# From one person. It bounds the game's events, and the reactions too.
STATEMENTS_A_DAY = 20
# The link whose chat chooses a victim.
KILLERS = "mafia"


def hear(context: CommandContext, person: int | None, text: str) -> bool:
    """Takes in a line to the town, and says whether it held a statement that counts."""
    with suppress(Refusal, Refused):
        seat = speaker(context, person)
        _make(context, seat, read(context.table, seat, text))
        return True
    return False


def hear_proposal(context: CommandContext, person: int, text: str) -> bool:
    """Takes in a line of the mafia's chat, and says whether it named a victim.

    Under masks that does not depend on whether a computer is among his partners.
    """
    table, seat = context.table, context.seat_of(person)
    link = engine.link(table.game, seat)
    if not (link and link.id == KILLERS and table.has_computers) or table.stage == Stage.HELD:
        return False
    listeners = [s for s in link.members if table.chairs[s].computer and table.is_alive(s)]
    named = (reader.proposal(text) for reader in _readers(table, seat))
    victim = next((each for each in named if each is not None), None)
    if victim is None or not table.is_alive(victim) or not (listeners or table.setup.masked):
        return False
    table.discussion.proposed = victim
    turns.wake(context, Timer.COMPUTER, listeners, turns.ANSWER)
    return True


def say(context: CommandContext, person: int | None, said: Sequence[Statement]) -> None:
    """Makes the statements, and words them for the group."""
    table, seat = context.table, speaker(context, person)
    if said and all((seat, each.words) in _said_today(table) for each in said):
        raise Refusal("say_repeated")
    for each in said:
        engine.say(table.game, seat, each)
    _require_room(table, seat, said)
    chats.count_line(context, context.table.chairs[seat].people[-1].id)
    _make(context, seat, said)
    moves.speak(context, seat)
    sentences = (wording.of_statement(table, each) for each in said)
    context.show(ChatLine("town", seat, wording.remark(table, seat, sentences)))


def say_in_group(context: CommandContext, person: int | None, text: str) -> None:
    """The words after `/say`, which the group has read already."""
    seat = speaker(context, person)
    _make(context, seat, read(context.table, seat, text))
    moves.speak(context, seat)


def speaker(context: CommandContext, person: int | None) -> Seat:
    """His seat, if he may make a statement now."""
    table = context.table
    context.require_running()
    if not table.has_computers:
        raise Refusal("say_no_computers")
    context.require_moves_open()
    seat = context.living_seat_of(person)
    if table.is_night:
        raise Refused("statement_at_night")
    if seat in engine.town_view(table.game).muted:
        raise Refused("muted")
    return seat


def read(table: Table, seat: Seat, text: str) -> list[Statement]:
    """The statements in his line, in the game's language or else in his own."""
    return next(filter(None, (reader.statements(text) for reader in _readers(table, seat))), [])


def _readers(table: Table, seat: Seat) -> list[Reader]:
    person = table.chairs[seat].person
    languages = dict.fromkeys((table.setup.language, person.language if person else None))
    return [Reader(code, cast_of(table, code)) for code in languages if code]


def _make(context: CommandContext, seat: Seat, said: Sequence[Statement]) -> None:
    """All of them or none. A repeat counts towards his share, and makes no event."""
    table, discussion = context.table, context.table.discussion
    events = {each: engine.say(table.game, seat, each) for each in said}
    _require_room(table, seat, said)
    earlier = _said_today(table)
    fresh = [each for each in said if (seat, each.words) not in earlier]
    discussion.day = table.game.phase.number
    discussion.said = [*earlier, *((seat, each.words) for each in said)]
    context.events += [event for each in fresh for event in events[each]]
    if fresh:
        discussion.awaiting_answer = sorted({*discussion.awaiting_answer, seat})
        turns.after_statements(context, seat, fresh)


def _require_room(table: Table, seat: Seat, said: Sequence[Statement]) -> None:
    if not said:
        raise Refusal("say_not_understood")
    if sum(who == seat for who, _ in _said_today(table)) + len(said) > STATEMENTS_A_DAY:
        raise Refusal("say_too_much", limit=STATEMENTS_A_DAY)


def _said_today(table: Table) -> list[tuple[Seat, engine.Words]]:
    return table.discussion.said if table.discussion.day == table.game.phase.number else []
