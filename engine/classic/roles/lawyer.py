"""The Lawyer, who has a player acquitted (C7, C15)."""

from collections.abc import Iterator

from engine.day import Day
from engine.roles import Ban, DayStage, Power, Role, Supply
from engine.scene import Act
from engine.state import Game, Seat

_ACQUITTAL = "acquittal"
_ACQUITTED_TWICE = Ban("acquitted_twice", "C7")


def _acquitted_twice(game: Game, seat: Seat, named: tuple[Seat, ...] = ()) -> dict[Seat, Ban]:
    return dict.fromkeys(game.used_on(_ACQUITTAL, 2), _ACQUITTED_TWICE)


def _defend(day: Day, act: Act) -> None:
    def acquit() -> None:
        day.game.use(_ACQUITTAL, act.target)
        day.announce("acquitted", "C7", player=act.target)

    # This replaces the shield of the Bonus, which is then kept for the night (C12).
    day.shields[act.target] = acquit


def _report(day: Day, act: Act) -> None:
    if act.target in day.saved:
        return
    if day.executed is None:
        day.announce("defended_blindly", "C7")
    else:
        day.announce("defended_another", "C7", player=act.target)


def _supplies(game: Game, seat: Seat) -> Iterator[Supply]:
    if spent := _acquitted_twice(game, seat):
        yield Supply("defend_exhausted", "C7", tuple(spent))


DEFEND = Power(
    name="defend",
    words=("defend",),
    rule="C7",
    kind="pick",
    on_self=True,
    spared=_acquitted_twice,
    by_day={DayStage.PROTECTION: _defend, DayStage.INFORMATION: _report},
)

LAWYER = Role(
    id="lawyer",
    side="town",
    powers=(DEFEND,),
    removed_for_misses=lambda game, misses: misses >= 2,
    supplies=_supplies,
)
