"""Recognises the second half of a double tap, which gets the first's answer and does nothing."""

from dataclasses import dataclass

from bot.handlers.incoming import Request
from bot.messages import Answer

# Nobody reads an answer and decides to tap again in less.
DOUBLE_TAP_SECONDS = 0.8


@dataclass(frozen=True)
class HandledTap:
    request: Request
    answer: Answer | None
    # On the steady clock. None until its transaction is committed.
    answered_at: float | None = None

    def is_repeated_by(self, tap: Request) -> bool:
        first = self.request
        if (first.name, first.args, first.place.address) != (tap.name, tap.args, tap.place.address):
            return False
        # A tap has no message once its button has been edited away.
        if tap.message not in (None, first.message):
            return False
        if self.answered_at is None:
            return True
        # On a clock that stands still, as a script's may, a tap after the answer is a new one.
        if tap.arrived_at == self.answered_at:
            return tap.message != first.message
        return tap.arrived_at < self.answered_at + DOUBLE_TAP_SECONDS


class LastTaps:
    """Each person's latest tap, for as long as he has done nothing else. It lives in memory."""

    def __init__(self) -> None:
        self._by_person: dict[int | None, HandledTap] = {}

    def of(self, person: int | None) -> HandledTap | None:
        return self._by_person.get(person)

    def note(self, person: int | None, tap: HandledTap | None) -> None:
        self._by_person.pop(person, None)
        if tap:
            self._by_person[person] = tap

    def forget_before(self, instant: float) -> None:
        """Drops the taps answered before that instant. They are in the order of their answers."""
        while self._by_person:
            person, oldest = next(iter(self._by_person.items()))
            if (oldest.answered_at or 0) >= instant:
                return
            del self._by_person[person]
