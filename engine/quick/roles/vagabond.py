"""The Vagabond, who sees who else comes to his host (Q14)."""

from engine.night import Night
from engine.roles import NightStage, Power, Role
from engine.scene import Act


def _watch(night: Night, act: Act) -> None:
    host = act.target
    # Of the mafia's orders only the shooter's is still among the acts.
    came = {other.actor for other in night.acts if not other.cancelled and other.target == host}
    if visitors := sorted(came - {act.actor, host}):
        night.tell(act.actor, "saw_visitors", "Q14", target=host, players=visitors)
    else:
        night.tell(act.actor, "saw_nobody", "Q14", target=host)


VISIT = Power(name="visit", words=("visit",), rule="Q14", at_night={NightStage.INFORMATION: _watch})

VAGABOND = Role(id="vagabond", side="town", powers=(VISIT,))
