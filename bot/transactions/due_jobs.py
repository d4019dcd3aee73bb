"""Runs the timers that belong to no game, each in a transaction of its own."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace

from bot.storage import jobs
from bot.storage.errors import is_storage_trouble
from bot.storage.jobs import Job
from bot.table.setup import MINUTE
from bot.transactions import Transactions, UnitOfWork

log = logging.getLogger(__name__)

# The kind of job that calls `JobKind.reschedule` for all the others of its group.
RESCHEDULE = "reschedule"
ATTEMPTS = 3
# The games' own timers get their turn after this many jobs.
JOBS_A_ROUND = 20

JobHandler = Callable[[UnitOfWork, Job], Awaitable[None]]


@dataclass(frozen=True)
class JobKind:
    """What the jobs of one kind do."""

    # The row is gone by then, so a job that recurs schedules itself again. It may run late, after
    # an outage, but its work is committed exactly once.
    run: JobHandler
    # For a job that is due at an hour of its group's clock: called when the group's zone changes.
    reschedule: JobHandler | None = None


class DueJobs:
    def __init__(self, transactions: Transactions, kinds: Mapping[str, JobKind]) -> None:
        self._transactions = transactions
        self._kinds = {**kinds, RESCHEDULE: JobKind(self._reschedule)}

    async def next_due(self) -> float | None:
        """Never in the past: a job that another process has just added is not late."""
        async with self._transactions.database.reading() as connection:
            due = await jobs.next_due(connection)
        return None if due is None else max(due, self._transactions.clock.now())

    async def run_due(self) -> int:
        """Returns how many ran."""
        for count in range(JOBS_A_ROUND):
            due = await self.next_due()
            if due is None or due > self._transactions.clock.now() or not await self._run_one():
                return count
        return JOBS_A_ROUND

    async def _reschedule(self, work: UnitOfWork, cause: Job) -> None:
        for job in await jobs.of_chat(work.connection, cause.chat):
            if reschedule := self._kinds[job.kind].reschedule:
                await reschedule(work, job)

    async def _run_one(self) -> bool:
        now = self._transactions.clock.now()
        async with self._transactions.database.transaction() as connection:
            if not (job := await jobs.take_due(connection, now)):
                return False
            try:
                await self._transactions.run(
                    connection, lambda work: self._kinds[job.kind].run(work, job)
                )
            except Exception as error:
                if is_storage_trouble(error):
                    raise
                log.exception("A job of kind %s failed in chat %d.", job.kind, job.chat)
                if (failures := job.failures + 1) < ATTEMPTS:
                    again = replace(job, due_at=now + failures * MINUTE, failures=failures)
                    await jobs.schedule(connection, again)
        return True
