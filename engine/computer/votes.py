"""Whom to vote against, and whom to defend."""

from collections.abc import Callable

from engine.computer.chronicle import ballot_of
from engine.computer.mind import Mind, Plan
from engine.computer.prey import fears_the_mafia
from engine.roles import Power
from engine.state import Seat

# Scattered votes leave the verdict to the mafia, so each vote draws others: this much in all,
# if every living player had cast it.
HERD = 0.7
# Whoever is in the lead himself, or has no side to fall back on, backs the likeliest rival.
SELF_DEFENCE = 8.0
# The mafia close ranks when a wrong verdict or two would win them the game.
ENDGAME = 2
CLOSED_RANKS = 3.0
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
    pull = HERD / len(mind.living)
    if mind.view.side == "maniac" or _is_in_danger(mind):
        pull *= SELF_DEFENCE
    if mind.view.side == "mafia":
        heat, tally, allies = mind.heat, mind.tally, mind.allies
        loyalty = LOYALTY
        if mind.deaths_to_parity <= ENDGAME:
            pull, loyalty = pull * CLOSED_RANKS, 9
        return lambda seat: heat[seat] + pull * tally[seat] - loyalty * (seat in allies)
    hunts = mind.view.side == "town" or fears_the_mafia(mind)
    guilt = mind.odds.guilt if hunts else mind.heat
    # A vote counts for as much as its voter is trusted.
    case = guilt.copy()
    for voter, words in mind.view.town.votes.items():
        target, against = ballot_of(words)
        case[target] += (pull if against else -pull) * 2 * (1 - guilt[voter])
    return case.__getitem__


def _is_in_danger(mind: Mind) -> bool:
    return mind.tally[mind.seat] >= max([1, *mind.tally.values()])
