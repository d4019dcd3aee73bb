"""`/top` and `/stats`."""

from bot.handlers.handler import Reply, voice_for
from bot.handlers.incoming import Request
from bot.messages import Content
from bot.storage import ratings
from bot.table.preferences.modes import mode_named
from bot.views import standings
from bot.work import Work
from engine import MODES

# Lines of each mode's table, and of the one mode that was asked for.
SHORT_TABLE, LONG_TABLE = 10, 30


async def top(work: Work, request: Request) -> Reply:
    modes = set(filter(None, map(mode_named, request.args)))
    chat, length = request.place.address.chat, LONG_TABLE if modes else SHORT_TABLE
    rows = await ratings.top(work.connection, chat, length, request.person)
    voice = await voice_for(work, request)
    return standings.top(voice, [r for r in rows if r.mode in (modes or MODES)], request.person)


async def stats(work: Work, request: Request) -> Reply:
    """A group learns nothing of the other groups in which he plays."""
    sender = request.require_sender()
    chat = None if request.is_private else request.place.address.chat
    text = standings.stats(
        await voice_for(work, request),
        sender.name,
        await ratings.tallies_of(work.connection, sender.id, chat),
        await ratings.standings_of(work.connection, sender.id, chat),
        "here" if chat else "everywhere",
    )
    # As a page, so that he can forward it.
    return Content(text)
