"""Greeting a group to which the bot was added, but not one that has only become a supergroup.

Telegram reports both alike, and tells the difference in a service message before or after.
So the greeting is a job, which that message brings forward or cancels.
"""

from dataclasses import replace

from pydantic import TypeAdapter

from bot.handlers.handler import renderer_for
from bot.handlers.incoming import BotStatus
from bot.messages import Post, Priority
from bot.storage import jobs
from bot.storage.jobs import Job
from bot.table.setup import HOUR
from bot.transactions import UnitOfWork
from bot.transactions.due_jobs import JobKind
from bot.views import guide

# Its data is the bot's latest status in the group.
GREET = "greet"
# While this job waits, its group is known to be an old one under a new id.
FORGET_UPGRADE = "forget_upgrade"
# A large group may show no service message when somebody joins.
WAIT_SECONDS = 3.0

_STATUS = TypeAdapter(BotStatus)


async def note_status(work: UnitOfWork, status: BotStatus) -> None:
    """Plans the greeting if the bot seems to be new there, or keeps a planned one up to date."""
    chat = status.place.address.chat
    if status.was_present:
        job = await _planned(work, chat)
    elif await jobs.is_scheduled(work.connection, Job(FORGET_UPGRADE, chat)):
        job = None
    else:
        job = Job(GREET, chat, due_at=work.now + WAIT_SECONDS)
    if job:
        await jobs.schedule(work.connection, replace(job, data=_STATUS.dump_json(status).decode()))


async def greet_now(work: UnitOfWork, chat: int) -> None:
    """Sends the planned greeting at once: a service message has confirmed the bot's arrival."""
    if job := await _planned(work, chat):
        await jobs.cancel(work.connection, job)
        await _greet(work, job)


async def note_upgrade(work: UnitOfWork, chat: int) -> BotStatus | None:
    """Keeps the new supergroup from being greeted. Returns the bot's status there, if known."""
    await jobs.schedule(work.connection, Job(FORGET_UPGRADE, chat, due_at=work.now + HOUR))
    if not (job := await _planned(work, chat)):
        return None
    await jobs.cancel(work.connection, job)
    return _STATUS.validate_json(job.data)


async def _planned(work: UnitOfWork, chat: int) -> Job | None:
    found = await jobs.of_chat(work.connection, chat)
    return next((job for job in found if job.kind == GREET), None)


async def _greet(work: UnitOfWork, job: Job) -> None:
    status = _STATUS.validate_json(job.data)
    address = status.place.address
    if address.chat == job.chat and not (status.is_old or await work.tables_in(job.chat)):
        greeting = guide.choose_mode(await renderer_for(work, status), "guide.greeting")
        work.send(Post(to=address, content=greeting, priority=Priority.REPLY))


async def _expire(work: UnitOfWork, job: Job) -> None:
    """Does nothing: the removal of the job's row is all that was due."""


JOBS = {GREET: JobKind(_greet), FORGET_UPGRADE: JobKind(_expire)}
