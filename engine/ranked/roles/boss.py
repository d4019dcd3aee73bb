"""The Boss, and the Second rank, who may only order his move (R19 to R23)."""

from collections.abc import Iterator
from dataclasses import replace

from engine.night import Night
from engine.ranked.council import QUESTIONS
from engine.ranked.ranks import ORDER, spare_the_boss
from engine.ranked.self_attack import or_himself
from engine.ranked.voting import VOID
from engine.roles import Ban, NightStage, Power, Role, Supply, spare_the_mafia
from engine.scene import Act
from engine.state import Game, Seat

_DOUBLE = "double move"
_DOUBLE_USED = Ban("double_used", "R21")
_DOUBLE_AMONG_THREE = Ban("double_among_three", "R21")
_TWO_AT_MOST = Ban("scare_two_at_most", "R23")


def _no_double(game: Game) -> Ban | None:
    if game.used(_DOUBLE):
        return _DOUBLE_USED
    return _DOUBLE_AMONG_THREE if game.headcount <= 3 else None


def _victim_then_anybody(game: Game, seat: Seat, named: tuple[Seat, ...]) -> dict[Seat, Ban]:
    return (spare_the_boss if named else spare_the_mafia)(game, seat, named)


def _kill(night: Night, act: Act) -> None:
    for target in act.targets:
        night.attack("mafia", act.actor, target, "R20" if len(act.targets) == 1 else "R21")


def _kill_and_scare(night: Night, act: Act) -> None:
    night.attack("mafia", act.actor, act.targets[0], "R21")
    night.silence(act.targets[1], 1, "R21")


def _pay_for_a_double(night: Night, act: Act) -> None:
    if len(act.targets) == 2:
        night.game.use(_DOUBLE)
        night.game.mark(act.actor, VOID, 1)
        if night.roll("boss_exposed", "R22"):
            night.show(act.actor, "boss_exposed", "R22")


def _scare(night: Night, act: Act) -> None:
    for target in act.targets:
        night.silence(target, 1, "R23")
    if 2 * len(act.targets) >= night.game.headcount:
        night.game.mark(act.actor, VOID, 1)


def _supplies(game: Game, seat: Seat) -> Iterator[Supply]:
    yield Supply("double_used" if game.used(_DOUBLE) else "double_unused", "R21")


KILL = Power(
    name="mafia_kill",
    words=("kill",),
    rule="R20",
    most=2,
    slot=ORDER,
    order=True,
    on_self=True,
    spared=or_himself(spare_the_mafia),
    leaves_enough=True,
    no_more=lambda game, named: _no_double(game) if named else None,
    at_night={NightStage.ATTACKS: _kill, NightStage.INFORMATION: _pay_for_a_double},
)
KILL_AND_SCARE = Power(
    name="kill_and_scare",
    words=("kill_and_scare",),
    rule="R21",
    fewest=2,
    most=2,
    slot=ORDER,
    order=True,
    ban=lambda game, seat: _no_double(game),
    spared=_victim_then_anybody,
    leaves_enough=True,
    at_night={NightStage.ATTACKS: _kill_and_scare, NightStage.INFORMATION: _pay_for_a_double},
)
SCARE = Power(
    name="scare",
    words=("scare",),
    rule="R23",
    most=3,
    slot=ORDER,
    order=True,
    spared=spare_the_boss,
    spares_by_place=False,
    leaves_enough=True,
    no_more=lambda game, named: _TWO_AT_MOST if named == 2 and game.headcount < 10 else None,
    at_night={NightStage.ATTACKS: _scare},
)
ORDERS = (KILL, KILL_AND_SCARE, SCARE, *QUESTIONS)

BOSS = Role(
    id="boss", side="mafia", powers=ORDERS, optional=False, link="mafia", supplies=_supplies
)
DEPUTY = replace(BOSS, id="deputy", optional=True, repeats=True)
