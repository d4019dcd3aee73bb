"""What happens to games inside one transaction: their commands, their endings and their faults."""

from bot.work.unit import GameFault, House, Work
from bot.work.workshop import Workshop

__all__ = ["GameFault", "House", "Work", "Workshop"]
