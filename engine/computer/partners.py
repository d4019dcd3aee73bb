"""Who makes a move that partners share: the mafia's order (C17, R19) and the pair's (R4).

A person's move always prevails. A computer stands in for him only with a move that his own would
replace, and with nothing that can be used only once.
"""

from dataclasses import dataclass

from engine.computer.mind import Mind
from engine.modes import MODES
from engine.ranked.ranks import RANKS
from engine.roles import PASS, Power
from engine.state import Seat, Words

_RANK = {role: rank for rank, role in enumerate(("don", *RANKS))}


@dataclass(frozen=True, slots=True)
class Company:
    """The seats that are not played by computers."""

    people: frozenset[Seat] = frozenset()
    vacant: frozenset[Seat] = frozenset()


def may_use(mind: Mind, power: Power, company: Company) -> bool:
    if not power.seen_by_link:
        return True
    people = _human_partners(mind, company)
    if people:
        has_spoken = any(
            seat in people and _settles(mind, seat, words, power)
            for seat, words in mind.view.partner_moves
        )
        if has_spoken or not (power.joint or power.words == ("kill",)):
            return False
    return not power.order or _spokesman(mind, company) == mind.seat


def restrained(mind: Mind, power: Power, words: Words, company: Company) -> Words:
    """A stand-in's order names one victim: the double move is the person's to spend."""
    stands_in = power.order and _human_partners(mind, company)
    return words[: len(power.words) + power.fewest] if stands_in else words


def _human_partners(mind: Mind, company: Company) -> list[Seat]:
    return [seat for seat in company.people if seat in mind.view.known and seat in mind.allies]


def _settles(mind: Mind, partner: Seat, words: Words, power: Power) -> bool:
    """Whether his move leaves no call for that power. Hiding a member, say, leaves the kill."""
    used = MODES[mind.view.town.mode].power_for(mind.roles[partner], words)
    return used is PASS or used.slot == power.slot


def _spokesman(mind: Mind, company: Company) -> Seat | None:
    """The first computer whom every person outranks. Among equals the lower seat prevails."""

    def rank(seat: Seat) -> tuple[int, Seat]:
        return _RANK.get(mind.roles[seat], len(_RANK)), seat

    spokesman = None
    for seat in sorted(mind.allies, key=rank, reverse=True):
        if seat in company.people:
            break
        if seat not in company.vacant:
            spokesman = seat
    return spokesman
