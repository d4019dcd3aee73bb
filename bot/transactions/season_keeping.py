"""Beginning and ending a group's seasons, and counting a game in the open one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.preferences.stored import Preferences
from bot.statistics.ratings import results, skill
from bot.statistics.ratings.seasons import Season, next_month
from bot.storage import groups, jobs, seasons
from bot.storage.jobs import Job
from bot.table.state import Table
from engine import MODES

# The kinds of job that end a monthly season, and that announce an ended one.
MONTH_END = "month_end"
ANNOUNCEMENT = "season_announcement"


def zone_of(chosen: Preferences) -> str:
    """The group's time zone, or else that of its usual mode."""
    return chosen.time_zone or MODES[chosen.usual_mode or next(iter(MODES))].defaults.time_zone


async def current(connection: AsyncConnection, chat: int, now: float) -> Season | None:
    """Brings the seasons in line with the calendar and the setting, and returns the open one.

    Whatever reads or counts calls this, so nothing falls into a month that is over, however late
    its job runs. While seasons are off it returns None, and the open season waits as it is.
    """
    chosen = await groups.preferences(connection, chat)
    stored = next(iter(await seasons.latest(connection, chat, 1)), None)
    if not stored and chosen.seasons == "off":
        return None
    season, zone = stored or Season(chat, 1, now), zone_of(chosen)
    if (due := season.due_at(zone)) is not None and due <= now:
        season = await end(connection, season, max(due, season.started_at), now)
    ends_on = season.ends_on or next_month(now, zone)
    season = replace(season, ends_on=ends_on if chosen.seasons == "monthly" else None)
    if season != stored:
        await seasons.save(connection, season)
    if (due := season.due_at(zone)) is not None:
        await jobs.schedule(connection, Job(MONTH_END, chat, due_at=due))
    return None if chosen.seasons == "off" else season


async def end(connection: AsyncConnection, season: Season, at: float, now: float) -> Season:
    """Returns the next season, as it is stored. An empty one is neither kept nor announced."""
    following = Season(season.chat, season.number, now, topic=season.topic)
    if await seasons.has_ratings(connection, season):
        await seasons.fix_places(connection, season)
        await seasons.save(connection, replace(season, ended_at=at))
        await jobs.schedule(connection, Job(ANNOUNCEMENT, season.chat, str(season.number)))
        following = replace(following, number=season.number + 1)
    await seasons.save(connection, following)
    return following


async def count_game(
    connection: AsyncConnection,
    table: Table,
    camps: Sequence[skill.Camp],
    everybody: Sequence[results.Result],
    rated: Sequence[results.Result],
    all_time: Mapping[skill.Key, skill.Skill],
    now: float,
) -> None:
    """People start each season level. What the group has learnt of its sides' odds still holds."""
    address, mode = table.place.address, table.setup.mode
    if not (season := await current(connection, address.chat, now)):
        return
    before = await seasons.skills(connection, season, mode, [r.person.id for r in everybody])
    before.update((key, edge) for key, edge in all_time.items() if isinstance(key, str))
    after = skill.rate(camps, everybody, before, results.lone_sides(mode))
    await seasons.save_skills(connection, season, mode, rated, after)
    await seasons.save(connection, replace(season, topic=address.topic or 0))
