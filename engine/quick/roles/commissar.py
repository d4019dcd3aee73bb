"""The Commissar, who checks or shoots, and his Sergeant (Q5, Q10)."""

from engine.night import Night
from engine.quick.roles.civilian import CIVILIAN
from engine.quick.roles.lawyer import SHIELD
from engine.roles import Ban, NightStage, Power, Role
from engine.scene import Act
from engine.specs import LinkRule
from engine.state import Game, Seat

# They talk, but the Sergeant is shown none of the Commissar's moves.
POLICE = LinkRule("police", "Q5", sees_passes=False)

_NOT_THE_SERGEANT = Ban("not_the_sergeant", "Q10")
_NOT_ON_NIGHT_1 = Ban("no_shot_on_night_1", "Q10")


def _check(night: Night, act: Act) -> None:
    shield = night.act(SHIELD.name)
    role = night.cast[act.target].id
    if shield and shield.target == act.target:
        night.note("check_misled", "Q10", player=shield.actor, target=act.target)
        role = CIVILIAN.id
    # The cast still holds those who died tonight.
    police = [seat for seat, held in night.cast.items() if held.link == POLICE.id]
    night.confide(police, "check_result", "Q10", act.target, role)
    night.tell(act.target, "you_were_checked", "Q10")


def _shoot(night: Night, act: Act) -> None:
    night.attack("commissar", act.actor, act.target, "Q11")


def _spare_the_sergeant(game: Game, seat: Seat, named: tuple[Seat, ...]) -> dict[Seat, Ban]:
    sergeant = game.holder(SERGEANT.id)
    return {} if sergeant is None else {sergeant: _NOT_THE_SERGEANT}


CHECK = Power(
    name="check",
    words=("check",),
    rule="Q10",
    slot="own",
    spared=_spare_the_sergeant,
    at_night={NightStage.INFORMATION: _check},
)
SHOOT = Power(
    name="shoot",
    words=("shoot",),
    rule="Q10",
    slot="own",
    ban=lambda game, seat: _NOT_ON_NIGHT_1 if game.phase.number == 1 else None,
    spared=_spare_the_sergeant,
    at_night={NightStage.ATTACKS: _shoot},
)

COMMISSAR = Role(id="commissar", side="town", powers=(CHECK, SHOOT), link=POLICE.id)
SERGEANT = Role(id="sergeant", side="town", link=POLICE.id)
