"""The Town journalist, who compares two players and shares his night with the Sheriff (R4, R30)."""

from engine.night import Night
from engine.roles import NightStage, Power, Role
from engine.scene import Act


def _compare(night: Night, act: Act) -> None:
    first, second = (night.cast[seat].side for seat in act.targets)
    kind = "same_side" if first == second else "different_sides"
    night.tell(act.actor, kind, "R30", players=act.targets)


COMPARE = Power(
    name="compare",
    words=("compare",),
    rule="R30",
    fewest=2,
    most=2,
    slot="pair",
    joint=True,
    at_night={NightStage.INFORMATION: _compare},
)

JOURNALIST = Role(id="journalist", side="town", powers=(COMPARE,), link="pair")
