"""Why a computer player goes after somebody, or stands up for him.

The reason is the piece of evidence that moves his belief about that player the most. One who is
not of the town gives the reason that he would have if he were what he says he is.
"""

from collections.abc import Iterator
from math import log2
from typing import NamedTuple

from engine.state import Seat
from engine.tactics.beliefs import Beliefs, Clue, Secrets
from engine.tactics.situation import Situation
from engine.tactics.votes import Debate

AGAINST = (
    *("exposed", "checked", "reported", "contested", "false_claim", "false_report", "seen"),
    *("wronged", "defended", "elimination", "retort", "follow", "survival", "private", "hunch"),
)
FOR = ("shown", "cleared", "claimed", "hunted", "private", "doubt")
OF_A_VICTIM = ("role", "threat", "trusted", "hunch", "partner", "immune")
REASONS = tuple(dict.fromkeys((*AGAINST, *FOR, *OF_A_VICTIM)))

# Evidence that moves the odds by fewer bits than the first is not worth a word. From the second
# up, it and not the others' votes is his reason.
FAINT = 0.3
STRONG = 1.5
# How often a liar hints at grounds of his own, so that such a hint is no sign of a role.
MYSTERY = 0.1


class Reason(NamedTuple):
    """One of the `REASONS`, with the third player and the role that it speaks of."""

    kind: str
    player: Seat | None = None
    role: str = ""


def against(me: Situation, target: Seat) -> Reason:
    if target in me.shown and me.side_of(target) != "town":
        return Reason("exposed", role=me.shown[target])
    beliefs = _professed(me)
    bits, reason = max(_grounds(me, beliefs, target, +1), key=_strength, default=(0, None))
    if reason and bits >= STRONG:
        return reason
    debate, others = Debate(me), [seat for seat in me.living if seat != me.seat]
    backers = [seat for seat in debate.against.get(target, ()) if seat != me.seat]
    if target != me.best(others, debate.suspicion().__getitem__):
        if backers and debate.is_in_danger(me.seat):
            return Reason("survival")
        if backers:
            return Reason("follow", min(backers, key=beliefs.guilt_of))
        if target in debate.against.get(me.seat, ()):
            return Reason("retort")
    if reason and bits >= FAINT:
        return reason
    gone = [seat for seat in range(len(me.line_up)) if seat not in me.living]
    guilty = me.evidence.sizes["mafia"] + me.evidence.sizes["maniac"]
    at_large = guilty - sum(map(beliefs.guilt_of, gone))
    if beliefs.guilt_of(target) > 1.25 * at_large / len(others):
        return Reason("elimination")
    return Reason("private" if me.side != "town" and me.luck("mystery") < MYSTERY else "hunch")


def in_favour(me: Situation, target: Seat) -> Reason:
    if target in me.shown and me.side_of(target) == "town":
        return Reason("shown", role=me.shown[target])
    beliefs = _professed(me)
    if target in beliefs.roles:
        return Reason("private")
    bits, reason = max(_grounds(me, beliefs, target, -1), key=_strength, default=(0, None))
    return reason if reason and bits >= FAINT else Reason("doubt")


def for_a_kill(me: Situation, victim: Seat) -> Reason:
    role = me.roles.get(victim) or me.evidence.claims.get(victim, "")
    if me.tactics.victim_values.get(role, 0) > 0:
        return Reason("role", role=role)
    bits, ally = min((me.evidence.ties.get((victim, ally), 0), ally) for ally in me.allies)
    if bits < 0:
        return Reason("threat", ally)
    guilt = me.public_guilt
    is_trusted = guilt[victim] < 0.8 * sum([guilt[seat] for seat in me.living]) / len(me.living)
    return Reason("trusted" if is_trusted else "hunch")


def _strength(ground: tuple[float, Reason | None]) -> float:
    return ground[0]


def _professed(me: Situation) -> Beliefs:
    """His beliefs if he is of the town, and otherwise those that he pretends to."""
    if me.side == "town":
        return me.beliefs
    roles = me.evidence.roles
    plain = next((role.id for role in roles.values() if role.side == "town" and role.repeats), "")
    cover = me.evidence.claims.get(me.seat, plain)
    reports = me.evidence.reports.get(me.seat, ())
    return Beliefs(me.evidence, Secrets(me.seat, {me.seat: cover} if cover else {}, reports))


def _grounds(
    me: Situation, beliefs: Beliefs, target: Seat, sign: int
) -> Iterator[tuple[float, Reason]]:
    """Each piece of evidence on the target, and by how many bits it moves his guilt that way."""
    clues = [
        c for c in beliefs.clues if target in (*c.seats, *(c.report.targets if c.report else ()))
    ]
    # Each is weighed without the others, or two proofs would make each other look needless.
    guilty, without = beliefs.guilty[target], beliefs.deals
    for clue in clues:
        without = without.reweighed(clue.deals, -clue.bits)
    for clue in clues:
        alone = without.reweighed(clue.deals, clue.bits).chance(guilty)
        moved = _log_odds(alone) - _log_odds(without.chance(guilty))
        yield sign * moved, _told(me, beliefs, clue, target, sign)
    for (player, other), bits in me.evidence.ties.items():
        if player == target:
            is_member = beliefs.deals.chance(beliefs.deals.of("mafia")[other])
            moved = sign * bits * (is_member - me.evidence.usual)
            if other == me.seat:
                yield moved, Reason("retort" if bits < 0 < sign else "private")
            elif sign < 0:
                yield (moved, Reason("hunted", other)) if bits < 0 else (0, Reason("doubt"))
            elif bits > 0:
                yield moved, Reason("defended", other)
            # He does not hold against another what he did himself, nor the end of a Maniac.
            elif me.evidence.ties.get((me.seat, other), 0) >= 0 and beliefs.guilt_of(other) < 0.5:
                yield moved, Reason("wronged", other)
    for seat, bits in beliefs.secrets.hints if beliefs.secrets else ():
        if seat == target:
            yield sign * bits, Reason("private")


def _told(me: Situation, beliefs: Beliefs, clue: Clue, target: Seat, sign: int) -> Reason:
    """The clue as he can say it without giving away what he has kept to himself."""
    claims = me.evidence.claims
    if clue.report:
        [reporter], named = clue.seats, clue.report.targets
        if reporter == me.seat and clue.report not in me.evidence.reports.get(me.seat, ()):
            return Reason("private")
        if reporter == target:
            return Reason("false_report", named[0]) if sign > 0 else Reason("private")
        if sign < 0:
            return Reason("cleared", reporter)
        if clue.report.term == "visit":
            return Reason("seen", named[-1])
        return Reason("checked") if reporter == me.seat else Reason("reported", reporter)
    if sign < 0:
        return Reason("claimed", role=clue.role) if len(clue.seats) == 1 else Reason("doubt")
    rivals = [seat for seat in me.living if claims.get(seat) == clue.role and seat != target]
    if rivals:
        return Reason("contested", me.seat if me.seat in rivals else rivals[0], clue.role)
    secret = [role for seat, role in beliefs.roles.items() if seat not in me.shown]
    return Reason("private") if clue.role in secret else Reason("false_claim", role=clue.role)


def _log_odds(chance: float) -> float:
    return log2((chance + 0.002) / (1.002 - chance))
