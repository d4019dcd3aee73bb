"""`/top` and `/stats`."""

from bot.handlers.arguments import MODE, NUMBER, Parameter
from bot.handlers.declarations import Command, Feature, Route, anywhere
from bot.handlers.handler import Reply, renderer_for
from bot.handlers.incoming import Request
from bot.messages import Content
from bot.preferences.words import fold, letters, means, without
from bot.storage import groups, ratings, seasons
from bot.table.phrases import Refusal
from bot.transactions import UnitOfWork, season_keeping
from bot.views import honours, standings
from bot.views import seasons as season_views
from bot.views.renderer import paragraphs
from bot.views.seasons import ALL_TIME, THIS_SEASON
from engine import MODES

# Lines of each mode's table, and of the one mode that was asked for.
SHORT_TABLE, LONG_TABLE = 10, 30
_MODES = [Parameter(MODE.read) for _ in MODES]


def _period(text: str) -> int | str | None:
    """`all time`, `season`, `season 3` or `3`."""
    if (number := NUMBER.read(without(fold(text), "typed.season"))) is not None:
        return number
    if not all(map(letters, text.split())):
        return None
    if text == ALL_TIME or means(text, "typed.all_time"):
        return ALL_TIME
    return THIS_SEASON if text == THIS_SEASON or means(text, "typed.season") else None


_PERIOD = Parameter(_period)


async def top(work: UnitOfWork, request: Request) -> Reply:
    """The open season's tables if the group has seasons, and otherwise the all-time ones."""
    modes = sorted(set(filter(None, map(request.value, _MODES))))
    chat, length = request.place.address.chat, LONG_TABLE if modes else SHORT_TABLE
    connection, reader, period = work.connection, request.person, request.value(_PERIOD)
    await _follow_renames(work, request)
    renderer = await renderer_for(work, request)
    newest = await season_keeping.current(connection, chat, work.now)
    shown = None if period == ALL_TIME else newest
    if isinstance(period, int) and not (shown := await seasons.get(connection, chat, period)):
        raise Refusal("no_such_season", number=period)
    if shown:
        rows = await seasons.top(connection, shown, length, reader)
    else:
        rows = await ratings.top(connection, chat, length, reader)
    rows = [row for row in rows if row.mode in (modes or MODES)]
    if shown:
        zone = season_keeping.zone_of(await groups.preferences(connection, chat))
        text = season_views.table(renderer, shown, zone, rows, reader)
    else:
        title = renderer.text("season.title.all_time") if newest else None
        text = paragraphs(title, standings.top(renderer, rows, reader))
    keys = season_views.other_tables(renderer, shown, newest, modes) if newest else ()
    return Content(text, (keys,))


async def stats(work: UnitOfWork, request: Request) -> Reply:
    """A group learns nothing of the other groups in which he plays."""
    author = request.require_author()
    await _follow_renames(work, request)
    chat = None if request.is_private else request.place.address.chat
    renderer = await renderer_for(work, request)
    text = standings.stats(
        renderer,
        author.name,
        await ratings.tallies_of(work.connection, author.id, chat),
        await ratings.standings_of(work.connection, author.id, chat),
        "here" if chat else "everywhere",
    )
    earned = await ratings.honours_of(work.connection, author.id, chat)
    # As a page, so that he can forward it.
    return Content(paragraphs(text, honours.kept(renderer, earned)))


async def _follow_renames(work: UnitOfWork, request: Request) -> None:
    if request.author:
        await ratings.rename_person(work.connection, request.author.id, request.author.name)
    if not request.is_private:
        await ratings.rename_group(work.connection, request.place.address.chat, request.place.title)


FEATURE = Feature(
    commands=(
        Command("top", Route(top, takes=(*_MODES, _PERIOD)), menus=("group",)),
        anywhere("stats", Route(stats), "group", "private"),
    ),
    buttons={"top": Route(top, is_page=True, takes=(*_MODES, _PERIOD))},
)
