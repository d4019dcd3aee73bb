"""How many games, groups and players each day had, by mode and language.

A game that was dealt counts on the day on which it ends, in UTC. Nobody may count twice in a day,
so ids are logged until the day is over; then only the counts are kept.
"""

import secrets
from dataclasses import dataclass
from itertools import product
from typing import Any

from sqlalchemy import ColumnElement, Select, delete, func, insert, literal, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import usage, usage_log
from bot.storage.upserts import upsert
from bot.table.setup import DAY, MINUTE
from bot.table.state import Table

# In place of a mode or a language: all of them.
ALL = ""
# Each game is also logged under this id, so that one with no person left in it counts.
_NOBODY = 0
# A game that ends just before midnight may be committed just after it.
_MARGIN = 10 * MINUTE
_COUNTS = ("games", "groups", "players")


@dataclass(frozen=True, order=True)
class Usage:
    """One day's counts. The day is counted from the Unix epoch."""

    day: int
    mode: str
    language: str
    games: int
    groups: int
    players: int


def day_of(instant: float) -> int:
    return int(instant // DAY)


async def log_game(connection: AsyncConnection, table: Table, now: float) -> None:
    players = {person.id for chair in table.chairs for person in chair.people}
    shared = {
        "game": table.id,
        "chat": table.place.address.chat,
        "day": day_of(now),
        "mode": table.setup.mode,
        "language": table.setup.language,
    }
    rows = [shared | {"person": person} for person in {_NOBODY, *players}]
    await connection.execute(insert(usage_log), rows)


async def sum_up_past_days(connection: AsyncConnection, now: float) -> None:
    """Turns the log of the days that are over into counts."""
    is_past = usage_log.c.day < day_of(now - _MARGIN)
    # The lock makes a second worker wait, and then find nothing.
    oldest = select(usage_log.c.day).where(is_past).order_by(usage_log.c.game, usage_log.c.person)
    if await connection.scalar(oldest.limit(1).with_for_update()) is None:
        return
    for query in _counting(is_past):
        adding = upsert(connection, usage).from_select(list(usage.c), query)
        # A day comes twice only if the clock was set back.
        sums = {name: usage.c[name] + adding.excluded[name] for name in _COUNTS}
        keys = list(usage.primary_key)
        await connection.execute(adding.on_conflict_do_update(index_elements=keys, set_=sums))
    await connection.execute(delete(usage_log).where(is_past))


async def since(connection: AsyncConnection, day: int) -> list[Usage]:
    """For each day from this one on: each mode and language, each alone, and all together."""
    summed = select(usage).where(usage.c.day >= day)
    rows = await connection.execute(summed.union_all(*_counting(usage_log.c.day >= day)))
    return sorted(Usage(*row) for row in rows)


async def forget(connection: AsyncConnection, person: int) -> None:
    """Takes a person's id out of the usage log.

    He still counts, under a number that is nobody's: Telegram's ids are positive.
    """
    nobody = -1 - secrets.randbits(62)
    await connection.execute(
        update(usage_log).where(usage_log.c.person == person).values(person=nobody)
    )


async def move(connection: AsyncConnection, old: int, new: int) -> None:
    await connection.execute(update(usage_log).where(usage_log.c.chat == old).values(chat=new))


def _counting(condition: ColumnElement[bool]) -> list[Select[Any]]:
    log = usage_log.c
    counts = (
        func.count(log.game.distinct()),
        func.count(log.chat.distinct()),
        func.count(func.nullif(log.person, _NOBODY).distinct()),
    )
    return [
        select(log.day, *(literal(ALL) if key is None else key for key in keys), *counts)
        .where(condition)
        .group_by(log.day, *(key for key in keys if key is not None))
        for keys in product((None, log.mode), (None, log.language))
    ]
