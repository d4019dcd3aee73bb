"""Whom the mafia and the Maniac want out of the way, and so whom the town has to guard."""

from collections import defaultdict
from collections.abc import Callable

from engine.computer.mind import Mind, Plan
from engine.events import MOVED
from engine.roles import Power
from engine.state import Seat

# What a killer gains by attacking a player whose role he knows. The mafia's shot recruits the
# Foundling (C33); no weapon kills the Woodman or the Hobo (C30, C35).
BOUNTY = {
    "cop": 1.0,
    "sheriff": 1.0,
    "foundling": 0.9,
    "journalist": 0.7,
    "doctor": 0.7,
    "maniac": 0.6,
    "chemist": 0.6,
    "girl": 0.4,
    "civilian": -0.1,
    "hobo": -2.0,
    "woodman": -3.0,
}
COUNCIL = {"council_yes": 0.1, "council_no": -0.3}
# For each vote between him and a member.
FEUD = 0.03
# The Maniac turns on the mafia once they are this share of the living.
MAFIA_TOO_STRONG = 0.3


def prey(mind: Mind) -> Callable[[Seat], float]:
    """A killer's score for each victim. Those whom the town suspects are more use alive."""
    worth = _bounties(mind)
    heat = mind.heat
    if fears_the_mafia(mind):
        mafia = mind.odds.mafia
        return lambda seat: mafia[seat] + min(worth[seat], 0)
    for ally in mind.allies:
        worth[ally] -= 9
        for other, tie in mind.opinion.ties[ally].items():
            worth[other] -= FEUD * tie
    return lambda seat: worth[seat] - heat[seat] / 2


def fears_the_mafia(mind: Mind) -> bool:
    return mind.view.side == "maniac" and mind.mafia_alive > MAFIA_TOO_STRONG * len(mind.living)


def ward(mind: Mind) -> Callable[[Seat], float]:
    """A protector's score for each player: innocent, and worth a killer's while."""
    shown, dying = mind.view.town.shown, poisoned(mind)

    def score(seat: Seat) -> float:
        danger = BOUNTY.get(shown.get(seat, ""), 0) + (seat in dying) - mind.heat[seat] / 2
        return danger * (1 - mind.guilt(seat)) - mind.guilt(seat) / 2

    return score


def guard(mind: Mind, power: Power) -> Plan:
    return Plan(mind.aim(power.words, ward(mind)))


def poisoned(mind: Mind) -> list[Seat]:
    """Who dies at the next dawn unless he is cured (C28)."""
    last_night = mind.view.town.phase.number - 1
    news = mind.chronicle.of_kind("poisoned")
    return [event.seats["player"][0] for event in news if event.phase.number == last_night]


def _bounties(mind: Mind) -> defaultdict[Seat, float]:
    worth: defaultdict[Seat, float] = defaultdict(float)
    for seat, role in (_interviewed(mind) | mind.roles).items():
        worth[seat] = BOUNTY.get(role, 0)
    for seat in poisoned(mind):
        worth[seat] -= 1
    for event in mind.told:
        if event.kind in COUNCIL and event.move[1] == "among":
            for word in event.move[2:]:
                worth[int(word)] += COUNCIL[event.kind]
    return worth


def _interviewed(mind: Mind) -> dict[Seat, str]:
    """The report names the role, and the interviewer knows whom he met (R24)."""
    printed = {event.phase: event.terms["role"][0] for event in mind.chronicle.of_kind("interview")}
    if not printed:
        return {}
    met = {e.phase: e.move[1] for e in mind.told if e.kind == MOVED and e.move[0] == "interview"}
    return {int(seat): printed[night] for night, seat in met.items() if night in printed}
