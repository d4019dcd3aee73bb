"""The chats around the table: who may write where, and who reads it."""

import html
import math
from dataclasses import dataclass

import engine
from bot.table import gathering, moderation, moves, narration, open_moves, topics
from bot.table.context import CommandContext
from bot.table.notices import Channel, ChatLine, ShowMenu
from bot.table.phrases import Phrase, Refusal
from bot.table.referee_state import STORY, Passage
from bot.table.setup import MINUTE
from bot.table.state import Person, Stage, Table
from engine import Seat

LONGEST_LINE = 700
LINES_A_MINUTE = 15
LONGEST_MESSAGE = 4096
# Where a referee's line goes, by the audience that he has chosen for it.
REFEREES_CHANNELS: dict[Channel, str] = {"story": STORY, "announcement": narration.TOWN}


@dataclass(frozen=True)
class Draft:
    """A typed line on its way to an audience."""

    text: str
    written_at: float
    # The game whose dead player it answers.
    answers: str | None
    # Its formatting and its photo, which only a referee's audiences get.
    html: str | None = None
    photo: str | None = None
    # The message that it came in.
    message: int | None = None

    def passage(self, writer: int) -> Passage:
        source = (writer, self.message) if self.message else None
        return Passage(self.html or html.escape(self.text), self.photo, source)


def channels(table: Table, person: int, now: float, answers_dead: bool = False) -> list[Channel]:
    """Every audience that this person's next line could be meant for."""
    if not table.is_running:
        return []
    if table.is_referee(person):
        return list(REFEREES_CHANNELS)
    seat = table.seat_of(person)
    if seat is None:
        return []
    chair, alive = table.chairs[seat], table.is_alive(seat)
    town_sleeps = table.is_night and table.setup.quiet.night
    is_held = table.stage == Stage.HELD
    is_muted = is_held or seat in engine.town_view(table.game).muted
    link = engine.link(table.game, seat)
    open_to_him: dict[Channel, bool] = {
        "council": alive
        and bool(chair.asking and chair.asking[0] in open_moves.open_phases(table)),
        "town": alive and table.setup.masked and not (town_sleeps or is_muted),
        "link": alive and link is not None and len(link.members) > 1,
        "last_words": not (alive or is_held) and now <= chair.last_words_until,
        "hall": chair.in_hall and (not alive or (answers_dead and not is_held)),
        "referee": alive and table.referee is not None,
    }
    return [channel for channel, is_open in open_to_him.items() if is_open]


def needs_confirming(table: Table, person: int, channel: Channel, is_reply: bool) -> bool:
    """Even his only audience may not be the one he means."""
    seat = table.seat_of(person)
    if seat is None or channel in ("last_words", "referee"):
        return True
    # He may be answering what he only reads: his link once he is dead, or the room of the dead.
    reads_link = engine.link(table.game, seat) is not None
    if channel == "town":
        return reads_link or is_reply or table.chairs[seat].in_hall
    return reads_link and channel != "link"


def write(context: CommandContext, person: int, named: str, draft: Draft) -> Channel:
    """Sends the line to the audience of that name, if that is open to him."""
    table, text = context.table, draft.text
    # Last words that were typed in time may take a little longer to confirm.
    typed_at = max(draft.written_at, context.now - MINUTE)
    open_to_him = channels(table, person, typed_at, draft.answers == table.id)
    channel = next((channel for channel in open_to_him if channel == named), None)
    if not channel:
        raise Refusal("audience_closed")
    if channel in REFEREES_CHANNELS:
        narration.write(context, person, REFEREES_CHANNELS[channel], draft.passage(person), text)
        return channel
    seat = context.seat_of(person)
    require_short(text, longest_line(channel))
    count_line(context, person, math.ceil(len(text) / LONGEST_LINE))
    if channel == "council":
        _ask_council(context, seat, text)
    else:
        _relay(context, seat, channel, text)
    return channel


def count_line(context: CommandContext, person: int, weight: int = 1) -> None:
    """Counts a line towards his share of a minute, or refuses it. A long post weighs more."""
    chair = context.table.chairs[context.seat_of(person)]
    recent = [at for at in chair.lines_sent_at if at > context.now - MINUTE]
    if len(recent) + weight > LINES_A_MINUTE:
        raise Refusal("too_many_lines", count=LINES_A_MINUTE)
    chair.lines_sent_at = [*recent, *[context.now] * weight]


