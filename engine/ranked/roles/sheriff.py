"""The Sheriff, who shoots and shares his night with the Town journalist (R4, R29)."""

from engine.night import Night
from engine.ranked.self_attack import or_himself
from engine.roles import NightStage, Power, Role
from engine.scene import Act


def _shoot(night: Night, act: Act) -> None:
    night.attack("sheriff", act.actor, act.target, "R29")


SHOOT = Power(
    name="shoot",
    words=("shoot",),
    rule="R29",
    slot="pair",
    joint=True,
    on_self=True,
    spared=or_himself(),
    leaves_enough=True,
    at_night={NightStage.ATTACKS: _shoot},
)

SHERIFF = Role(id="sheriff", side="town", powers=(SHOOT,), link="pair")
