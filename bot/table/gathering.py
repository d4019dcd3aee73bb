"""How a lobby gathers its players."""

from bot.table.context import CommandContext
from bot.table.notices import ShowLobby
from bot.table.setup import MINUTE

# Those who signed up for a planned game have at least this long to confirm.
PLANNED_LOBBY_SECONDS = 5 * MINUTE


def wait_for_signed_up(context: CommandContext) -> None:
    context.table.timetable.keep_open_until(context.now + PLANNED_LOBBY_SECONDS)
    context.show(ShowLobby(to_foot=True))
