"""How a live lobby gets itself noticed: it returns to the foot of a busy chat, and calls once."""

from bot.table.context import CommandContext
from bot.table.notices import ActionButton, ShowLobby
from bot.table.phrases import Length, Phrase
from bot.table.setup import MINUTE
from bot.table.state import Stage
from bot.table.timetable import Timer
from engine import MODES

# About a phone's screen of messages.
BURYING_MESSAGES = 8
# Each return costs the group a message, and takes the button from under people's fingers.
REST_SECONDS = 30.0
LAST_CALL_SECONDS = 30.0
# Those who signed up for a planned game have at least this long to confirm.
PLANNED_LOBBY_SECONDS = 5 * MINUTE


def note_shown(context: CommandContext) -> None:
    """Notes that the lobby has just been posted at the foot of the chat."""
    table = context.table
    table.lobby_buried_by = 0
    if table.setup.is_live:
        table.timetable.due[Timer.LOBBY_REST] = context.now + REST_SECONDS


def note_message(context: CommandContext) -> None:
    """Somebody wrote in the lobby's chat."""
    table = context.table
    is_counted = table.stage == Stage.LOBBY and table.setup.is_live
    if is_counted and table.lobby_buried_by < BURYING_MESSAGES:
        table.lobby_buried_by += 1
        if Timer.LOBBY_REST not in table.timetable.due:
            return_if_buried(context)


def return_if_buried(context: CommandContext) -> None:
    if context.table.lobby_buried_by >= BURYING_MESSAGES:
        context.show(ShowLobby(to_foot=True))
        note_shown(context)


def plan_last_call(context: CommandContext) -> None:
    """A lobby that is open for less than a minute needs none."""
    table, timetable = context.table, context.table.timetable
    is_long_enough = timetable.deadline - context.now >= 2 * LAST_CALL_SECONDS
    if table.setup.is_live and is_long_enough and not table.had_last_call:
        timetable.due[Timer.LAST_CALL] = timetable.deadline - LAST_CALL_SECONDS


def last_call(context: CommandContext) -> None:
    """Says how many more players it needs, if any."""
    table, deadline = context.table, context.table.timetable.deadline
    if deadline - context.now > LAST_CALL_SECONDS + 1:
        table.timetable.due[Timer.LAST_CALL] = deadline - LAST_CALL_SECONDS
        return
    missing = max(MODES[table.setup.mode].min_players - table.head_count, not table.guests)
    if missing and deadline > context.now:
        table.had_last_call = True
        call = Phrase("lobby.last_call", count=int(missing), span=Length(deadline - context.now))
        context.announce(call, ActionButton(Phrase("button.join"), "join"))


def wait_for_signed_up(context: CommandContext) -> None:
    if context.table.timetable.keep_open_until(context.now + PLANNED_LOBBY_SECONDS):
        plan_last_call(context)
    context.show(ShowLobby(to_foot=True))
