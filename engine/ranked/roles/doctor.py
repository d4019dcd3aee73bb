"""The Doctor: two ways to heal, a truth serum and a poison (R31 to R35)."""

from engine.night import Night
from engine.ranked.blocks import among_three
from engine.roles import Ban, NightStage, Power, Role
from engine.scene import Act
from engine.state import Game, Seat

_TREATED = "treated"
_TOO_LATE = Ban("heal_from_closed", "R34")


def _treat(night: Night, seat: Seat) -> None:
    game = night.game
    if game.has(seat, _TREATED) and not among_three(game):
        night.note("treated_last_night", "R35", target=seat)
    else:
        night.healed.add(seat)
        game.mark(seat, _TREATED, 2)


def _heal(night: Night, act: Act) -> None:
    _treat(night, act.target)


def _heal_from(night: Night, act: Act) -> None:
    for attack in night.in_flight():
        if attack.weapon == act.option:
            _treat(night, attack.victim)


def _while_both_killers_live(game: Game, seat: Seat) -> Ban | None:
    # Among more than ten every role that has left was shown, so this betrays nothing (G3).
    sides = {game.players[other].side for other in game.opening}
    return None if game.headcount > 10 and sides >= {"mafia", "maniac"} else _TOO_LATE


def _serum(night: Night, act: Act) -> None:
    night.show(act.target, "serum", "R31")
    if night.roll("doctor_exposed", "R31"):
        night.show(act.actor, "doctor_exposed", "R31")


def _poison(night: Night, act: Act) -> None:
    night.silence(act.target, 2, "R32")


HEAL = Power(
    name="heal",
    words=("heal",),
    rule="R33",
    slot="own",
    on_self=True,
    not_twice_running=Ban("healed_last_night", "R35"),
    may_repeat=among_three,
    at_night={NightStage.PROTECTION: _heal},
)
HEAL_FROM = Power(
    name="heal_from",
    words=("heal_from",),
    rule="R34",
    slot="own",
    options=("mafia", "maniac", "sheriff"),
    fewest=0,
    most=0,
    ban=_while_both_killers_live,
    not_twice_running=Ban("same_killer_again", "R34"),
    at_night={NightStage.PROTECTION: _heal_from},
)
SERUM = Power(
    name="serum",
    words=("serum",),
    rule="R31",
    slot="own",
    once=True,
    at_night={NightStage.INFORMATION: _serum},
)
POISON = Power(
    name="poison", words=("poison",), rule="R32", slot="own", at_night={NightStage.ATTACKS: _poison}
)

DOCTOR = Role(id="doctor", side="town", powers=(HEAL, HEAL_FROM, SERUM, POISON))
