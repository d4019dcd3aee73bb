"""The Commissar, or Cop, whose gun kills the guilty and rescues the innocent (C25)."""

from engine.classic.weapons import COPS_GUN, fire, unless_taken
from engine.roles import NightStage, Power, Role

SHOOT = Power(
    name="shoot",
    words=("shoot",),
    rule="C25",
    ban=unless_taken(COPS_GUN),
    at_night={NightStage.ATTACKS: fire(COPS_GUN)},
)

COP = Role(id="cop", side="town", powers=(SHOOT,), weapon=COPS_GUN)
