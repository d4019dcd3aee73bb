"""How computer players differ. A temper is drawn apart from the role, so it betrays nothing."""

from functools import lru_cache
from typing import NamedTuple

from engine.chance import draw
from engine.state import Seat


class Temper(NamedTuple):
    name: str
    # The chance that he speaks up unprompted.
    talk: float
    # The chance that he takes a risk: reveals his role early, or bluffs one.
    daring: float
    # How much the others' votes draw him, as a factor.
    herd: float
    # What it adds to his case against a player that this one goes after him.
    grudge: float


TEMPERS = (
    Temper("bold", talk=0.8, daring=0.8, herd=0.5, grudge=0.02),
    Temper("careful", talk=0.5, daring=0.3, herd=0.8, grudge=0.0),
    Temper("hot", talk=0.9, daring=0.6, herd=1.0, grudge=0.08),
    Temper("quiet", talk=0.25, daring=0.4, herd=1.4, grudge=0.02),
)


@lru_cache(maxsize=64)
def temper(seed: str, seat: Seat) -> Temper:
    """Neighbours differ, so that even a small table has every temper."""
    return TEMPERS[(draw(seed, "tempers", len(TEMPERS)) + seat) % len(TEMPERS)]
