"""Jobs that go through many finished games, a few to a transaction, so that nobody waits."""

from bot.storage import forgetting, jobs, retention
from bot.storage.jobs import Job
from bot.table import anonymity
from bot.table.setup import DAY
from bot.transactions.due_jobs import JobKind
from bot.transactions.unit_of_work import UnitOfWork

ERASED_AT_A_TIME = 10
DELETED_AT_A_TIME = 100

DELETE_OLD_GAMES = Job("delete_old_games")
_ERASE = "erase_person"


async def erase_from_finished_games(work: UnitOfWork, person: int) -> None:
    """Erases him from some of the finished games that are marked for it. A job does the rest."""
    connection = work.connection
    ids = await forgetting.due_in_finished(connection, person, ERASED_AT_A_TIME)
    lost = await forgetting.blank_written_off(connection, ids)
    for table in await work.load([game for game in ids if game not in lost]):
        anonymity.forget(table, person)
        work.accept_parts(table)
    await forgetting.unmark(connection, person, ids)
    if len(ids) == ERASED_AT_A_TIME:
        await jobs.schedule(connection, Job(_ERASE, subject=str(person), due_at=work.now))


async def _erase(work: UnitOfWork, job: Job) -> None:
    await erase_from_finished_games(work, int(job.subject))


async def _delete_old_games(work: UnitOfWork, job: Job) -> None:
    if days := work.bot_context.settings.keep_games_days:
        before = work.now - days * DAY
        count = await retention.delete_ended_before(work.connection, before, DELETED_AT_A_TIME)
        if count == DELETED_AT_A_TIME:
            await jobs.schedule(work.connection, Job(job.kind, due_at=work.now))


JOBS = {_ERASE: JobKind(_erase), DELETE_OLD_GAMES.kind: JobKind(_delete_old_games)}
