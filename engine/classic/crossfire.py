"""When the two guns are aimed at each other's holders (C23, C32)."""

from engine.classic import bonus
from engine.classic.weapons import COPS_GUN, HIDDEN, MAFIAS_GUN, flying
from engine.night import Attack, Night
from engine.state import Seat

# C23: whether the mafia's shot hits, by the Cop's target and what protects that target.
MAFIA_HIT = {
    ("mafioso", "nothing"): False,
    ("mafioso", "healing"): True,
    ("mafioso", "basement"): False,
    ("don", "nothing"): True,
    ("don", "healing"): True,
    ("don", "basement"): True,
}


def fight_duels(night: Night) -> None:
    cop, mafia = flying(night, COPS_GUN), flying(night, MAFIAS_GUN)
    if not (cop and mafia and mafia.target == cop.attacker):
        return
    if mafia.borrowed:
        if cop.target == mafia.attacker:
            _woodman_against_cop(night, mafia, cop)
    elif night.cast[cop.target].side == "mafia":
        rank = "don" if night.cast[cop.target].id == "don" else "mafioso"
        rule = "C32" if cop.borrowed else "C23"
        if not MAFIA_HIT[rank, _protection(night, cop.target)]:
            night.settle(mafia, "outdrawn", rule)
            if not cop.borrowed:
                night.confide(night.mafia, "cop_unmasked", rule, cop.attacker, "cop")
        elif cop.borrowed:
            _turn_onto_the_cop(night, mafia)
        else:
            mafia.rule = rule


def _protection(night: Night, seat: Seat) -> str:
    if night.game.has(seat, HIDDEN):
        return "basement"
    return "healing" if seat in night.healed else "nothing"


def _turn_onto_the_cop(night: Night, shot: Attack) -> None:
    cop = night.game.holder("cop")
    if cop is None:
        night.settle(shot, "lost", "C32")
        return
    night.note("shot_turned", "C32", player=shot.target, target=cop)
    shot.victim, shot.rule = cop, "C32"
    bonus.stop(night, shot)


def _woodman_against_cop(night: Night, woodmans: Attack, cops: Attack) -> None:
    cops.certain = True
    cops.rule = woodmans.rule = "C32"
    if "don" not in night.game.opening.values() and woodmans.attacker not in night.healed:
        night.settle(woodmans, "outdrawn", "C32")
