"""`/seasons` and `/newseason`, and the jobs that end a month and announce its champions."""

from dataclasses import replace

from bot.handlers.declarations import Command, Feature, Route
from bot.handlers.handler import Reply, renderer_for
from bot.handlers.incoming import Request
from bot.handlers.preferences import save_preferences
from bot.messages import Address, Content, Post, Priority
from bot.statistics.ratings.seasons import Season
from bot.storage import groups, seasons
from bot.storage.jobs import Job
from bot.table.phrases import Refusal
from bot.transactions import UnitOfWork, season_keeping
from bot.transactions.due_jobs import JobKind
from bot.views import seasons as season_views
from locales import DEFAULT_LANGUAGE

# The past seasons that `/seasons` lists.
LISTED = 6
# An announcement shows so many places of each table, in at most so many lines.
PODIUM, PODIUM_LINES = 3, 10


async def list_past(work: UnitOfWork, request: Request) -> Reply:
    chat, connection = request.place.address.chat, work.connection
    is_on = await season_keeping.current(connection, chat, work.now) is not None
    ended = (await seasons.latest(connection, chat, LISTED + 1))[1:]
    past = [(season, await seasons.champions(connection, season)) for season in ended]
    zone = season_keeping.zone_of(await groups.preferences(connection, chat))
    return season_views.listing(await renderer_for(work, request), past, zone, is_on=is_on)


async def ask(work: UnitOfWork, request: Request) -> Reply:
    season = await _season_to_end(work, request)
    return season_views.question(await renderer_for(work, request), season.number if season else 0)


async def begin(work: UnitOfWork, request: Request) -> Reply:
    """The button names the season that it ends, so a second tap cannot end the next one."""
    chat, renderer = request.place.address.chat, await renderer_for(work, request)
    season = await _season_to_end(work, request)
    if request.number(0) != (season.number if season else 0):
        raise Refusal("season_has_changed")
    if season:
        await season_keeping.end(work.connection, season, work.now, work.now)
    chosen = await groups.preferences(work.connection, chat)
    if chosen.seasons == "off":
        await save_preferences(work, chat, replace(chosen, seasons="manual"))
    following = await season_keeping.current(work.connection, chat, work.now)
    assert following
    if season:
        return Content(renderer.text("season.ended", number=season.number))
    return Content(renderer.text("season.begun", number=following.number))


async def keep(work: UnitOfWork, request: Request) -> Reply:
    _require_admin(request)
    return Content((await renderer_for(work, request)).text("season.unchanged"))


async def end_month(work: UnitOfWork, job: Job) -> None:
    await season_keeping.current(work.connection, job.chat, work.now)


async def announce(work: UnitOfWork, job: Job) -> None:
    if not (season := await seasons.get(work.connection, job.chat, int(job.subject))):
        return
    chosen = await groups.preferences(work.connection, job.chat)
    best = await seasons.top(work.connection, season, PODIUM_LINES)
    text = season_views.announcement(
        work.renderer(chosen.language or DEFAULT_LANGUAGE),
        season,
        await seasons.champions(work.connection, season),
        [standing for standing in best if standing.place <= PODIUM],
        goes_on=chosen.seasons != "off",
    )
    address = Address(job.chat, season.topic or None)
    work.send(Post(to=address, content=Content(text), priority=Priority.PROMPT))


def _require_admin(request: Request) -> None:
    if request.is_private:
        raise Refusal("stale")
    if not request.is_admin:
        raise Refusal("seasons_are_for_admins")


async def _season_to_end(work: UnitOfWork, request: Request) -> Season | None:
    """None if seasons are off, and no season with ratings waits."""
    _require_admin(request)
    chat = request.place.address.chat
    running = await season_keeping.current(work.connection, chat, work.now)
    for season in await seasons.latest(work.connection, chat, 1):
        if await seasons.has_ratings(work.connection, season):
            return season
    if running:
        raise Refusal("season_is_empty", number=running.number)
    return None


JOBS = {
    season_keeping.MONTH_END: JobKind(end_month, reschedule=end_month),
    season_keeping.ANNOUNCEMENT: JobKind(announce),
}

FEATURE = Feature(
    commands=(
        Command("seasons", Route(list_past), menus=("group",)),
        Command("newseason", Route(ask, checks_author=True), menus=("host",)),
    ),
    buttons={
        "seasons": Route(list_past, is_page=True),
        "newseason": Route(begin, checks_author=True),
        "keepseason": Route(keep, checks_author=True),
    },
)
