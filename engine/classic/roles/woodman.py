"""The Iron Woodman, who blocks once and takes the weapons aimed at him (C20, C30)."""

from collections.abc import Iterator

from engine.classic.weapons import COPS_GUN, WEAPONS, fire, listeners, taken
from engine.night import Night
from engine.roles import Ban, NightStage, Power, Role, Supply
from engine.scene import Act
from engine.state import Game, Seat

_NOT_TAKEN = Ban("weapon_not_held", "C30")


def _block(night: Night, act: Act) -> None:
    night.stop(act.target, act, "C20")
    if not night.was_stopped(act.target):
        night.note("block_wasted", "C20", player=act.actor, target=act.target)


def _wield(weapon: str) -> Power:
    status = taken(weapon)
    return Power(
        name=f"wield_{weapon}",
        words=("wield", weapon),
        rule="C30",
        ban=lambda game, seat: None if game.has(seat, status) else _NOT_TAKEN,
        at_night={NightStage.ATTACKS: fire(weapon)},
    )


def _take_weapons(night: Night, seat: Seat) -> None:
    attacks = night.in_flight(seat)
    deflected = len(attacks) > 1 and any(attack.weapon == COPS_GUN for attack in attacks)
    for attack in attacks:
        if attack.certain:
            continue
        night.settle(attack, "deflected" if deflected else "taken", "C30")
        if not deflected:
            night.game.mark(seat, taken(attack.weapon), 2)
            night.tell(seat, f"took_{attack.weapon}", "C30")
            night.confide(listeners(night, attack), "weapon_lost", "C30", seat, WOODMAN.id)


def _supplies(game: Game, seat: Seat) -> Iterator[Supply]:
    return (Supply(f"holds_{weapon}", "C30") for weapon in WEAPONS if game.has(seat, taken(weapon)))


BLOCK = Power(
    name="block", words=("block",), rule="C20", once=True, at_night={NightStage.BLOCKS: _block}
)

WOODMAN = Role(
    id="woodman",
    side="town",
    powers=(*map(_wield, WEAPONS), BLOCK),
    supplies=_supplies,
    at_night={NightStage.TARGETS: _take_weapons},
)
