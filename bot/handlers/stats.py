"""`/top` and `/stats`."""

from bot.handlers.arguments import MODE, Parameter
from bot.handlers.declarations import Command, Feature, Route, anywhere
from bot.handlers.handler import Reply, renderer_for
from bot.handlers.incoming import Request
from bot.messages import Content
from bot.storage import ratings
from bot.transactions import UnitOfWork
from bot.views import standings
from engine import MODES

# Lines of each mode's table, and of the one mode that was asked for.
SHORT_TABLE, LONG_TABLE = 10, 30
_MODES = [Parameter(MODE.read) for _ in MODES]


async def top(work: UnitOfWork, request: Request) -> Reply:
    modes = set(filter(None, map(request.value, _MODES)))
    chat, length = request.place.address.chat, LONG_TABLE if modes else SHORT_TABLE
    await _follow_renames(work, request)
    rows = await ratings.top(work.connection, chat, length, request.person)
    renderer = await renderer_for(work, request)
    return standings.top(renderer, [r for r in rows if r.mode in (modes or MODES)], request.person)


async def stats(work: UnitOfWork, request: Request) -> Reply:
    """A group learns nothing of the other groups in which he plays."""
    author = request.require_author()
    await _follow_renames(work, request)
    chat = None if request.is_private else request.place.address.chat
    text = standings.stats(
        await renderer_for(work, request),
        author.name,
        await ratings.tallies_of(work.connection, author.id, chat),
        await ratings.standings_of(work.connection, author.id, chat),
        "here" if chat else "everywhere",
    )
    # As a page, so that he can forward it.
    return Content(text)


async def _follow_renames(work: UnitOfWork, request: Request) -> None:
    if request.author:
        await ratings.rename_person(work.connection, request.author.id, request.author.name)
    if not request.is_private:
        await ratings.rename_group(work.connection, request.place.address.chat, request.place.title)


FEATURE = Feature(
    commands=(
        Command("top", Route(top, takes=_MODES), menus=("group",)),
        anywhere("stats", Route(stats), "group", "private"),
    )
)
