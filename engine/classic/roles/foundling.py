"""The Foundling, who thinks that he is a Civilian until somebody finds him (C3, C33)."""

from engine.classic.poison import is_poison
from engine.classic.weapons import COPS_GUN, MAFIAS_GUN, MANIACS_WEAPON
from engine.night import Night
from engine.roles import NightStage, Role
from engine.state import Seat

# C33: the side that he joins, by the weapons aimed at him. With any others he dies unless healed.
FOUND_BY = {
    frozenset({MAFIAS_GUN}): "mafia",
    frozenset({COPS_GUN}): "town",
    frozenset({COPS_GUN, MANIACS_WEAPON}): "town",
}


def _meet_weapons(night: Night, seat: Seat) -> None:
    attacks = {attack.weapon: attack for attack in night.in_flight(seat)}
    side = FOUND_BY.get(frozenset(attacks))
    if side == "mafia":
        night.changes[seat] = "mafioso" if "don" in night.game.opening.values() else "don"
        night.settle(attacks[MAFIAS_GUN], "found", "C33")
    elif side == "town":
        night.changes[seat] = "civilian"
    elif attacks.keys() == {MAFIAS_GUN, MANIACS_WEAPON} and is_poison(night.game):
        if seat not in night.healed:
            night.settle(attacks[MAFIAS_GUN], "forestalled", "C33")
    else:
        for weapon, attack in attacks.items():
            if weapon != COPS_GUN:
                attack.certain, attack.rule = True, "C33"


def _report(night: Night, seat: Seat) -> None:
    role = night.changes.get(seat)
    if role is None:
        return
    side = night.mode.roles[role].side
    night.announce(f"foundling_to_{side}", "C33")
    night.confide((seat,), "you_were_foundling", "C33", seat, FOUNDLING.id)
    night.tell(seat, "your_new_role", "C33", role=role)
    if side == "mafia":
        for member in night.mafia:
            night.confide((seat,), "new_partner", "C33", member, night.game.players[member].role)
        night.confide(night.mafia, "foundling_joined", "C33", seat, role)
        woodmen = [a.attacker for a in night.attacks if a.outcome == "found" and a.borrowed]
        night.confide(woodmen, "you_recruited", "C33", seat, "mafioso")


FOUNDLING = Role(
    id="foundling",
    side="town",
    disguise="civilian",
    at_night={NightStage.TARGETS: _meet_weapons, NightStage.INFORMATION: _report},
)
