"""People, and the games in which they have a part."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from sqlalchemy import delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database import upsert
from bot.storage.schema import parts, people
from bot.table.roster import Part


@dataclass(frozen=True)
class Profile:
    language: str | None = None
    # He has started the bot and not blocked it.
    reachable: bool = False


async def profile(connection: AsyncConnection, person: int) -> Profile:
    query = select(people.c.language, people.c.reachable).where(people.c.id == person)
    row = (await connection.execute(query)).first()
    return Profile(*row) if row else Profile()


async def save(connection: AsyncConnection, person: int, profile: Profile) -> None:
    values = {"language": profile.language, "reachable": profile.reachable}
    adding = upsert(connection, people).values(id=person, **values)
    await connection.execute(adding.on_conflict_do_update(index_elements=["id"], set_=values))


async def games_of(connection: AsyncConnection, person: int) -> list[str]:
    query = select(parts.c.game).where(parts.c.person == person, parts.c.present)
    return list(await connection.scalars(query.order_by(parts.c.since, parts.c.game)))


async def live_game_of(connection: AsyncConnection, person: int) -> str | None:
    query = select(parts.c.game).where(parts.c.person == person, parts.c.present, parts.c.busy)
    game: str | None = await connection.scalar(query)
    return game


async def left_a_game_since(connection: AsyncConnection, person: int, since: float) -> bool:
    recent = (parts.c.person == person, ~parts.c.present, parts.c.since >= since)
    return await connection.scalar(select(parts.c.game).where(*recent).limit(1)) is not None


async def in_several_games(connection: AsyncConnection, among: Collection[int]) -> set[int]:
    query = select(parts.c.person).where(parts.c.person.in_(among), parts.c.present)
    return set(await connection.scalars(query.group_by(parts.c.person).having(func.count() > 1)))


async def change_parts(
    connection: AsyncConnection,
    game: str,
    before: Mapping[int, Part],
    after: Mapping[int, Part],
    now: float,
) -> None:
    if dropped := before.keys() - after.keys():
        await connection.execute(
            delete(parts).where(parts.c.game == game, parts.c.person.in_(dropped))
        )
    rows = [
        {"game": game, "person": person, "present": part.present, "busy": part.busy, "since": now}
        for person, part in after.items()
        if before.get(person) != part
    ]
    if rows:
        adding = upsert(connection, parts)
        changes = {name: adding.excluded[name] for name in ("present", "busy", "since")}
        await connection.execute(
            adding.on_conflict_do_update(index_elements=["game", "person"], set_=changes), rows
        )


async def release_all(connection: AsyncConnection, game: str, now: float) -> None:
    freeing = update(parts).where(parts.c.game == game)
    await connection.execute(freeing.values(present=False, busy=False, since=now))
