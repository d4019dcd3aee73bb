"""Slows down whoever hammers the bot. It lives in memory: losing it forgives, and nothing more."""

from collections.abc import Hashable

from bot.clock import Clock
from bot.messages import Address
from bot.settings import Settings

REQUESTS_A_SECOND = 5.0
REQUESTS_AT_ONCE = 10
# How much of a chat's sending budget one person's commands may take.
SHARE_OF_GROUP = 0.2
SHARE_OF_PRIVATE_CHAT = 0.5
REPLIES_AT_ONCE = {"group": 7, "private": 12}
_SWEEP_ABOVE = 10_000


class _Bucket:
    """A leaky bucket for each key, kept as the moment at which it will be empty."""

    def __init__(self, per_second: float, at_once: float) -> None:
        self._interval = 1 / per_second
        self._depth = (at_once - 1) * self._interval
        self._empty_at: dict[Hashable, float] = {}
        self._sweep_above = _SWEEP_ABOVE

    def take(self, key: Hashable, now: float) -> bool:
        empty_at = max(self._empty_at.get(key, now), now)
        if empty_at - now > self._depth + self._interval / 100:
            return False
        if len(self._empty_at) > self._sweep_above:
            self._empty_at = {key: at for key, at in self._empty_at.items() if at > now}
            self._sweep_above = max(_SWEEP_ABOVE, 2 * len(self._empty_at))
        self._empty_at[key] = empty_at + self._interval
        return True


class Throttle:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._clock = clock
        group_rate = settings.group_messages_per_minute / 60 * SHARE_OF_GROUP
        private_rate = settings.chat_messages_per_second * SHARE_OF_PRIVATE_CHAT
        self._requests = _Bucket(REQUESTS_A_SECOND, REQUESTS_AT_ONCE)
        self._group = _Bucket(group_rate, max(REPLIES_AT_ONCE["group"], group_rate * 60))
        self._private = _Bucket(private_rate, max(REPLIES_AT_ONCE["private"], private_rate))

    def admits(self, person: int) -> bool:
        """Counts a request, and says whether it is within the sender's rate."""
        return self._requests.take(person, self._clock.monotonic())

    def may_reply(self, person: int | None, address: Address) -> bool:
        """Counts a reply, and says whether it is within his share of the chat's messages."""
        bucket = self._private if address.is_private else self._group
        return bucket.take((person, address.chat), self._clock.monotonic())
