"""Planned games, and who has signed up for them."""

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, delete, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import people, plans, sign_ups
from bot.storage.upserts import overwrite, upsert
from bot.table.plan import Plan
from bot.table.state import Person

_PLAN = TypeAdapter(Plan)


async def get(connection: AsyncConnection, plan: str) -> Plan | None:
    return next(iter(await _locked(connection, plans.c.id == plan)), None)


async def of_chat(connection: AsyncConnection, chat: int) -> list[Plan]:
    """The soonest first."""
    return sorted(await _locked(connection, plans.c.chat == chat), key=lambda plan: plan.starts_at)


async def count_hosted_by(connection: AsyncConnection, person: int) -> int:
    return await connection.scalar(select(func.count()).where(plans.c.host == person)) or 0


async def naming(connection: AsyncConnection, person: int, chat: int | None = None) -> list[Plan]:
    """Those that he hosts or has signed up for, in one group or in all."""
    signed = select(sign_ups.c.plan).where(sign_ups.c.person == person)
    his = (plans.c.host == person) | plans.c.id.in_(signed)
    return await _locked(connection, his if chat is None else his & (plans.c.chat == chat))


async def save(connection: AsyncConnection, plan: Plan) -> None:
    row = {
        "id": plan.id,
        "chat": plan.place.address.chat,
        "host": plan.host.id if plan.host else None,
        "state": _PLAN.dump_json(plan).decode(),
    }
    await connection.execute(overwrite(connection, plans), row)


async def remove(connection: AsyncConnection, plan: str) -> None:
    await clear_sign_ups(connection, plan)
    await connection.execute(delete(plans).where(plans.c.id == plan))


async def signed_up(connection: AsyncConnection, plan: str) -> list[Person]:
    """In the order in which they signed up."""
    query = (
        select(sign_ups.c.person, sign_ups.c.name, people.c.language)
        .outerjoin(people, people.c.id == sign_ups.c.person)
        .where(sign_ups.c.plan == plan)
        .order_by(sign_ups.c.since, sign_ups.c.person)
    )
    return [Person(*row) for row in await connection.execute(query)]


async def sign_up(connection: AsyncConnection, plan: str, person: Person, now: float) -> None:
    row = {"plan": plan, "person": person.id, "name": person.name, "since": now}
    await connection.execute(upsert(connection, sign_ups).values(row).on_conflict_do_nothing())


async def sign_off(connection: AsyncConnection, plan: str, person: int) -> bool:
    """Says whether he had signed up."""
    leaving = delete(sign_ups).where(sign_ups.c.plan == plan, sign_ups.c.person == person)
    return bool((await connection.execute(leaving)).rowcount)


async def clear_sign_ups(connection: AsyncConnection, plan: str) -> None:
    await connection.execute(delete(sign_ups).where(sign_ups.c.plan == plan))


async def _locked(connection: AsyncConnection, condition: ColumnElement[bool]) -> list[Plan]:
    query = select(plans.c.state).where(condition).order_by(plans.c.id).with_for_update()
    return [_PLAN.validate_json(state) for state in await connection.scalars(query)]
