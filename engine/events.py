"""What comes out of the engine: events, each with its audience, and refusals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Final, Literal

from engine.state import Phase, Seat, Words

Audience = Literal["town", "referee"] | tuple[Seat, ...]
"""Who may know an event: `TOWN`, `REFEREE`, or some seats. The referee may know every event."""
Fact = int | str | Sequence[Seat]

TOWN: Final = "town"
"""The `Audience` of a public event."""
REFEREE: Final = "referee"
"""The `Audience` of an event that no player may know until the game is over."""

# The kinds that are read as data, not only told.
MOVED = "moved"
"""The kind of the event that every accepted move gives first."""
REFERRED = "referred"
"""The kind of the event that says that a question in free text now goes to the referee."""
CHANCE_HIT = "chance_hit"
CHANCE_MISSED = "chance_missed"


# Never changed once made, but not frozen: that would make it several times slower to build.
@dataclass(slots=True)
class Event:
    """A fact and who may know it. Its text has the key `event.<kind>`.

    `seats`, `terms` and `numbers` fill the text's placeholders. The term `role` is a role id,
    and `step` is the later step in which a move or a statement was made.
    Any other term `name` with the value `x` stands for the mode's text `name.x`.

    Attributes:
        kind: what happened.
        phase: when.
        rule: the number of the rule behind it.
        audience: who may know it.
        seats: the players that it names, by placeholder.
        terms: the roles and other keywords that it names, by placeholder.
        numbers: its numbers, by placeholder.
        move: the words of the move that it is about, if any.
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
    phase: Phase, audience: Audience, kind: str, rule: str, move: Words, facts: Mapping[str, Fact]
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
    """An illegal move or line-up. Its text has the key `refused.<reason>`.

    Attributes:
        reason: why, as a key.
        rule: the number of the rule that forbids it.
        count: a number for the text, such as the fewest players.
        role: the id of a role for the text.
    """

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
