"""What the result of a delivery does to games, in the transaction that records it."""

from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.messages import Address
from bot.table import pauses
from bot.table.state import Table
from bot.transactions import Transactions, UnitOfWork, reachability


class DeliveryResults:
    def __init__(self, transactions: Transactions) -> None:
        self._run = transactions.run
        self._run_on_game = transactions.run_on_game

    async def prompts_delivered(self, connection: AsyncConnection, game: str) -> None:
        """The game's last `holds_clock` message was sent, or has failed for good."""

        async def start_clock(work: UnitOfWork, table: Table) -> None:
            await work.run_first(table, pauses.start_clock)

        await self._run_on_game(connection, game, start_clock)

    async def person_unreachable(self, connection: AsyncConnection, person: int) -> None:
        """Reports that he blocked the bot, is deleted, or never started it, so got no messages."""
        await self._run(connection, partial(reachability.person_unreachable, person=person))

    async def group_gone(self, connection: AsyncConnection, chat: int) -> None:
        """Reports that the bot is out of the group, or the group deleted. Its messages are gone."""
        await self._run(connection, partial(reachability.group_gone, chat=chat))

    async def group_muted(self, connection: AsyncConnection, address: Address) -> None:
        """Reports that the bot may not write there. The messages are parked, for a day at most."""
        await self._run(connection, partial(reachability.group_muted, address=address))

    async def group_back(self, connection: AsyncConnection, address: Address) -> None:
        """A parked message went through."""
        await self._run(connection, partial(reachability.group_back, address=address))

    async def further_topic_gone(self, connection: AsyncConnection, address: Address) -> None:
        """The topic was deleted, and its messages are still addressed to it."""
        await self._run(connection, partial(reachability.further_topic_lost, address=address))

    async def topic_gone(self, connection: AsyncConnection, address: Address) -> None:
        """The topic was deleted. Its messages now go to the group's General."""
        await self._run(connection, partial(reachability.topic_gone, address=address))

    async def group_migrated(self, connection: AsyncConnection, old: int, new: int) -> None:
        """The group became a supergroup. Its messages have followed."""
        await self._run(connection, partial(reachability.group_migrated, old=old, new=new))

    async def deletion_refused(self, connection: AsyncConnection, chat: int) -> None:
        """Reports that the bot may not delete other people's messages there."""
        await self._run(connection, partial(reachability.deletion_refused, chat=chat))
