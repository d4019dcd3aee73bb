"""Opens units of work, in a transaction of their own or in a savepoint of the caller's."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import Clock
from bot.storage.database import Database
from bot.storage.errors import StorageUnavailable, is_outage, is_storage_trouble
from bot.table.state import Table
from bot.transactions import faults
from bot.transactions.game_fault import GameFault, blame
from bot.transactions.unit_of_work import BotContext, UnitOfWork

T = TypeVar("T")
R = TypeVar("R")


class Transactions:
    def __init__(self, database: Database, bot_context: BotContext, clock: Clock) -> None:
        self.database = database
        self.clock = clock
        self._bot_context = bot_context

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[UnitOfWork]:
        """A unit of work that is flushed and committed at the end."""
        async with self.database.transaction() as connection:
            work = UnitOfWork(connection, self._bot_context, self.clock.now())
            yield work
            await work.flush()

    async def commit(self, job: Callable[[UnitOfWork, T], Awaitable[R]], argument: T) -> R:
        """Runs a job in a transaction of its own."""
        async with self.transaction() as work:
            return await job(work, argument)

    async def commit_batch(
        self,
        items: Sequence[T],
        job: Callable[[UnitOfWork, Sequence[T]], Awaitable[R]],
        recover: Callable[[T, Exception], Awaitable[R]],
    ) -> AsyncIterator[R]:
        """Runs a job on all the items in one transaction or, if that fails, on each in its own.

        Yields the result of each commit. An item that fails even alone goes to `recover`.
        """
        try:
            result = await self.commit(job, items)
        except Exception as error:
            if is_outage(error):
                raise
        else:
            yield result
            return
        for item in items:
            try:
                result = await self.commit(job, [item])
            except StorageUnavailable:
                raise
            except Exception as error:
                result = await recover(item, error)
            yield result

    async def run(
        self, connection: AsyncConnection, job: Callable[[UnitOfWork], Awaitable[None]]
    ) -> None:
        """Runs a job in a savepoint. If it meets a faulty game, pauses that and tries again."""
        for _ in range(2):
            try:
                async with self._savepoint(connection) as work:
                    await job(work)
                return
            except GameFault as fault:
                await self._contain(connection, fault)

    async def run_on_game(
        self,
        connection: AsyncConnection,
        game: str,
        job: Callable[[UnitOfWork, Table], Awaitable[None]],
    ) -> None:
        """Runs a job on one game in a savepoint. Any error pauses that game."""
        try:
            async with self._savepoint(connection) as work:
                if table := await work.table(game):
                    await job(work, table)
        except Exception as error:
            if is_storage_trouble(error):
                raise
            await self._contain(connection, blame(game, error))

    async def pause_faulty(self, fault: GameFault) -> None:
        """Pauses the game that failed, in a transaction of its own."""
        async with self.database.transaction() as connection:
            await self._contain(connection, fault)

    async def _contain(self, connection: AsyncConnection, fault: GameFault) -> None:
        await faults.contain(fault, partial(self._savepoint, connection))

    @asynccontextmanager
    async def _savepoint(self, connection: AsyncConnection) -> AsyncIterator[UnitOfWork]:
        async with connection.begin_nested():
            work = UnitOfWork(connection, self._bot_context, self.clock.now())
            yield work
            await work.flush()
