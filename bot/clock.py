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
