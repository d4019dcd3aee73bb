"""Whom to vote against, and whom to defend."""

from collections import defaultdict
from collections.abc import Callable
from math import inf, sqrt

from engine.computer.chronicle import ballot_of
from engine.computer.mind import Mind, Plan
from engine.computer.prey import fears_the_mafia
from engine.roles import Power
from engine.state import Seat

# Scattered votes leave the verdict to the mafia, so votes draw others: more at a small table,
# and each less than the one before, so that the first voter does not decide the day.
HERD = 0.6
# They draw this much harder on whoever is in the lead himself or has no side to fall back on,
# and on the mafia in the endgame: when so few more deaths would win them the game.
URGENCY = 8.0
ENDGAME = 2
# How much guiltier than the rest a partner must look before a member gives him up.
LOYALTY = 0.4
# Below this chance of guilt, a player who is about to be executed is worth a blue vote.
INNOCENT = 0.12
# How often the guilty spend a vote on a defence: of a partner, or of anybody for the look of it.
DARING = 0.15


def accuse(mind: Mind, power: Power) -> Plan:
    return Plan(mind.aim(power.words, _case_against(mind)))


def defend(mind: Mind, power: Power) -> Plan | None:
    [(leader, score)] = mind.tally.most_common(1) or [(mind.seat, 0)]
    if leader == mind.seat or score < 2:
        return None
    if mind.view.side == "town":
        knows_better = max(mind.guilt(seat) for seat in mind.living) > 0.8
        # The Doctor's blue vote counts as three (R6).
        doubt = INNOCENT * (2 if mind.view.role == "doctor" else 1)
        defends = mind.guilt(leader) < doubt and not knows_better
    else:
        plausible = mind.heat[leader] < (0.5 if leader in mind.allies else 2 * INNOCENT)
        defends = plausible and mind.deaths_to_parity > ENDGAME and mind.chance.random() < DARING
    return Plan((*power.words, leader), worth=2) if defends else None


def _case_against(mind: Mind) -> Callable[[Seat], float]:
    is_mafia = mind.view.side == "mafia"
    hunts = mind.view.side == "town" or fears_the_mafia(mind)
    guilt = mind.odds.guilt if hunts else mind.heat
    case = guilt.copy()
    pull = HERD / len(mind.living)
    closes_ranks = is_mafia and mind.deaths_to_parity <= ENDGAME
    if closes_ranks or mind.view.side == "maniac" or _is_in_danger(mind):
        pull *= URGENCY
    for seat, support in _support(mind, guilt).items():
        case[seat] += pull * sqrt(max(support, 0))
    for seat in mind.allies if is_mafia else ():
        case[seat] -= inf if closes_ranks else LOYALTY
    return case.__getitem__


def _support(mind: Mind, guilt: list[float]) -> dict[Seat, float]:
    """Today's score of each player. A vote counts for as much as its voter is trusted."""
    support: defaultdict[Seat, float] = defaultdict(float)
    for voter, words in mind.view.town.votes.items():
        target, against = ballot_of(words)
        support[target] += (1 - guilt[voter]) * (1 if against else -1)
    return support


def _is_in_danger(mind: Mind) -> bool:
    return mind.tally[mind.seat] >= max([1, *mind.tally.values()])
