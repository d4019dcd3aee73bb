"""Telegram's flood control. Edits draw on the same allowances as new messages."""

import math
from collections import Counter, defaultdict, deque
from dataclasses import dataclass

from bot.playground.stand_in.wire import too_many_requests

# Absorbs the rounding of times as large as Unix times.
_SLACK = 0.001
PAID_MESSAGES_PER_SECOND = 1000
# An edit cannot ask to be paid for, so it has the higher limit for this long after a paid message.
_PAID_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Limits:
    """The rate limits that the stand-in enforces."""

    messages_per_second: int = 30
    chat_messages_per_second: float = 1
    # A chat that has been quiet may get this many at once.
    chat_burst: int = 3
    group_messages_per_minute: int = 20


class FloodControl:
    """Counts messages against the limits, and refusals by chat."""

    def __init__(self, limits: Limits | None) -> None:
        self.limits = limits
        self.refusals: Counter[int] = Counter()
        # Those past the free limit, each of which costs 0.1 Stars.
        self.paid_messages = 0
        self._paid_until = 0.0
        self._overall: deque[float] = deque()
        self._groups: defaultdict[int, deque[float]] = defaultdict(deque)
        self._rested_at: dict[int, float] = {}

    def spend(self, chat: int, now: float, *, paid: bool = False, is_edit: bool = False) -> None:
        """Counts one message to the chat, or raises a 429. `paid` lifts the overall limit."""
        limits = self.limits
        if limits is None:
            return
        gap = 1 / limits.chat_messages_per_second
        rested_at = max(self._rested_at.get(chat, now), now)
        overall = limits.messages_per_second
        if paid or (is_edit and now < self._paid_until):
            overall = max(overall, PAID_MESSAGES_PER_SECOND)
        windows = [(self._overall, overall, 1)]
        if chat < 0:
            windows.append((self._groups[chat], limits.group_messages_per_minute, 60))
        wait = max(
            rested_at - now - gap * (limits.chat_burst - 1),
            *(_wait(times, most, seconds, now) for times, most, seconds in windows),
        )
        if wait > _SLACK:
            self.refusals[chat] += 1
            raise too_many_requests(math.ceil(wait - _SLACK))
        if paid:
            self._paid_until = now + _PAID_SECONDS
            self.paid_messages += len(self._overall) >= limits.messages_per_second
        self._rested_at[chat] = rested_at + gap
        for times, _, _ in windows:
            times.append(now)


def _wait(times: deque[float], most: int, seconds: float, now: float) -> float:
    while times and times[0] + seconds <= now + _SLACK:
        times.popleft()
    return times[-most] + seconds - now if len(times) >= most else 0
