"""A group's season, and when a monthly one ends."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from bot.table import wall_clock


@dataclass(frozen=True)
class Season:
    chat: int
    # Counted from 1. A season without a rated game passes its number on.
    number: int
    started_at: float
    # For a monthly season, the first day that is no longer part of it, on the group's calendar.
    ends_on: date | None = None
    ended_at: float | None = None
    # Where its latest game was played, and so where its champions are announced.
    topic: int = 0

    def due_at(self, zone: str) -> float | None:
        if self.ends_on is None:
            return None
        return wall_clock.instant_of(datetime.combine(self.ends_on, time()), zone)


def next_month(now: float, zone: str) -> date:
    """Its first day, on that zone's calendar."""
    first = wall_clock.local_time(now, zone).date().replace(day=1)
    return (first + timedelta(days=31)).replace(day=1)
