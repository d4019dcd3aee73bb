"""Timers that are due, a batch to a transaction."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import games, lines, updates
from bot.storage.errors import is_outage
from bot.table import paces, pauses
from bot.table.setup import DAY, HOUR
from bot.table.state import Table
from bot.transactions import Transactions, UnitOfWork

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
        while (due := await self.next_due()) is not None and due <= now:
            if not (batch := await self._run_batch()):
                break
            ran += len(batch)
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

    async def _run_batch(self) -> list[str]:
        """All in one transaction; if that fails, one by one."""
        claimed: list[str] = []
        try:
            async with self._transactions.transaction() as work:
                claimed = await games.claim_due(work.connection, work.now, TIMERS_A_BATCH)
                for table in await work.load(claimed):
                    await work.run_timers(table)
        except Exception as error:
            if is_outage(error) or not claimed:
                raise
            for game in claimed:
                async with self._database.transaction() as connection:
                    await self._transactions.run_on_game(connection, game, UnitOfWork.run_timers)
        return claimed

    async def _sweep(self, now: float) -> None:
        async with self._database.transaction() as connection:
            await updates.forget_before(connection, now - UPDATES_KEPT)
            await lines.drop_drafts_before(connection, now - DRAFTS_KEPT)
        self._swept_at = now
