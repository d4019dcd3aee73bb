"""Timers that are due, a batch to a transaction."""

from collections.abc import Sequence

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import games, lines, updates
from bot.table import paces, pauses
from bot.table.setup import DAY, HOUR
from bot.table.state import Table
from bot.transactions import Transactions, UnitOfWork
from bot.transactions.game_fault import blame

# Small enough that the first reports of a crowd of deadlines go out while the rest are worked out.
TIMERS_A_BATCH = 20
# Telegram keeps an update for one day.
UPDATES_KEPT = 2 * DAY
DRAFTS_KEPT = HOUR


class DueTimers:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
        self._database = transactions.database
        self._swept_at = 0.0

    async def run_due(self) -> int:
        """In how many games did timers run?"""
        now = self._transactions.clock.now()
        if now - self._swept_at > DRAFTS_KEPT / 4:
            await self._sweep(now)
        ran = 0
        while batch := await self._run_batch(now):
            ran += batch
        return ran

    async def next_due(self) -> float | None:
        async with self._database.reading() as connection:
            return await games.next_due(connection)

    async def make_up_for_outage(
        self, connection: AsyncConnection, since: float, until: float
    ) -> None:
        async def make_up(work: UnitOfWork, table: Table) -> None:
            await work.run_first(table, pauses.make_up_for_outage, until - since)

        for game in await games.hit_by_outage(connection, until + paces.FORUM_MARGIN):
            await self._transactions.run_on_game(connection, game, make_up)

    async def _run_batch(self, now: float) -> int:
        async with self._database.reading() as connection:
            due = await games.due(connection, now, TIMERS_A_BATCH)
        if not due:
            return 0
        commits = self._transactions.commit_batch(due, self._run_games, self._pause_faulty)
        return sum([ran async for ran in commits])

    async def _run_games(self, work: UnitOfWork, due: Sequence[str]) -> int:
        tables = await work.load(await games.claim_due(work.connection, work.now, due))
        for table in tables:
            await work.run_timers(table)
        return len(tables)

    async def _pause_faulty(self, game: str, error: Exception) -> int:
        await self._transactions.pause_faulty(blame(game, error))
        return 1

    async def _sweep(self, now: float) -> None:
        async with self._database.transaction() as connection:
            await updates.forget_before(connection, now - UPDATES_KEPT)
            await lines.drop_drafts_before(connection, now - DRAFTS_KEPT)
        self._swept_at = now
