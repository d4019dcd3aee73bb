"""Each person's results, and the ratings of each group and mode."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import ColumnElement, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.statistics.ratings.results import Result
from bot.statistics.ratings.skill import POINTS_A_UNIT, START, Key, Skill
from bot.statistics.ratings.standing import Standing, Tally
from bot.storage.schema import edges, games, groups, ratings, results, season_ratings
from bot.storage.upserts import overwrite, upsert
from bot.table.names import group_label
from bot.table.state import Table


async def add_results(connection: AsyncConnection, game: str, new: Sequence[Result]) -> None:
    """Fails if the game has been counted before."""
    if new:
        rows = [
            {"person": r.person.id, "role": r.role, "side": r.side, "outcome": r.outcome}
            | {"honours": " ".join(r.honours) or None}
            for r in new
        ]
        await connection.execute(insert(results).values(game=game), rows)


async def lock_skills(
    connection: AsyncConnection, table: Table, people: Collection[int]
) -> dict[Key, Skill]:
    """Of those people and of the sides. Two games that end together in a group take turns."""
    chat, mode = table.place.address.chat, table.setup.mode
    await connection.execute(select(groups.c.id).where(groups.c.id == chat).with_for_update())
    theirs = select(ratings.c.person, ratings.c.mu, ratings.c.sigma).where(
        ratings.c.chat == chat, ratings.c.mode == mode, ratings.c.person.in_(people)
    )
    sides = select(edges.c.name, edges.c.mu, edges.c.sigma).where(
        edges.c.chat == chat, edges.c.mode == mode
    )
    rows = [*await connection.execute(theirs), *await connection.execute(sides)]
    return {key: Skill(mu, sigma) for key, mu, sigma in rows}


async def save_skills(
    connection: AsyncConnection, table: Table, rated: Sequence[Result], skills: Mapping[Key, Skill]
) -> None:
    def columns(key: Key) -> dict[str, object]:
        chat, mode, skill = table.place.address.chat, table.setup.mode, skills[key]
        return {"chat": chat, "mode": mode, "mu": skill.mu, "sigma": skill.sigma}

    people = [
        columns(result.person.id)
        | {"person": result.person.id, "name": result.person.name, "title": table.place.title}
        | {"games": 1, "wins": int(result.outcome == "won")}
        for result in rated
    ]
    if people:
        adding = upsert(connection, ratings)
        new = {name: adding.excluded[name] for name in ("name", "title", "mu", "sigma")}
        sums = {name: ratings.c[name] + adding.excluded[name] for name in ("games", "wins")}
        await connection.execute(
            adding.on_conflict_do_update(index_elements=ratings.primary_key, set_={**new, **sums}),
            people,
        )
    if sides := [columns(key) | {"name": key} for key in skills if isinstance(key, str)]:
        await connection.execute(overwrite(connection, edges), sides)


async def move(connection: AsyncConnection, old: int, new: int) -> None:
    """A group became a supergroup. A second call finds nothing under the old id."""
    for table in (ratings, edges):
        taken = await connection.execute(delete(table).where(table.c.chat == old).returning(table))
        if rows := [{**row, "chat": new} for row in taken.mappings()]:
            await connection.execute(upsert(connection, table).on_conflict_do_nothing(), rows)


async def rename_person(connection: AsyncConnection, person: int, name: str) -> None:
    for table in (ratings, season_ratings):
        outdated = (table.c.person == person, table.c.name != name)
        await connection.execute(update(table).where(*outdated).values(name=name))


async def rename_group(connection: AsyncConnection, chat: int, title: str) -> None:
    outdated = (ratings.c.chat == chat, ratings.c.title != title)
    await connection.execute(update(ratings).where(*outdated).values(title=title))


async def top(
    connection: AsyncConnection, chat: int, length: int, reader: int | None
) -> list[Standing]:
    """The first lines of each of a group's tables, and the reader's own."""
    return await _standings(connection, ratings.c.chat == chat, length, reader)


async def standings_of(
    connection: AsyncConnection, person: int, chat: int | None = None
) -> list[Standing]:
    his_groups = select(ratings.c.chat).where(ratings.c.person == person).correlate(None)
    return await _standings(
        connection, ratings.c.chat.in_([chat] if chat else his_groups), 0, person
    )


async def tallies_of(
    connection: AsyncConnection, person: int, chat: int | None = None
) -> list[Tally]:
    kind = (games.c.mode, results.c.role, results.c.side, results.c.outcome)
    query = (
        select(*kind, func.count())
        .join_from(results, games, results.c.game == games.c.id)
        .where(results.c.person == person, *([games.c.chat == chat] if chat else []))
    )
    return [Tally(*row) for row in await connection.execute(query.group_by(*kind))]


async def honours_of(
    connection: AsyncConnection, person: int, chat: int | None = None
) -> Counter[str]:
    """How often he has earned each honour."""
    query = (
        select(results.c.honours)
        .join_from(results, games, results.c.game == games.c.id)
        .where(results.c.person == person, results.c.honours.is_not(None))
        .where(*([games.c.chat == chat] if chat else []))
    )
    return Counter(honour for row in await connection.scalars(query) for honour in row.split())


async def _standings(
    connection: AsyncConnection, in_groups: ColumnElement[bool], length: int, person: int | None
) -> list[Standing]:
    one_table = (ratings.c.chat, ratings.c.mode)
    best_first = (ratings.c.mu.desc(), ratings.c.games.desc(), ratings.c.person)
    line = func.row_number().over(partition_by=one_table, order_by=best_first).label("line")
    # Whoever is shown the same points has the same place.
    points = func.round(START + POINTS_A_UNIT * ratings.c.mu)
    place = func.rank().over(partition_by=one_table, order_by=points.desc()).label("place")
    among = func.count().over(partition_by=one_table).label("among")
    ranked = select(ratings, line, place, among).where(in_groups).subquery()
    query = select(ranked).where((ranked.c.line <= length) | (ranked.c.person == person))
    ordered = query.order_by(ranked.c.mode, ranked.c.chat, ranked.c.line)
    rows = (await connection.execute(ordered)).all()
    titles = {(row.title, row.chat) for row in rows}
    return [
        Standing(
            group_label(r.title, r.chat, titles),
            r.mode,
            r.person,
            r.name,
            r.line,
            r.place,
            r.among,
            Skill(r.mu).points,
            r.games,
            r.wins,
        )
        for r in rows
    ]
