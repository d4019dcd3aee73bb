"""One clock for both kinds of run, so that a game begun in virtual time can go on in real time."""

import time

from bot.clock import VirtualClock


class Stopwatch(VirtualClock):
    """Virtual while it is stopped. While it runs, it is the system's clock plus `offset`."""

    offset: float | None = None

    def now(self) -> float:
        return super().now() if self.offset is None else time.time() + self.offset

    def monotonic(self) -> float:
        return self.now()

    def run(self, offset: float | None = None) -> None:
        self.offset = self.now() - time.time() if offset is None else offset

    def stop(self, at: float | None = None) -> None:
        self._now = self.now() if at is None else at
        self.offset = None
