"""Telegram's limits, as sliding windows.

Telegram counts a call at some moment between its start and its answer. So the next call's wait is
measured from the answer, and no jitter of the network can bring two calls too close together.
"""

import math
from bisect import bisect_right, insort
from collections import deque
from dataclasses import dataclass
from typing import Self

from bot.messages import Priority
from bot.settings import Settings

# A call that is still unanswered after this long is taken to have arrived.
_LONGEST_WAY = 1.0
# A group is sent nine tenths of what Telegram allows.
_GROUP_SHARE = 0.9
# Only reports and prompts may use a minute's last messages: a verdict, and the dusk after it.
_RESERVE = 2
# Paced so, a minute's edits fit beside a report, a ballot and a reminder: 4.25 s apart at 20.
_PACE_SECONDS = 85
_PRIVATE_SLOW_GAPS = 3
# The share of a group's minute that may be spent before this class of message is paced.
_UNPACED_SHARE = {Priority.REPLY: 0.5, Priority.CHAT: 0.2, Priority.COSMETIC: 0.2}
# Recording a call's outcome takes longer than this, so a shorter wait is none.
_NO_WAIT = 0.001


@dataclass(frozen=True, slots=True)
class ChatLimits:
    """What the settings allow in one chat."""

    gap: float
    # Between the lesser messages of a busy group, and between its edits.
    group_gap: float
    group_calls: int
    group_seconds: float

    @classmethod
    def of(cls, settings: Settings) -> Self:
        per_minute = settings.group_messages_per_minute
        gap, group_gap = 1 / settings.chat_messages_per_second, _PACE_SECONDS / per_minute
        return cls(
            gap=gap if gap > _NO_WAIT else 0,
            group_gap=max(gap, group_gap) if max(gap, group_gap) > _NO_WAIT else 0,
            group_calls=max(int(per_minute * _GROUP_SHARE), 1),
            group_seconds=60 / min(per_minute, 1),
        )

    def slow_gap(self, chat: int) -> float:
        """How long a thing of little urgency takes in this chat."""
        return _PRIVATE_SLOW_GAPS * self.gap if chat > 0 else self.group_gap


class OverallBudget:
    """The calls of the last second, in all chats together."""

    def __init__(self, per_second: float) -> None:
        self._calls = max(int(per_second), 1)
        self._seconds = 1 / min(per_second, 1)
        self._free_at: list[float] = []

    def room(self, now: float) -> int:
        del self._free_at[: bisect_right(self._free_at, now)]
        return self._calls - len(self._free_at)

    def ready_at(self, now: float) -> float:
        return now if self.room(now) > 0 else self._free_at[-self._calls]

    def start(self, now: float) -> float:
        """Takes a place, and gives the lease to hand to `finish`."""
        lease = now + _LONGEST_WAY + self._seconds
        insort(self._free_at, lease)
        return lease

    def finish(self, lease: float, now: float) -> None:
        if now + self._seconds < lease and lease in self._free_at:
            self._free_at.remove(lease)
            insort(self._free_at, now + self._seconds)


class ChatBudget:
    def __init__(self, chat: int, limits: ChatLimits) -> None:
        self._is_group = chat < 0
        self._limits = limits
        self._last = self._last_lesser = -math.inf
        self._free_at: deque[float] = deque()

    def ready_at(self, priority: Priority, now: float, *, redraw: bool = False) -> float:
        limits = self._limits
        ready = max(now, self._last + limits.gap)
        if not self._is_group:
            # Partners' moves that come close together share one edit of a menu.
            return max(ready, self._last + _PRIVATE_SLOW_GAPS * limits.gap) if redraw else ready
        if priority <= Priority.PROMPT:
            return max(ready, self._fewer_than(limits.group_calls))
        paced = self._last_lesser + limits.group_gap
        if not redraw:
            unpaced = math.ceil(limits.group_calls * _UNPACED_SHARE[priority])
            paced = min(paced, self._fewer_than(unpaced))
        return max(ready, paced, self._fewer_than(max(limits.group_calls - _RESERVE, 1)))

    def spend(self, now: float, *, paced: bool) -> None:
        self._last = now
        if paced:
            self._last_lesser = now
        if self._is_group:
            while self._free_at and self._free_at[0] <= now:
                self._free_at.popleft()
            self._free_at.append(now + self._limits.group_seconds)

    def is_rested(self, now: float) -> bool:
        return now >= self._last + max(self._limits.group_seconds, self._limits.group_gap)

    def _fewer_than(self, calls: int) -> float:
        """From when the window holds fewer calls than that."""
        return self._free_at[-calls] if len(self._free_at) >= calls else -math.inf
