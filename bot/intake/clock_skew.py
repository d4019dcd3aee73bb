"""How far the bot's clock is from Telegram's, going by the dates of updates.

An update that seems old has either lain in a backlog or met a clock that is ahead. It cannot be
older than the last moment at which Telegram had nothing waiting, which tells the two apart.
"""

import logging
import math
from collections.abc import Iterable

from telegram import Update

from bot.clock import Clock

log = logging.getLogger(__name__)

TOLERATED_SECONDS = 30
_SECONDS_BETWEEN_WARNINGS = 3600


class ClockSkew:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._ahead = 0.0
        self._drained_at = self._warned_at = -math.inf

    def telegram_now(self) -> float:
        """The time by Telegram's clock, as far as it is known."""
        return self._clock.now() - self._ahead

    def note_drained(self, at: float) -> None:
        """Every update from before that reading of `Clock.monotonic` has been taken."""
        self._drained_at = at

    def observe(self, updates: Iterable[Update]) -> None:
        """Moves the estimate just as far as these updates' dates demand."""
        now, steady = self._clock.now(), self._clock.monotonic()
        for update in updates:
            dated = update.message or update.my_chat_member or update.chat_member
            if dated and dated.date:
                most = now - dated.date.timestamp()
                # Dates are cut to whole seconds.
                least = most - (steady - self._drained_at) - 1
                self._ahead = min(max(self._ahead, least), most)
        may_warn = steady >= self._warned_at + _SECONDS_BETWEEN_WARNINGS
        if abs(self._ahead) > TOLERATED_SECONDS and may_warn:
            self._warned_at = steady
            log.warning(
                "This machine's clock is about %d s %s Telegram's. Games go on, but players see "
                "deadlines that are off by as much. Set the clock, best by NTP.",
                abs(self._ahead),
                "ahead of" if self._ahead > 0 else "behind",
            )
