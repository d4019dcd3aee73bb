"""Who has stood for and against whom, and what that says of their being partners."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from engine.state import Seat, Word, Words
from engine.statements import Statement

# What a statement says of its speaker and its target both being mafia, in bits.
STATEMENT_TIES = {"accuse": -0.9, "call_vote": -1.2, "vouch": 0.8}
# A vote says so much less for each one before it: members too join a case that is lost.
CROWD = 0.25
# What is left of a stand's weight after each day: early ones were taken on less, and at less risk.
FADING = 0.7

# One player's stand on another, and its bits: against him if they are negative.
Tie = tuple[Seat, Seat, float]


class PastDay(NamedTuple):
    days_since: int
    moves: tuple[tuple[Seat, Words], ...]
    said: tuple[tuple[Seat, Statement], ...]
    accused: Seat | None


@dataclass(frozen=True, eq=False)
class Ties:
    """It equals only itself, which makes it a cheap key for what is worked out from it."""

    # By player and target, the bits of all his stands.
    bits: Mapping[tuple[Seat, Seat], float]


def last_stands(
    moves: Iterable[tuple[Seat, Words]], accused: Seat | None, verbs: Mapping[Word, float]
) -> list[Tie]:
    """Each player's last vote of a day, and his last word in its trial."""
    # A word in the trial is kept under the complement of the seat, beside his vote.
    latest: dict[int, Tie] = {}
    for voter, words in moves:
        bits = verbs.get(words[0])
        if bits is not None and len(words) > 1 and type(named := words[1]) is int:
            latest[voter] = voter, named, bits
        elif bits is not None and accused is not None:
            latest[~voter] = voter, accused, bits
        else:
            latest.pop(voter, None)
    return list(latest.values())


@lru_cache(maxsize=64)
def ties_of(
    days: tuple[PastDay, ...], verbs: tuple[tuple[Word, float], ...], foregone: float
) -> Ties:
    """What those days add up to. Every turn of a phase asks the same."""
    ties: dict[tuple[Seat, Seat], float] = {}
    for day in days:
        weight = FADING**day.days_since
        for pair, bits in _ties_of_a_day(day, dict(verbs), foregone).items():
            ties[pair] = ties.get(pair, 0) + weight * bits
    return Ties(ties)


def _ties_of_a_day(
    day: PastDay, verbs: Mapping[Word, float], foregone: float
) -> dict[tuple[Seat, Seat], float]:
    """To accuse a player and then vote against him is one stand, not two."""
    stands = {
        (speaker, said.targets[0]): STATEMENT_TIES[said.kind]
        for speaker, said in day.said
        if said.kind in STATEMENT_TIES
    }
    crowds: dict[Seat, int] = {}
    for voter, target, bits in last_stands(day.moves, day.accused, verbs):
        if bits < 0:
            crowd = crowds.get(target, 0)
            is_free = not crowd and max(crowds.values(), default=0) >= foregone
            bits = 0 if is_free else bits / (1 + CROWD * crowd)
            crowds[target] = crowd + 1
            if stands.get((voter, target), 0) < bits:
                continue
        stands[voter, target] = bits
    return stands
