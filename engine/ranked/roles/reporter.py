"""The Mafia journalist, whose interview puts a role in the morning report (R24)."""

from dataclasses import replace

from engine.night import Night
from engine.ranked.roles.boss import BOSS, ORDERS
from engine.roles import NightStage, Power
from engine.scene import Act


def _interview(night: Night, act: Act) -> None:
    night.announce("interview", "R24", role=night.cast[act.target].id)


INTERVIEW = Power(
    name="interview",
    words=("interview",),
    rule="R24",
    at_night={NightStage.INFORMATION: _interview},
)

REPORTER = replace(BOSS, id="reporter", powers=(INTERVIEW, *ORDERS), optional=True)
