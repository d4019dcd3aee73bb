"""From what a group's clock shows to an instant, through daylight saving."""

from datetime import datetime

from locales import time_zone


def local_time(instant: float, zone: str) -> datetime:
    """What the zone's clocks show then, as a naive time."""
    return datetime.fromtimestamp(instant, time_zone(zone)).replace(tzinfo=None, fold=0)


def instant_of(local: datetime, zone: str) -> float:
    """Of an hour that comes twice, the first. An hour that the clocks skip comes as much later."""
    return local.replace(tzinfo=time_zone(zone), fold=0).timestamp()


def times_shown(local: datetime, zone: str) -> int:
    """How often the clocks show this time: once, but never or twice when they are changed."""
    first, second = (local.replace(tzinfo=time_zone(zone), fold=n).timestamp() for n in (0, 1))
    return 1 if first == second else 2 if first < second else 0
