"""Timers that belong to no game: a plan's next step, or an order from the command line."""

from dataclasses import asdict, dataclass, replace

from sqlalchemy import ColumnElement, delete, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import jobs
from bot.storage.upserts import overwrite

# The due time of a job that is to run as soon as the bot sees it.
AT_ONCE = 0.0

_NEXT_DUE = select(func.min(jobs.c.due_at))


@dataclass(frozen=True)
class Job:
    """One timer row. There is at most one for each kind, chat and subject."""

    # Names the function that runs it.
    kind: str
    # The group whose job it is, or 0. The job follows its group's migration, and goes with it.
    chat: int = 0
    # What it is about, such as a plan's id.
    subject: str = ""
    due_at: float = AT_ONCE
    # Anything else that its function needs.
    data: str = ""
    failures: int = 0


async def schedule(connection: AsyncConnection, job: Job) -> None:
    """Adds the job, or replaces the one of its kind, chat and subject."""
    await connection.execute(overwrite(connection, jobs), asdict(job))


async def cancel(connection: AsyncConnection, job: Job) -> bool:
    """Removes the job of this kind, chat and subject, and says whether there was one."""
    return bool((await connection.execute(delete(jobs).where(*_same_as(job)))).rowcount)


async def is_scheduled(connection: AsyncConnection, job: Job) -> bool:
    return await connection.scalar(select(jobs.c.kind).where(*_same_as(job))) is not None


async def of_chat(connection: AsyncConnection, chat: int) -> list[Job]:
    query = select(jobs).where(jobs.c.chat == chat).order_by(jobs.c.due_at, jobs.c.subject)
    return [Job(**row) for row in (await connection.execute(query.with_for_update())).mappings()]


async def next_due(connection: AsyncConnection) -> float | None:
    due: float | None = await connection.scalar(_NEXT_DUE)
    return due


async def take_due(connection: AsyncConnection, now: float) -> Job | None:
    """Removes and returns the earliest due job that no other worker is busy with."""
    query = select(jobs).where(jobs.c.due_at <= now).order_by(jobs.c.due_at).limit(1)
    row = (await connection.execute(query.with_for_update(skip_locked=True))).mappings().first()
    if row is None:
        return None
    await cancel(connection, job := Job(**row))
    return job


async def cancel_all(connection: AsyncConnection, chat: int) -> None:
    await connection.execute(delete(jobs).where(jobs.c.chat == chat))


async def move(connection: AsyncConnection, old: int, new: int) -> None:
    for job in await of_chat(connection, old):
        await schedule(connection, replace(job, chat=new))
    await cancel_all(connection, old)


def _same_as(job: Job) -> tuple[ColumnElement[bool], ...]:
    return jobs.c.chat == job.chat, jobs.c.kind == job.kind, jobs.c.subject == job.subject
