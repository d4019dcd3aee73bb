"""What comes out of the engine: events, each with its audience, and refusals."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final, Literal

from engine.state import Phase, Seat, Words

Audience = Literal["town", "referee"] | tuple[Seat, ...]
Fact = int | str | Sequence[Seat]

TOWN: Final = "town"
REFEREE: Final = "referee"

# The kinds that are read as data, not only told.
MOVED = "moved"
REFERRED = "referred"
CHANCE_HIT = "chance_hit"
CHANCE_MISSED = "chance_missed"


# Never changed once made, but not frozen: that would make it several times slower to build.
@dataclass(slots=True)
class Event:
    """A fact and who may know it. Its text has the key `event.<kind>`.

    `seats`, `terms` and `numbers` fill the text's placeholders. The term `role` is a role id;
    any other term `name` with the value `x` stands for the mode's text `name.x`.
    """

    kind: str
    phase: Phase
    rule: str
    audience: Audience
    seats: dict[str, tuple[Seat, ...]] = field(default_factory=dict)
    terms: dict[str, tuple[str, ...]] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)
    move: Words = ()

    def reaches(self, seat: Seat) -> bool:
        return self.audience == TOWN or (isinstance(self.audience, tuple) and seat in self.audience)


def make_event(
    phase: Phase, audience: Audience, kind: str, rule: str, move: Words, facts: dict[str, Fact]
) -> Event:
    """Sort the facts by type: `count` is a number, text is a term, and the rest are seats."""
    seats: dict[str, tuple[Seat, ...]] = {}
    terms: dict[str, tuple[str, ...]] = {}
    numbers: dict[str, int] = {}
    for name, fact in facts.items():
        if isinstance(fact, int):
            if name == "count":
                numbers[name] = fact
            else:
                seats[name] = (fact,)
        elif isinstance(fact, str):
            terms[name] = (fact,)
        else:
            seats[name] = tuple(fact)
    return Event(kind, phase, rule, audience, seats, terms, numbers, move)


class Refused(Exception):
    """An illegal move or line-up. Its text has the key `refused.<reason>`."""

    def __init__(
        self, reason: str, rule: str = "G2", count: int | None = None, role: str | None = None
    ) -> None:
        super().__init__(reason, rule, count, role)
        self.reason = reason
        self.rule = rule
        self.count = count
        self.role = role

    def __str__(self) -> str:
        return f"{self.reason} ({self.rule})"
