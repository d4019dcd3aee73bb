"""What happens to games inside one transaction: commands, timers, delivery results and faults."""

from bot.transactions.game_fault import GameFault
from bot.transactions.runner import Transactions
from bot.transactions.unit_of_work import BotContext, UnitOfWork

__all__ = ["BotContext", "GameFault", "Transactions", "UnitOfWork"]
