"""Whom the mafia and the Maniac want out of the way, and so whom the town has to guard."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from engine.events import MOVED
from engine.specs import PowerSpec
from engine.state import Seat
from engine.tactics.situation import Plan, Situation

IMMUNE = -1.0
# For each bit of enmity between a player and a member.
FEUD = 0.04
# The death of one of two claimants would show the town that the other is the liar.
IN_DISPUTE = -0.3
# How often a killer takes the obvious victim to be guarded, and how often he is not.
EXPECTS_A_GUARD = 0.85
GUARDS_ANOTHER = 0.3


def victim_score(
    me: Situation, extra: Mapping[Seat, float] = {}, *, can_be_guarded: bool = True
) -> Callable[[Seat], float]:
    """A killer's score for each victim. Those whom the town suspects are more use alive."""
    worth = _values(me, me.roles)
    for seat, value in extra.items():
        worth[seat] += value
    if fears_the_mafia(me):
        mafia = me.beliefs.mafia
        return lambda seat: mafia[seat] + min(worth[seat], 0)
    allies, claims = me.allies, me.evidence.claims
    for (player, target), bits in me.evidence.ties.items():
        if target in allies:
            worth[player] -= FEUD * bits
    covers = [claims.get(ally) for ally in allies]
    for seat, role in claims.items():
        worth[seat] += IN_DISPUTE * (role in covers and not me.evidence.roles[role].repeats)
    can_be_guarded = can_be_guarded and any(map(me.may_live, me.tactics.protectors))
    if can_be_guarded and me.luck("guarded") < EXPECTS_A_GUARD:
        public = _values(me, me.shown)
        guarded = max(me.living, key=public.__getitem__)
        worth[guarded] -= 1.5 * max(public[guarded], 0)
    for ally in allies:
        worth[ally] -= 9
    guilt = me.public_guilt
    return lambda seat: worth[seat] - guilt[seat] / 2


def kill(me: Situation, power: PowerSpec) -> Plan:
    return Plan(me.aim(power.words, victim_score(me)))


def fears_the_mafia(me: Situation) -> bool:
    return me.side == "maniac" and me.mafia_alive > me.tactics.mafia_too_strong * len(me.living)


def danger_score(me: Situation, extra: Mapping[Seat, float] = {}) -> Callable[[Seat], float]:
    """A protector's score for each player: innocent, and worth a killer's while."""
    worth, public = _values(me, me.shown), me.public_guilt
    if worth and me.luck("guard") < GUARDS_ANOTHER:
        worth[max(me.living, key=worth.__getitem__)] = 0

    def score(seat: Seat) -> float:
        danger = worth[seat] + extra.get(seat, 0) - public[seat] / 2
        return danger * (1 - me.guilt(seat)) - me.guilt(seat) / 2

    return score


def guard(me: Situation, power: PowerSpec) -> Plan:
    return Plan(me.aim(power.words, danger_score(me)))


def quiet_night_hints(me: Situation, *verbs: str) -> list[tuple[Seat, float]]:
    """Whoever he held back with such a move on a night without a death may be a killer."""
    holds = [event for event in me.told if event.kind == MOVED and event.move[0] in verbs]
    quiet = [event.phase for event in me.history.of_kind("nobody_died")] if holds else []
    return [(int(event.move[1]), 1.2) for event in holds if event.phase in quiet]


def _values(me: Situation, roles: Mapping[Seat, str]) -> defaultdict[Seat, float]:
    """A claim counts like the role, but a claim to be bulletproof is too convenient to trust."""
    values, claims = me.tactics.victim_values, me.evidence.claims
    worth = {seat: max(values.get(role, 0), -0.5) for seat, role in claims.items()}
    return defaultdict(float, worth | {seat: values.get(role, 0) for seat, role in roles.items()})
