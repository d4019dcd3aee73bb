"""The three weapons, and whom they do not harm (C18, C25, C31)."""

from collections.abc import Callable

from engine.night import Attack, Night
from engine.roles import Ban
from engine.scene import Act
from engine.state import Game, Seat

COPS_GUN = "cop"
MAFIAS_GUN = "mafia"
MANIACS_WEAPON = "maniac"
WEAPONS = (COPS_GUN, MAFIAS_GUN, MANIACS_WEAPON)

# C31: in the Woodman's hands, the side that a weapon does not harm.
SPARED_BY_BORROWED = {COPS_GUN: "maniac", MAFIAS_GUN: "mafia"}

# C18: the status of whoever spends the night in the basement.
HIDDEN = "hidden"

_TAKEN = Ban("weapon_taken", "C30")


def taken(weapon: str) -> str:
    """The Woodman's status from when he takes that weapon to the end of the next night."""
    return f"took {weapon}"


def unless_taken(weapon: str) -> Callable[[Game, Seat], Ban | None]:
    status = taken(weapon)
    return lambda game, seat: _TAKEN if game.marked(status) else None


def fire(weapon: str) -> Callable[[Night, Act], None]:
    def aim(night: Night, act: Act) -> None:
        attack = night.attack(weapon, act.actor, act.target, "C25")
        attack.borrowed = night.cast[act.actor].weapon != weapon

    return aim


def flying(night: Night, weapon: str) -> Attack | None:
    for attack in night.attacks:
        if attack.weapon == weapon and attack.outcome is None:
            return attack
    return None


def listeners(night: Night, attack: Attack) -> tuple[Seat, ...]:
    """Those who are told what came of an attack."""
    by_the_mafia = attack.weapon == MAFIAS_GUN and not attack.borrowed
    return night.mafia if by_the_mafia else (attack.attacker,)


def shelter_the_hidden(night: Night) -> None:
    for attack in night.in_flight():
        if attack.weapon != MAFIAS_GUN and night.game.has(attack.victim, HIDDEN):
            night.settle(attack, "basement", "C18")


def limit_borrowed_weapons(night: Night) -> None:
    for attack in night.in_flight():
        side = night.cast[attack.victim].side
        if attack.borrowed and SPARED_BY_BORROWED.get(attack.weapon) == side:
            night.settle(attack, "spared", "C31")
    cop, mafia = flying(night, COPS_GUN), flying(night, MAFIAS_GUN)
    together = cop and mafia and mafia.borrowed and cop.victim == mafia.victim
    if cop and mafia and together and night.cast[cop.victim].side == "maniac":
        night.settle(cop, "cancelled_out", "C31")
        night.settle(mafia, "cancelled_out", "C31")


def rescue_citizens(night: Night) -> None:
    """C25: aimed at a town player, the Cop's gun saves him from the other two."""
    cop = flying(night, COPS_GUN)
    if cop and not cop.certain and night.cast[cop.victim].side == "town":
        night.settle(cop, "harmless", "C25")
        for attack in night.in_flight(cop.victim):
            if not attack.certain:
                night.settle(attack, "rescued", "C25")
