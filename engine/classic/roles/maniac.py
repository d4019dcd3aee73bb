"""The Maniac, with a knife or, as the chemist, with poison (C2, C28)."""

from dataclasses import replace

from engine.classic.weapons import MANIACS_WEAPON, fire, unless_taken
from engine.roles import NightStage, Power, Role

STAB = Power(
    name="stab",
    words=("kill",),
    rule="C25",
    ban=unless_taken(MANIACS_WEAPON),
    at_night={NightStage.ATTACKS: fire(MANIACS_WEAPON)},
)
POISON = replace(STAB, name="poison", slot="poison", rule="C28")

MANIAC = Role(id="maniac", side="maniac", powers=(STAB,), weapon=MANIACS_WEAPON)
# The host switches "the Maniac"; the option `maniac` says which of the two he is.
CHEMIST = replace(MANIAC, id="chemist", powers=(POISON,), optional=False)
