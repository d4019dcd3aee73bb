"""Telegram's limits, as sliding windows on the steady clock.

Telegram counts a call at some moment between its start and its answer. So the next call's wait is
measured from the answer, and no jitter of the network can bring two calls too close together.
"""

import math
from bisect import bisect_right
from collections import deque
from dataclasses import dataclass
from typing import Self

from bot.delivery.calls import Tier, Urgency
from bot.settings import Settings

# A call that is unanswered after this long is slow. Up to a third of the budget waits for such
# calls; beyond that they must not stop all the others.
_SLOW_CALL_SECONDS = 1.0
_SLOW_SHARE = 1 / 3
# The share of each second that lesser calls leave free for what players wait for.
_AWAITED_SHARE = 1 / 6
# A group is sent nine tenths of what Telegram allows.
_GROUP_SHARE = 0.9
# Only reports and prompts may use a minute's last messages: a verdict, and the dusk after it.
_RESERVE = 2
# Paced so, a minute's edits fit beside a report, a ballot and a reminder: 4.25 s apart at 20.
_PACE_SECONDS = 85
# The share of a group's minute that may be spent before lesser calls are paced.
_UNPACED_REPLIES, _UNPACED_OTHERS = 0.5, 0.2
# Recording a call's outcome takes longer than this, so a shorter wait is none.
_NO_WAIT = 0.001


@dataclass(frozen=True, slots=True)
class Delays:
    """How long things of little urgency wait in a chat, in seconds. Without limits, none does."""

    # A change that is no answer to a tap, such as a vote, for others to share its edit.
    gathering: float
    # The same, for a change that nobody waits for.
    unhurried: float
    # An awaited panel, before it returns to the foot of the chat.
    repost: float
    # A relayed line or a reply, before it takes a turn from a ballot that changes all the time.
    overdue: float
    # A reply, before the same one is worth sending again.
    repeat: float


@dataclass(frozen=True, slots=True)
class ChatLimits:
    """What the settings allow in one chat."""

    gap: float
    # Between the lesser messages of a busy group, and between the edits of its ballots.
    group_gap: float
    group_calls: int
    group_seconds: float
    group_delays: Delays
    private_delays: Delays

    @classmethod
    def of(cls, settings: Settings) -> Self:
        per_minute = settings.group_messages_per_minute
        gap = 1 / settings.chat_messages_per_second
        pace = max(gap, _PACE_SECONDS / per_minute)
        gap, pace = (each if each > _NO_WAIT else 0 for each in (gap, pace))
        return cls(
            gap=gap,
            group_gap=pace,
            group_calls=max(int(per_minute * _GROUP_SHARE), 1),
            group_seconds=60 / min(per_minute, 1),
            group_delays=Delays(0.8 * pace, 4 * pace, 7 * pace, 2 * pace, 4 * pace),
            private_delays=Delays(2 * gap, 8 * gap, 3 * gap, 3 * gap, 0),
        )


class OverallBudget:
    """The calls in flight and those answered in the last second, in all chats together.

    A call in flight keeps its place however long it takes, since Telegram may count it only just
    before it answers.
    """

    def __init__(self, per_second: float) -> None:
        self._calls = max(int(per_second), 1)
        self._seconds = 1 / min(per_second, 1)
        self._most_slow = math.ceil(self._calls * _SLOW_SHARE)
        # When each call in flight becomes a slow one, and when each answered one leaves the window.
        self._slow_at: list[float] = []
        self._free_at: deque[float] = deque()

    def room(self, tier: Tier, now: float) -> int:
        """How many calls of this tier may start now."""
        while self._free_at and self._free_at[0] <= now:
            self._free_at.popleft()
        reserved = int(self._calls * _AWAITED_SHARE) if tier is Tier.LESSER else 0
        in_flight = len(self._slow_at) - self._uncounted(now)
        return self._calls - reserved - in_flight - len(self._free_at)

    def ready_at(self, tier: Tier, now: float) -> float:
        """When there may next be room. Infinite if only an answer can make any."""
        if tier is Tier.FREE or (lacking := 1 - self.room(tier, now)) <= 0:
            return now
        freed = self._free_at[lacking - 1] if lacking <= len(self._free_at) else math.inf
        next_slow = self._most_slow + self._uncounted(now)
        return min(freed, self._slow_at[next_slow] if next_slow < len(self._slow_at) else math.inf)

    def start(self, now: float) -> float:
        """Takes a place, and returns the lease to hand to `finish`."""
        self._slow_at.append(lease := now + _SLOW_CALL_SECONDS)
        return lease

    def finish(self, lease: float, now: float) -> None:
        self._slow_at.remove(lease)
        self._free_at.append(now + self._seconds)

    def _uncounted(self, now: float) -> int:
        return max(bisect_right(self._slow_at, now) - self._most_slow, 0)


class ChatBudget:
    """One chat's recent calls, and when it may have the next."""

    def __init__(self, chat: int, limits: ChatLimits) -> None:
        self._is_group = chat < 0
        self._limits = limits
        self._last = self._last_tally = self._last_lesser = -math.inf
        self._free_at: deque[float] = deque()

    def ready_at(self, urgency: Urgency, *, has_ballot: bool) -> float:
        limits = self._limits
        ready = self._last + limits.gap
        if not self._is_group:
            return ready
        if urgency <= Urgency.PROMPT:
            return max(ready, self._fewer_than(limits.group_calls))
        if urgency is Urgency.TALLY:
            return max(ready, self._paced_after(self._last_tally))
        is_free_to_reply = urgency is Urgency.REPLY and not has_ballot
        share = _UNPACED_REPLIES if is_free_to_reply else _UNPACED_OTHERS
        unpaced = self._fewer_than(math.ceil(limits.group_calls * share))
        return max(ready, min(unpaced, self._paced_after(max(self._last_tally, self._last_lesser))))

    def overdue_at(self, since: float) -> float:
        """When a lesser call that has waited since then may go between the edits of a ballot."""
        limits = self._limits
        waited = max(since, self._last_lesser) + limits.group_delays.overdue
        return max(waited, self._last + limits.gap, self._fewer_than(self._unreserved))

    def spend(self, urgency: Urgency, now: float) -> None:
        self._last = now
        if urgency is Urgency.TALLY:
            self._last_tally = now
        elif urgency > Urgency.TALLY:
            self._last_lesser = now
        if self._is_group:
            while self._free_at and self._free_at[0] <= now:
                self._free_at.popleft()
            self._free_at.append(now + self._limits.group_seconds)

    def is_rested(self, now: float) -> bool:
        return now >= self._last + max(self._limits.group_seconds, self._limits.group_gap)

    @property
    def _unreserved(self) -> int:
        return max(self._limits.group_calls - _RESERVE, 1)

    def _paced_after(self, last: float) -> float:
        """The next of evenly spaced calls that never find the minute used up."""
        room, ready = self._unreserved - len(self._free_at), self._fewer_than(self._unreserved)
        if last == -math.inf or not self._limits.group_gap:
            return ready
        gaps = [
            (at - last) / calls for calls, at in enumerate(self._free_at, room + 1) if calls > 0
        ]
        return max(ready, last + max([self._limits.group_gap, *gaps]))

    def _fewer_than(self, calls: int) -> float:
        """From when the window holds fewer calls than that."""
        return self._free_at[-calls] if len(self._free_at) >= calls else -math.inf
