"""A group's seasons, and each season's own ratings."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict

from sqlalchemy import ColumnElement, Subquery, delete, exists, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.statistics.ratings.results import Result
from bot.statistics.ratings.seasons import Season
from bot.statistics.ratings.skill import POINTS_A_UNIT, START, Key, Skill
from bot.statistics.ratings.standing import Standing
from bot.storage.schema import season_ratings as rated
from bot.storage.schema import seasons
from bot.storage.upserts import overwrite, upsert


async def latest(connection: AsyncConnection, chat: int, most: int) -> list[Season]:
    """The newest first. That one is open, and all others have ended."""
    query = select(seasons).where(seasons.c.chat == chat).order_by(seasons.c.number.desc())
    return [Season(**row) for row in (await connection.execute(query.limit(most))).mappings()]


async def get(connection: AsyncConnection, chat: int, number: int) -> Season | None:
    query = select(seasons).where(seasons.c.chat == chat, seasons.c.number == number)
    row = (await connection.execute(query)).mappings().first()
    return Season(**row) if row else None


async def save(connection: AsyncConnection, season: Season) -> None:
    await connection.execute(overwrite(connection, seasons), asdict(season))


async def has_ratings(connection: AsyncConnection, season: Season) -> bool:
    return bool(await connection.scalar(select(exists().where(*_of(season)))))


async def skills(
    connection: AsyncConnection, season: Season, mode: str, people: Collection[int]
) -> dict[Key, Skill]:
    query = select(rated).where(*_of(season), rated.c.mode == mode, rated.c.person.in_(people))
    return {row.person: Skill(row.mu, row.sigma) for row in await connection.execute(query)}


async def save_skills(
    connection: AsyncConnection,
    season: Season,
    mode: str,
    results: Sequence[Result],
    after: Mapping[Key, Skill],
) -> None:
    rows = [
        {"chat": season.chat, "season": season.number, "mode": mode, **asdict(after[r.person.id])}
        | {"person": r.person.id, "name": r.person.name}
        | {"games": 1, "wins": int(r.outcome == "won")}
        for r in results
    ]
    adding = upsert(connection, rated)
    new = {name: adding.excluded[name] for name in ("name", "mu", "sigma")}
    sums = {name: rated.c[name] + adding.excluded[name] for name in ("games", "wins")}
    await connection.execute(
        adding.on_conflict_do_update(index_elements=rated.primary_key, set_={**new, **sums}), rows
    )


async def fix_places(connection: AsyncConnection, season: Season) -> None:
    """Stores the final places, so that nobody moves up when another is forgotten."""
    ranked = _ranked(season)
    same = (rated.c.mode == ranked.c.mode, rated.c.person == ranked.c.person)
    await connection.execute(
        update(rated).where(*_of(season), *same).values(final_place=ranked.c.place)
    )


async def top(
    connection: AsyncConnection, season: Season, length: int, reader: int | None = None
) -> list[Standing]:
    """The first lines of each of a season's tables, and the reader's own."""
    ranked = _ranked(season)
    return await _standings(
        connection, ranked, (ranked.c.line <= length) | (ranked.c.person == reader)
    )


async def champions(connection: AsyncConnection, season: Season) -> list[Standing]:
    """All who share a first place, if they have won a game."""
    ranked = _ranked(season)
    return await _standings(connection, ranked, (ranked.c.place == 1) & (ranked.c.wins > 0))


async def move(connection: AsyncConnection, old: int, new: int) -> None:
    """A group became a supergroup. A second call finds nothing under the old id."""
    for table in (seasons, rated):
        taken = await connection.execute(delete(table).where(table.c.chat == old).returning(table))
        if rows := [{**row, "chat": new} for row in taken.mappings()]:
            await connection.execute(overwrite(connection, table), rows)


def _of(season: Season) -> tuple[ColumnElement[bool], ...]:
    return rated.c.chat == season.chat, rated.c.season == season.number


def _ranked(season: Season) -> Subquery:
    best_first = (rated.c.mu.desc(), rated.c.games.desc(), rated.c.person)
    line = func.row_number().over(partition_by=rated.c.mode, order_by=best_first).label("line")
    # Whoever is shown the same points has the same place.
    points = func.round(START + POINTS_A_UNIT * rated.c.mu)
    rank = func.rank().over(partition_by=rated.c.mode, order_by=points.desc())
    place = func.coalesce(rated.c.final_place, rank).label("place")
    among = func.count().over(partition_by=rated.c.mode).label("among")
    return select(rated, line, place, among).where(*_of(season)).subquery()


async def _standings(
    connection: AsyncConnection, ranked: Subquery, which: ColumnElement[bool]
) -> list[Standing]:
    query = select(ranked).where(which).order_by(ranked.c.mode, ranked.c.line)
    return [
        Standing("", r.mode, r.person, r.name, r.line, r.place, r.among, points, r.games, r.wins)
        for r in await connection.execute(query)
        for points in [Skill(r.mu).points]
    ]
