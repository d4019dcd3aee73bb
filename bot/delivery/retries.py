"""When a call that failed for a passing reason is tried again, and when it is given up."""

from dataclasses import dataclass

from bot.delivery.calls import PlannedCall
from bot.messages import Picture

_FIRST_RETRY, _LONGEST_RETRY = 0.5, 30
# A message that keeps failing is given up after about three minutes, but only if it has failed
# several times while other messages went through. While nothing goes through, all wait.
_TRIES, _TRIES_FOR_A_PICTURE = 12, 3
_LONELY_FAILURES = 3


@dataclass(slots=True)
class Retries:
    """One call's passing failures. `deliveries` is the count of all chats' at the last of them."""

    deliveries: int
    failures: int = 0
    lonely_failures: int = 0
    retry_at: float = 0

    def add_failure(self, deliveries: int, now: float) -> None:
        self.retry_at = now + min(_FIRST_RETRY * 2 ** min(self.failures, _TRIES), _LONGEST_RETRY)
        self.failures += 1
        self.lonely_failures += deliveries > self.deliveries
        self.deliveries = deliveries

    def is_hopeless(self, call: PlannedCall) -> bool:
        if isinstance(call.message, Picture):
            return self.failures >= _TRIES_FOR_A_PICTURE
        return self.failures >= _TRIES and self.lonely_failures >= _LONELY_FAILURES
