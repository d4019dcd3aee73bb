"""What happens to games inside one transaction: their commands, their endings and their faults."""

from bot.transactions.runner import Transactions
from bot.transactions.unit_of_work import BotContext, GameFault, UnitOfWork

__all__ = ["BotContext", "GameFault", "Transactions", "UnitOfWork"]
