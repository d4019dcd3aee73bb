"""Ratings and figures as people are shown them."""

from dataclasses import dataclass

from bot.statistics.ratings.results import Outcome
from engine import Side


@dataclass(frozen=True)
class Change:
    person: int
    name: str
    before: int
    after: int


@dataclass(frozen=True)
class Standing:
    """A person's line in the table of one group and mode."""

    group: str
    mode: str
    person: int
    name: str
    # Equal ratings share a place, but each has a line of its own.
    line: int
    place: int
    among: int
    points: int
    games: int
    wins: int


@dataclass(frozen=True)
class Tally:
    """How many of a person's games had this role, side and outcome."""

    mode: str
    role: str
    side: Side
    outcome: Outcome
    games: int
