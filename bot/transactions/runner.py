"""Opens each piece of work, in a transaction of its own or inside somebody else's."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import Clock
from bot.storage.database import Database
from bot.storage.errors import is_storage_trouble
from bot.table.state import Table
from bot.transactions import faults
from bot.transactions.unit_of_work import BotContext, GameFault, UnitOfWork


class Transactions:
    def __init__(self, database: Database, bot_context: BotContext, clock: Clock) -> None:
        self.database = database
        self.clock = clock
        self._bot_context = bot_context

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[UnitOfWork]:
        async with self.database.transaction() as connection:
            work = UnitOfWork(connection, self._bot_context, self.clock.now())
            yield work
            await work.flush()

    async def run(
        self, connection: AsyncConnection, job: Callable[[UnitOfWork], Awaitable[None]]
    ) -> None:
        """If the job runs into a faulty game, that is paused and the job is tried again."""
        for _ in range(2):
            try:
                async with self._savepoint(connection) as work:
                    await job(work)
                return
            except GameFault as fault:
                await self.contain(connection, fault)

    async def run_on_game(
        self,
        connection: AsyncConnection,
        game: str,
        job: Callable[[UnitOfWork, Table], Awaitable[None]],
    ) -> None:
        """Any error is that game's."""
        try:
            async with self._savepoint(connection) as work:
                if table := await work.table(game):
                    await job(work, table)
        except Exception as error:
            if is_storage_trouble(error):
                raise
            await self.contain(connection, faults.blame(game, error))

    async def contain(self, connection: AsyncConnection, fault: GameFault) -> None:
        await faults.contain(fault, partial(self._savepoint, connection))

    @asynccontextmanager
    async def _savepoint(self, connection: AsyncConnection) -> AsyncIterator[UnitOfWork]:
        async with connection.begin_nested():
            work = UnitOfWork(connection, self._bot_context, self.clock.now())
            yield work
            await work.flush()
