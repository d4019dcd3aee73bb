"""The Maniac (R26 to R28)."""

from engine.night import Night
from engine.ranked.roles import girl, thug
from engine.ranked.self_attack import or_himself
from engine.roles import NightStage, Power, Role
from engine.scene import Act


def _kill(night: Night, act: Act) -> None:
    night.attack("maniac", act.actor, act.target, "R26")


def _butcher(night: Night, act: Act) -> None:
    night.attack("maniac", act.actor, act.target, "R28")
    night.obituaries[act.target] = ("butchered", "R28")
    for power in (thug.BLOCK, girl.BLOCK):
        visit = night.act(power.name)
        if visit and visit.target == act.target:
            night.note("walked_in", "R28", player=visit.actor, target=act.target)
            # Not "maniac", so that `heal_from maniac` does not treat the visitor (R34).
            night.attack("butchery", act.actor, visit.actor, "R28")


def _torture(night: Night, act: Act) -> None:
    night.silence(act.target, 2, "R27")


def _leave_a_trace(night: Night, act: Act) -> None:
    if night.roll("torture_traced", "R27"):
        night.announce("torture_traced", "R27", player=act.target)


KILL = Power(
    name="maniac_kill",
    words=("kill",),
    rule="R26",
    slot="own",
    on_self=True,
    spared=or_himself(),
    leaves_enough=True,
    at_night={NightStage.ATTACKS: _kill},
)
BUTCHER = Power(
    name="butcher",
    words=("butcher",),
    rule="R28",
    slot="own",
    at_night={NightStage.ATTACKS: _butcher},
)
TORTURE = Power(
    name="torture",
    words=("torture",),
    rule="R27",
    slot="own",
    at_night={NightStage.ATTACKS: _torture, NightStage.INFORMATION: _leave_a_trace},
)

MANIAC = Role(id="maniac", side="maniac", powers=(KILL, BUTCHER, TORTURE))
