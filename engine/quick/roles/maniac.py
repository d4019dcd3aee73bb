"""The Maniac, who kills for himself (Q11)."""

from engine.night import Night
from engine.roles import NightStage, Power, Role
from engine.scene import Act


def _attack(night: Night, act: Act) -> None:
    night.attack("maniac", act.actor, act.target, "Q11")


KILL = Power(
    name="maniac_kill", words=("kill",), rule="Q11", at_night={NightStage.ATTACKS: _attack}
)

MANIAC = Role(id="maniac", side="maniac", powers=(KILL,))
