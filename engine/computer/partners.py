"""Who makes a move that partners share, such as the mafia's order.

A person's move always prevails. A computer stands in for him only with a move that his own would
replace, and with nothing that can be used only once.
"""

from engine.computer.memory import Seating
from engine.roles import PASS, Power
from engine.state import Seat, Words
from engine.tactics.situation import Situation

KILL = ("kill",)


def may_use(me: Situation, power: Power, slot: list[Power], seating: Seating) -> bool:
    """`slot` holds the powers that this one competes with."""
    if not power.seen_by_link:
        return True
    if people := _people(me, seating):
        has_spoken = any(
            seat in people and _settles(me, seat, words, slot) for seat, words in me.partner_moves
        )
        if has_spoken or not (power.joint or power.words == KILL):
            return False
    return not power.order or _stand_in(me, seating) == me.seat


def restrained(me: Situation, power: Power, words: Words, seating: Seating) -> Words:
    """A stand-in's order names one victim: a double move is the person's to spend."""
    stands_in = power.order and _people(me, seating)
    return words[: len(power.words) + power.fewest] if stands_in else words


def order_as_wished(
    me: Situation, powers: list[Power], standing: Words | None, seating: Seating
) -> Words | None:
    """The kill that a person has ordered or proposed, if it is for this computer to order it."""
    people = _people(me, seating)
    if not people or not any(power.order and power.words == KILL for power in powers):
        return None
    ordered = [words for seat, words in me.partner_moves if seat in people and words[:1] == KILL]
    victim = ordered[-1][1] if ordered else seating.proposal
    if victim is None or victim not in me.targets(KILL):
        return None
    is_his_turn = not ordered and by_rank(me, seating)[0] == me.seat
    return (*KILL, victim) if standing or is_his_turn else None


def by_rank(me: Situation, seating: Seating) -> list[Seat]:
    """The computers on his side, the one whose order prevails first."""
    away = seating.people | seating.vacant
    return sorted(set(me.allies) - away, key=lambda seat: (_rank(me, seat), seat))


def _people(me: Situation, seating: Seating) -> list[Seat]:
    return [seat for seat in seating.people if seat in me.known and seat in me.allies]


def _settles(me: Situation, partner: Seat, words: Words, slot: list[Power]) -> bool:
    """Whether his move leaves no call for those powers. Hiding a member, say, leaves the kill."""
    theirs = (*me.evidence.roles[me.roles[partner]].powers, *slot)
    used = [power for power in theirs if power.words == words[: len(power.words)]]
    return words == PASS.words or any(power.slot == slot[0].slot for power in used[:1])


def _rank(me: Situation, seat: Seat) -> int:
    ranks = me.tactics.ranks
    return ranks.index(me.roles[seat]) if me.roles[seat] in ranks else len(ranks)


def _stand_in(me: Situation, seating: Seating) -> Seat | None:
    """The first computer whom every person outranks."""

    def outranks(person: Seat, seat: Seat) -> bool:
        gap = _rank(me, seat) - _rank(me, person)
        return gap > 0 or (gap == 0 and person < seat and me.tactics.lower_seat_prevails)

    people = _people(me, seating)
    ready = (seat for seat in by_rank(me, seating) if all(outranks(p, seat) for p in people))
    return next(ready, None)
