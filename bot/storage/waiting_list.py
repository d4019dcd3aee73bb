"""Who asked with `/nextgame` to be called to a group's next lobby, or to all of them."""

from collections.abc import Collection

from sqlalchemy import case, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import waiting_list
from bot.storage.upserts import upsert
from bot.table.setup import DAY

# For a person's standing requests in all groups together.
CALLS_A_DAY = 3

_ROW = waiting_list.c


async def join(
    connection: AsyncConnection, chat: int, person: int, language: str, *, standing: bool
) -> bool:
    """Returns whether his request is now a standing one: asking once more does not end that."""
    adding = upsert(connection, waiting_list).values(
        chat=chat, person=person, language=language, standing=standing
    )
    changes = {"standing": _ROW.standing | adding.excluded.standing}
    adding = adding.on_conflict_do_update(index_elements=["chat", "person"], set_=changes)
    return bool(await connection.scalar(adding.returning(_ROW.standing)))


async def make_standing(connection: AsyncConnection, chat: int, person: int) -> bool:
    """Says whether he had a request there."""
    his = update(waiting_list).where(_ROW.chat == chat, _ROW.person == person)
    return bool((await connection.execute(his.values(standing=True))).rowcount)


async def leave(connection: AsyncConnection, person: int, chat: int | None = None) -> bool:
    """In one group or in all. Says whether he had asked."""
    his = [_ROW.person == person, *([] if chat is None else [_ROW.chat == chat])]
    return bool((await connection.execute(delete(waiting_list).where(*his))).rowcount)


async def due_a_call(
    connection: AsyncConnection, chat: int, now: float
) -> list[tuple[int, str, bool]]:
    """Each person, his language and whether his request stands, unless he has had his calls."""
    other = waiting_list.alias().c
    recent = select(func.coalesce(func.sum(other.calls), 0)).where(
        other.person == _ROW.person, other.first_call_at > now - DAY
    )
    query = select(_ROW.person, _ROW.language, _ROW.standing).where(
        _ROW.chat == chat, ~_ROW.standing | (recent.scalar_subquery() < CALLS_A_DAY)
    )
    return [tuple(row) for row in await connection.execute(query.order_by(_ROW.person))]


async def note_calls(
    connection: AsyncConnection, chat: int, called: Collection[int], now: float
) -> None:
    """Notes that a lobby has opened: single requests are spent, and standing ones count a call."""
    await connection.execute(delete(waiting_list).where(_ROW.chat == chat, ~_ROW.standing))
    is_same_day = _ROW.first_call_at > now - DAY
    await connection.execute(
        update(waiting_list)
        .where(_ROW.chat == chat, _ROW.person.in_(called))
        .values(
            calls=case((is_same_day, _ROW.calls + 1), else_=1),
            first_call_at=case((is_same_day, _ROW.first_call_at), else_=now),
        )
    )


async def clear(connection: AsyncConnection, chat: int) -> None:
    await connection.execute(delete(waiting_list).where(_ROW.chat == chat))


async def move(connection: AsyncConnection, old: int, new: int) -> None:
    asked_anew = select(_ROW.person).where(_ROW.chat == new)
    moving = update(waiting_list).where(_ROW.chat == old, _ROW.person.not_in(asked_anew))
    await connection.execute(moving.values(chat=new))
    await clear(connection, old)
