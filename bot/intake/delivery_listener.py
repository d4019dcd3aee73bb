"""What the sender has found out, on its way to the games. `delivery.ledger.Listener` says when."""

from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.handlers import membership
from bot.messages import Address
from bot.table import pauses
from bot.table.state import Table
from bot.transactions import Transactions, UnitOfWork


class DeliveryListener:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def prompts_delivered(self, connection: AsyncConnection, game: str) -> None:
        async def start_clock(work: UnitOfWork, table: Table) -> None:
            await work.run_first(table, pauses.start_clock)

        await self._transactions.run_on_game(connection, game, start_clock)

    async def person_unreachable(self, connection: AsyncConnection, person: int) -> None:
        await self._transactions.run(
            connection, partial(membership.person_unreachable, person=person)
        )

    async def group_gone(self, connection: AsyncConnection, chat: int) -> None:
        await self._transactions.run(connection, partial(membership.group_gone, chat=chat))

    async def group_muted(self, connection: AsyncConnection, address: Address) -> None:
        await self._transactions.run(connection, partial(membership.group_muted, address=address))

    async def group_back(self, connection: AsyncConnection, address: Address) -> None:
        await self._transactions.run(connection, partial(membership.group_back, address=address))

    async def topic_gone(self, connection: AsyncConnection, address: Address) -> None:
        await self._transactions.run(connection, partial(membership.topic_gone, address=address))

    async def group_migrated(self, connection: AsyncConnection, old: int, new: int) -> None:
        await self._transactions.run(
            connection, partial(membership.group_migrated, old=old, new=new)
        )

    async def deletion_refused(self, connection: AsyncConnection, chat: int) -> None:
        await self._transactions.run(connection, partial(membership.deletion_refused, chat=chat))
