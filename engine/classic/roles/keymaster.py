"""The Keymaster, who lets the barred player in by the back door (C10)."""

from engine.classic.roles.bouncer import BAR
from engine.day import Day
from engine.roles import DayStage, Power, Role
from engine.scene import Act


def _admit(day: Day, act: Act) -> None:
    bar = day.act(BAR.name)
    if bar and bar.target == act.target:
        day.announce("admitted", "C10", player=act.target)
        day.weigh(act.target, 2)
    else:
        day.announce("admitted_in_vain", "C10", player=act.target)


ADMIT = Power(
    name="admit",
    words=("admit",),
    rule="C10",
    kind="pick",
    on_self=True,
    times_each=2,
    late_on_first_day=True,
    by_day={DayStage.WEIGHTS: _admit},
)

KEYMASTER = Role(id="keymaster", side="town", powers=(ADMIT,))
