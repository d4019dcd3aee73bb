"""Statements: what a player says in public about roles and guilt. They bind nobody.

A statement changes nothing in the game. It is checked and becomes an event, so that records, the
story and the computer players all have it.
"""

from typing import Literal, NamedTuple

from engine.events import TOWN, Event
from engine.state import Phase, Seat, Words

Kind = Literal["claim", "report", "accuse", "vouch", "ask", "call_vote"]

# The verb of a statement in a record: `Ann say report mafia Bob`.
SAY = "say"
RULE = "G2"
# What a report may have found besides a role, and how many players it then names.
# `visit` says that the first of them came to the second.
FINDINGS = {"town": 1, "mafia": 1, "same": 2, "different": 2, "visit": 2}
KINDS_WITH_A_TERM = ("claim", "report")

_PREFIX = "said_"


class Statement(NamedTuple):
    """What a player says in public. It need not be true.

    Attributes:
        kind: `claim` a role, `report` a result, `accuse`, `vouch`, `ask` for a role, `call_vote`.
        targets: whom it is about: nobody in a claim, two in some reports, else one.
        term: the role that a claim names, or what a report found: a role or one of `FINDINGS`.
    """

    kind: Kind
    targets: tuple[Seat, ...] = ()
    term: str = ""

    @property
    def words(self) -> Words:
        """The statement as a record writes it."""
        return (SAY, self.kind, *([self.term] if self.term else []), *self.targets)


def event_for(phase: Phase, speaker: Seat, statement: Statement) -> Event:
    """Its kind is `said_<kind>`, or `said_report_<finding>`."""
    kind, targets, term = statement
    seats: dict[str, tuple[Seat, ...]] = {"speaker": (speaker,)}
    seats.update(zip(("target", "second"), ((seat,) for seat in targets), strict=False))
    if term in FINDINGS:
        return Event(f"{_PREFIX}{kind}_{term}", phase, RULE, TOWN, seats)
    return Event(_PREFIX + kind, phase, RULE, TOWN, seats, {"role": (term,)} if term else {})


def is_statement(event: Event) -> bool:
    return event.kind in _MEANINGS


def statement_in(event: Event) -> tuple[Seat, Statement]:
    """The speaker and what he said: the inverse of `event_for`."""
    kind, finding = _MEANINGS[event.kind]
    seats = event.seats
    targets = seats.get("target", ()) + seats.get("second", ())
    term = event.terms["role"][0] if "role" in event.terms else finding
    return seats["speaker"][0], Statement(kind, targets, term)


KINDS: tuple[Kind, ...] = ("claim", "report", "accuse", "vouch", "ask", "call_vote")
_MEANINGS: dict[str, tuple[Kind, str]] = {
    **{_PREFIX + kind: (kind, "") for kind in KINDS},
    **{f"{_PREFIX}report_{finding}": ("report", finding) for finding in FINDINGS},
}
