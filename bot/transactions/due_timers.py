"""Timers that are due, a batch to a transaction."""

import math
from collections.abc import Sequence

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import games, jobs, lines, times, updates, usage
from bot.table import clock_change, paces, pauses, timers
from bot.table.setup import DAY, HOUR
from bot.table.state import Table
from bot.transactions import Transactions, UnitOfWork, cleanup
from bot.transactions.game_fault import blame

# Small enough that the first reports of a crowd of deadlines go out while the rest are worked out.
GAMES_A_BATCH = 12
# A computer thinks for some milliseconds, during which no tap can be stored.
COMPUTER_TURNS_A_BATCH = 10
# Telegram keeps an update for one day.
UPDATES_KEPT = 2 * DAY
DRAFTS_KEPT = HOUR


class DueTimers:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
        self._database = transactions.database
        self._swept_at = -math.inf

    async def run_due(self) -> int:
        """Runs all timers that are due, and returns how many games were taken up."""
        now, steady = self._transactions.clock.now(), self._transactions.clock.monotonic()
        if steady - self._swept_at > DRAFTS_KEPT / 4:
            await self._sweep(now)
            self._swept_at = steady
        total, size = 0, GAMES_A_BATCH
        while ran := await self._run_batch(now, size):
            # If computers used up the batch early, the next one loads no more games than it needs.
            total, size = total + ran, min(2 * ran, GAMES_A_BATCH)
        return total

    async def next_due(self) -> float | None:
        async with self._database.reading() as connection:
            return await games.next_due(connection)

    async def move(self, connection: AsyncConnection, seconds: float) -> None:
        """Gives the games the time of an outage or, if it is negative, sets them back."""
        if seconds > 0:
            soon = self._transactions.clock.now() + paces.FORUM_MARGIN
            command, hit = pauses.make_up_for_outage, await games.hit_by_outage(connection, soon)
        else:
            command, hit = clock_change.set_back, await times.open_games(connection)

        async def move(work: UnitOfWork, table: Table) -> None:
            await work.run_first(table, command, abs(seconds))

        for game in hit:
            await self._transactions.run_on_game(connection, game, move)

    async def _run_batch(self, now: float, size: int) -> int:
        async with self._database.reading() as connection:
            due = await games.due(connection, now, size)
        if not due:
            return 0
        commits = self._transactions.commit_batch(due, self._run_games, self._pause_faulty)
        return sum([ran async for ran in commits])

    async def _run_games(self, work: UnitOfWork, due: Sequence[str]) -> int:
        """Stops after a few computers' turns. What is left stays due, and taps get in between."""
        tables = await work.load(await games.claim_due(work.connection, work.now, due))
        turns = 0
        for count, table in enumerate(tables, 1):
            while timer := await work.run_next_timer(table):
                turns += timers.needs_history(timer)
                if turns >= COMPUTER_TURNS_A_BATCH:
                    return count
        return len(tables)

    async def _pause_faulty(self, game: str, error: Exception) -> int:
        await self._transactions.pause_faulty(blame(game, error))
        return 1

    async def _sweep(self, now: float) -> None:
        async with self._transactions.transaction() as work:
            connection = work.connection
            if work.bot_context.settings.keep_games_days:
                await jobs.schedule(connection, cleanup.DELETE_OLD_GAMES)
            await updates.forget_before(connection, now - UPDATES_KEPT)
            await lines.drop_drafts_before(connection, now - DRAFTS_KEPT)
            await usage.sum_up_past_days(connection, now)
