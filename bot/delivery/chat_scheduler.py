"""Which chats go next when the overall budget is short.

Within a tier reports go first, and otherwise the call with the earliest target. A game that asks
for more than its share has its targets put off, so that it delays only itself (the "virtual clock"
discipline).
"""

import heapq
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count

from bot.delivery.calls import Tier, Turn, Urgency

# How long after it was written a call should have gone, in seconds.
_TARGETS = {
    Urgency.REPORT: 0,
    Urgency.PROMPT: 1,
    Urgency.MENU_PAGE: 1.2,
    Urgency.TALLY: 5,
    Urgency.REPLY: 2,
    Urgency.CHAT: 8,
    Urgency.COSMETIC: 15,
}
# The share of the budget that one game's calls of each urgency get without being put off. All
# that belongs to no game counts as one game.
_SHARES = {
    # Small, so that a group's second message waits for other groups' first.
    Urgency.REPORT: 0.01,
    Urgency.PROMPT: 1,
    Urgency.MENU_PAGE: 0.1,
    Urgency.TALLY: 1,
    Urgency.REPLY: 0.2,
    Urgency.CHAT: 0.07,
    Urgency.COSMETIC: 0.1,
}
_LONGEST_PUT_OFF = 30
# Many deadlines can fall together, and each report brings a dozen prompts, behind which the later
# reports would wait. A group's own limit keeps its reports from taking the whole budget.
_REPORTS_HEAD_START = 3600
_SWEEP_ABOVE = 10_000

_Flow = tuple[str | None, Urgency]


@dataclass(frozen=True, slots=True)
class _Ticket:
    chat: int
    tier: Tier
    flow: _Flow
    ready_at: float
    since: float


_Heap = list[tuple[float, int, _Ticket]]


class ChatScheduler:
    """A ticket for each chat and tier. A replaced one stays in its heap, and is skipped later."""

    def __init__(self, per_second: float) -> None:
        self._per_second = per_second
        self._tickets: dict[tuple[int, Tier], _Ticket] = {}
        self._waiting: _Heap = []
        self._ready: dict[Tier, _Heap] = {tier: [] for tier in Tier}
        self._numbers = count()
        # A call keeps its place in line while one of another tier goes to its chat.
        self._places: dict[tuple[int, Tier], tuple[_Ticket, float]] = {}
        # For each tier and flow: until when its share is used up.
        self._used_until: dict[Tier, dict[_Flow, float]] = {tier: {} for tier in Tier}

    def book(self, chat: int, turns: Mapping[Tier, Turn], now: float) -> None:
        """Replaces the chat's tickets. One that stays the same keeps its place."""
        for tier in self._ready:
            if not (turn := turns.get(tier)):
                self._tickets.pop((chat, tier), None)
                self._places.pop((chat, tier), None)
                continue
            call, old = turn.call, self._tickets.get((chat, tier))
            flow = call.message.game, call.urgency
            if old and old.flow == flow and max(old.ready_at, now) == turn.at:
                continue
            ticket = _Ticket(chat, tier, flow, turn.at, call.since)
            self._tickets[chat, tier] = ticket
            heapq.heappush(self._waiting, (turn.at, next(self._numbers), ticket))

    def take(self, now: float, room: Callable[[Tier], int], most: int) -> dict[int, Tier]:
        """The best chats that are ready: at most `most`, and within each tier's room."""
        while (ticket := self._first(self._waiting)) and ticket.ready_at <= now:
            heapq.heappop(self._waiting)
            entry = self._place(ticket, now), next(self._numbers), ticket
            heapq.heappush(self._ready[ticket.tier], entry)
        chosen: dict[int, Tier] = {}
        paid = 0
        for tier, ready in self._ready.items():
            while len(chosen) < most and (ticket := self._first(ready)):
                if tier is not Tier.FREE:
                    if paid >= room(tier):
                        break
                    paid += 1
                chosen[ticket.chat] = tier
                del self._places[ticket.chat, tier]
                for each in Tier:
                    self._tickets.pop((ticket.chat, each), None)
            self._forget_shares(tier, now)
        return chosen

    def moments(self, has_room_at: Callable[[Tier], float]) -> Iterator[float]:
        """The times at which `take` may find something."""
        if ticket := self._first(self._waiting):
            yield ticket.ready_at
        yield from (has_room_at(tier) for tier, ready in self._ready.items() if self._first(ready))

    def _place(self, ticket: _Ticket, now: float) -> float:
        """The call's place in line, which it is given once."""
        old, place = self._places.get((ticket.chat, ticket.tier), (None, 0.0))
        if not (old and (old.flow, old.since) == (ticket.flow, ticket.since)):
            place = self._new_place(ticket, now)
            self._places[ticket.chat, ticket.tier] = ticket, place
        return place

    def _new_place(self, ticket: _Ticket, now: float) -> float:
        """Counts the call against its game's share."""
        urgency, used_until = ticket.flow[1], self._used_until[ticket.tier]
        put_off = min(max(used_until.get(ticket.flow, now) - now, 0), _LONGEST_PUT_OFF)
        used_until[ticket.flow] = now + put_off + 1 / (self._per_second * _SHARES[urgency])
        place = max(ticket.since + _TARGETS[urgency], now) + put_off
        return place - _REPORTS_HEAD_START if urgency is Urgency.REPORT else place

    def _forget_shares(self, tier: Tier, now: float) -> None:
        """What a game was sent while nobody else waited does not count against it."""
        used_until = self._used_until[tier]
        if not self._first(self._ready[tier]):
            used_until.clear()
        elif len(used_until) > _SWEEP_ABOVE:
            self._used_until[tier] = {flow: at for flow, at in used_until.items() if at > now}

    def _first(self, heap: _Heap) -> _Ticket | None:
        while heap:
            ticket = heap[0][-1]
            if self._tickets.get((ticket.chat, ticket.tier)) is ticket:
                return ticket
            heapq.heappop(heap)
        return None
