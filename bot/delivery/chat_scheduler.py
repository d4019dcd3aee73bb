"""Which chats go next: by priority, and within one priority by turns between the games."""

import heapq
from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import count

# The rank of calls that spend none of Telegram's allowance.
FREE = -1


@dataclass(order=True, slots=True)
class _Ticket:
    order: tuple[float, ...]
    chat: int = field(compare=False)
    rank: int = field(compare=False)
    game: Hashable = field(compare=False)
    ready_at: float = field(compare=False)


class ChatScheduler:
    """One ticket a chat. A replaced ticket stays in its heap, and is skipped when it comes up."""

    def __init__(self) -> None:
        self._tickets: dict[int, _Ticket] = {}
        self._waiting: list[_Ticket] = []
        self._ready: list[_Ticket] = []
        self._numbers = count()
        # For each rank: the round being served, and the last round in which each game has a place.
        self._round: dict[int, int] = {}
        self._last_round: dict[tuple[int, Hashable], int] = {}

    def book(self, chat: int, ready_at: float, rank: int, game: Hashable, now: float) -> None:
        old = self._tickets.get(chat)
        is_same = old and (old.ready_at == ready_at or max(old.ready_at, ready_at) <= now)
        if not (old and is_same and old.rank == rank):
            ticket = _Ticket((ready_at, next(self._numbers)), chat, rank, game, ready_at)
            self._tickets[chat] = ticket
            heapq.heappush(self._waiting, ticket)

    def cancel(self, chat: int) -> None:
        self._tickets.pop(chat, None)

    def take(self, now: float, *, paid: int, most: int) -> list[int]:
        """The best chats that are ready: at most `most`, of which at most `paid` are not free."""
        while (ticket := self._first(self._waiting)) and ticket.ready_at <= now:
            self._line_up(heapq.heappop(self._waiting))
        chats: list[int] = []
        while len(chats) < most and (ticket := self._first(self._ready)):
            if ticket.rank != FREE:
                if paid <= 0:
                    break
                paid -= 1
            self._round[ticket.rank] = int(ticket.order[1])
            self.cancel(ticket.chat)
            chats.append(ticket.chat)
        if not self._first(self._ready):
            self._round.clear()
            self._last_round.clear()
        return chats

    def next_turn(self, now: float, paid_at: float) -> float | None:
        """`paid_at` is when the allowance has room for another call."""
        times = []
        if ticket := self._first(self._waiting):
            times.append(ticket.ready_at)
        if ticket := self._first(self._ready):
            times.append(now if ticket.rank == FREE else paid_at)
        return min(times, default=None)

    def _line_up(self, ticket: _Ticket) -> None:
        key = ticket.rank, ticket.game
        place = max(self._round.get(ticket.rank, 0), self._last_round.get(key, -1) + 1)
        self._last_round[key] = place
        ticket.order = (ticket.rank, place, next(self._numbers))
        heapq.heappush(self._ready, ticket)

    def _first(self, heap: list[_Ticket]) -> _Ticket | None:
        while heap and self._tickets.get(heap[0].chat) is not heap[0]:
            heapq.heappop(heap)
        return heap[0] if heap else None