def why_unheard(table: Table, person: int) -> Phrase:
    seat = table.seat_of(person)
    if table.stage == Stage.HELD:
        return Phrase("talk.held")
    if seat in engine.town_view(table.game).muted:
        return Phrase("talk.muted")
    if seat is None or table.is_alive(seat):
        return Phrase("talk.town_sleeps" if table.setup.masked else "talk.in_the_group")
    return Phrase("talk.hall_first" if may_enter_hall(table, seat) else "talk.dead_only_read")


def receipt(table: Table, person: int, channel: Channel) -> Phrase | None:
    """Says so if no person will read his line. Under masks that stays open, for every line."""
    seat = table.seat_of(person)
    if seat is None or channel not in ("link", "hall"):
        return None
    if table.setup.masked or (channel == "hall" and topics.HALL in table.topics):
        return Phrase("talk.passed_on")
    return None if readers(table, seat, channel) else Phrase(f"talk.unread.{channel}")


def longest_line(channel: Channel) -> int:
    return LONGEST_MESSAGE if channel in ("town", *REFEREES_CHANNELS) else LONGEST_LINE


def require_short(text: str, longest: int) -> None:
    if len(text) > longest:
        raise Refusal("line_too_long", length=len(text), longest=longest)


def note_group_message(context: CommandContext, person: int | None, message: int | None) -> None:
    """Somebody wrote in the group. A message from a backlog is past deleting, and has no id."""
    table = context.table
    seat = table.seat_of(person)
    if table.is_running and seat is not None and not table.setup.masked:
        if table.is_alive(seat):
            moves.speak(context, seat)
        elif context.now <= table.chairs[seat].last_words_until:
            table.chairs[seat].last_words_until = 0.0
            return
    if message:
        gathering.note_message(context)
    moderation.delete_if_forbidden(context, person, message)


def may_enter_hall(table: Table, seat: Seat) -> bool:
    defaults = table.setup.defaults
    if table.is_alive(seat):
        return defaults.hall_admits_living
    return defaults.hall_admits_links or engine.link(table.game, seat) is None


def visit_hall(context: CommandContext, person: int | None, entering: bool | None) -> Phrase:
    """Enters or leaves the room of the dead; None does whichever he has not done."""
    table = context.table
    seat = context.seat_of(person)
    if not may_enter_hall(table, seat):
        raise Refusal("hall_not_for_living" if table.is_alive(seat) else "hall_not_for_links")
    chair = table.chairs[seat]
    chair.in_hall = not chair.in_hall if entering is None else entering
    chair.has_gone = chair.has_gone and not chair.in_hall
    if not chair.in_hall:
        return Phrase(f"hall.{table.setup.mode}.left")
    return Phrase("hall.listening" if table.is_alive(seat) else f"hall.{table.setup.mode}.entered")


def _relay(context: CommandContext, seat: Seat, channel: Channel, text: str) -> None:
    table = context.table
    if channel == "town":
        moves.speak(context, seat)
    elif channel == "last_words":
        table.chairs[seat].last_words_until = 0.0
    elif channel == "link" and (link := engine.link(table.game, seat)):
        context.link_lines.append((link.id, table.chairs[seat].label, text))
    elif channel == "hall" and table.referees:
        context.link_lines.append((narration.HALL, table.chairs[seat].label, text))
    context.show(ChatLine(channel, seat, text, readers(table, seat, channel)))


def readers(table: Table, seat: Seat, channel: Channel) -> tuple[Person, ...]:
    """The people who get his line in private."""
    if channel == "referee":
        return tuple(table.referees)
    if channel == "hall":
        return tuple(p for s, p in table.sitters() if s != seat and table.chairs[s].in_hall)
    link = engine.link(table.game, seat) if channel == "link" else None
    return tuple(p for s, p in table.sitters() if link and s != seat and s in link.members)


def _ask_council(context: CommandContext, seat: Seat, text: str) -> None:
    chair = context.table.chairs[seat]
    assert chair.asking
    context.require_moves_open()
    phase, words = chair.asking
    moves.make(context, seat, open_moves.board(context.table, phase), words)
    chair.asking, chair.question = None, text
    context.show(ShowMenu(seat, phase, "tap"))
