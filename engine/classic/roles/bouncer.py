"""The Bouncer, who keeps a vote out of the count (C9, C15)."""

from engine.day import Day
from engine.roles import DayStage, Power, Role
from engine.scene import Act


def _bar(day: Day, act: Act) -> None:
    day.announce("barred", "C9", player=act.target)
    day.owing_no_vote.add(act.target)
    day.weigh(act.target, 0)


BAR = Power(
    name="bar",
    words=("bar",),
    rule="C9",
    kind="pick",
    times_each=2,
    late_on_first_day=True,
    by_day={DayStage.WEIGHTS: _bar},
)

BOUNCER = Role(
    id="bouncer",
    side="town",
    powers=(BAR,),
    removed_for_misses=lambda game, misses: game.phase.number == 1 or misses >= 3,
)
