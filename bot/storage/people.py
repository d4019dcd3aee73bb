"""People, and the games in which they have a part."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from sqlalchemy import bindparam, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import games, parts, people
from bot.storage.upserts import overwrite
from bot.table.roster import Part

_PROFILE = select(people.c.language, people.c.reachable).where(people.c.id == bindparam("person"))
_GAMES = select(parts.c.game).where(parts.c.person == bindparam("person"), parts.c.present)
_GAMES_IN_ORDER = _GAMES.order_by(parts.c.since, parts.c.game)
_LIVE_GAME = select(parts.c.game).where(parts.c.person == bindparam("person"), parts.c.busy)


@dataclass(frozen=True)
class Profile:
    language: str | None = None
    # He has started the bot and not blocked it.
    reachable: bool = False


async def profile(connection: AsyncConnection, person: int) -> Profile:
    row = (await connection.execute(_PROFILE, {"person": person})).first()
    return Profile(*row) if row else Profile()


async def save(connection: AsyncConnection, person: int, profile: Profile) -> None:
    row = {"id": person, "language": profile.language, "reachable": profile.reachable}
    await connection.execute(overwrite(connection, people), row)


async def games_of(connection: AsyncConnection, person: int) -> list[str]:
    return list(await connection.scalars(_GAMES_IN_ORDER, {"person": person}))


async def live_game_of(connection: AsyncConnection, person: int) -> str | None:
    game: str | None = await connection.scalar(_LIVE_GAME, {"person": person})
    return game


async def left_a_game_since(
    connection: AsyncConnection, person: int, since: Mapping[str, float]
) -> bool:
    """`since` is by the game's pace."""
    recent = (parts.c.person == person, ~parts.c.present, parts.c.since >= min(since.values()))
    query = select(games.c.pace, parts.c.since).join_from(parts, games, parts.c.game == games.c.id)
    return any(at >= since[pace] for pace, at in await connection.execute(query.where(*recent)))


async def games_by_person(
    connection: AsyncConnection, among: Collection[int]
) -> dict[int, set[str]]:
    query = select(parts.c.person, parts.c.game).where(parts.c.person.in_(among), parts.c.present)
    found: dict[int, set[str]] = {person: set() for person in among}
    for person, game in await connection.execute(query):
        found[person].add(game)
    return found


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
        await connection.execute(overwrite(connection, parts), rows)


async def release_all(connection: AsyncConnection, game: str, now: float) -> None:
    freeing = update(parts).where(parts.c.game == game)
    await connection.execute(freeing.values(present=False, busy=False, since=now))
