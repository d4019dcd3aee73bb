"""The Doctor, whose patient survives everything (Q9)."""

from collections.abc import Iterator

from engine.night import HEALED, Night
from engine.roles import Ban, NightStage, Power, Role, Supply
from engine.scene import Act
from engine.state import Game, Seat

_SELF_HEAL = "self heal"
_HEALED_HIMSELF = Ban("healed_yourself", "Q9")


def _heal(night: Night, act: Act) -> None:
    night.healed.add(act.target)
    if act.target == act.actor:
        night.game.use(_SELF_HEAL)


def _report(night: Night, act: Act) -> None:
    in_danger = any(attack.outcome == HEALED for attack in night.attacks)
    if in_danger:
        night.tell(act.target, "you_were_saved", "Q9")
    night.tell(
        act.actor, "patient_saved" if in_danger else "patient_well", "Q16", target=act.target
    )


def _supplies(game: Game, seat: Seat) -> Iterator[Supply]:
    yield Supply("self_heal_used" if game.used(_SELF_HEAL) else "self_heal_unused", "Q9")


HEAL = Power(
    name="heal",
    words=("heal",),
    rule="Q9",
    on_self=True,
    spared=lambda game, seat, named: {seat: _HEALED_HIMSELF} if game.used(_SELF_HEAL) else {},
    at_night={NightStage.ATTACKS: _heal, NightStage.INFORMATION: _report},
)

DOCTOR = Role(id="doctor", side="town", powers=(HEAL,), supplies=_supplies)
