"""Clocks. Time is injected, so that tests and the playground can move it."""

import time
from typing import Protocol


class Clock(Protocol):
    def now(self) -> float:
        """Seconds since the Unix epoch, for whatever is stored or shown."""

    def monotonic(self) -> float:
        """Seconds from an arbitrary start, for waits and budgets. Setting the time leaves it be."""


class SystemClock:
    """The machine's own time."""

    def now(self) -> float:
        return time.time()

    def monotonic(self) -> float:
        return time.monotonic()


class VirtualClock:
    """Stands still until it is moved."""

    def __init__(self, start: float = 1_800_000_000.0) -> None:
        self._now = self._monotonic = start

    def now(self) -> float:
        return self._now

    def monotonic(self) -> float:
        return self._monotonic

    def advance(self, seconds: float) -> None:
        """Lets that much time pass."""
        self._now += max(seconds, 0.0)
        self._monotonic += max(seconds, 0.0)

    def jump(self, seconds: float) -> None:
        """Sets the time forward or back while none passes, as an operator or NTP may."""
        self._now += seconds


class SkippingClock:
    """Runs in real time, and can also skip ahead."""

    def __init__(self) -> None:
        self._skipped = self._jumped = 0.0

    def now(self) -> float:
        return time.time() + self._skipped + self._jumped

    def monotonic(self) -> float:
        return time.monotonic() + self._skipped

    def advance(self, seconds: float) -> None:
        """Lets that much time pass at once."""
        self._skipped += max(seconds, 0.0)

    def jump(self, seconds: float) -> None:
        """Sets the time forward or back while none passes, as an operator or NTP may."""
        self._jumped += seconds


class SteadyClock:
    """Another clock's time, which follows a jump of that clock only when it is told to.

    Until the stored timers have been moved, they must be compared with the time that they were
    set by.
    """

    # A smaller step is followed at once.
    JUMP_SECONDS = 2.0

    def __init__(self, source: Clock) -> None:
        self._source = source
        # What is added to `monotonic` to give the time: ours, and the source's at its last jump.
        self._offset = self._settled_offset = source.now() - source.monotonic()

    def now(self) -> float:
        now = self._source.now()
        steady = self._source.monotonic() + self._offset
        return now if abs(now - steady) < self.JUMP_SECONDS else steady

    def monotonic(self) -> float:
        return self._source.monotonic()

    def pending_jump(self) -> float:
        """By how much the source has been set, if that is neither followed nor ignored yet."""
        offset = self._source.now() - self._source.monotonic()
        gap = min(abs(offset - self._offset), abs(offset - self._settled_offset))
        return offset - self._offset if gap >= self.JUMP_SECONDS else 0.0

    def follow(self, jump: float) -> None:
        self._offset = self._settled_offset = self._offset + jump

    def ignore(self, jump: float) -> None:
        self._settled_offset = self._offset + jump
