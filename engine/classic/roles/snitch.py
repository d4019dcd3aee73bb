"""The Snitch, who buys his life with the Foundling's name (C34)."""

from engine.classic.roles.foundling import FOUNDLING
from engine.classic.roles.mafia import REFUSE_DEAL
from engine.classic.weapons import MAFIAS_GUN, flying
from engine.night import Night
from engine.roles import NightStage, Role
from engine.state import Seat

_DEAL = "deal"


def _bargain(night: Night, seat: Seat) -> None:
    game, shot = night.game, flying(night, MAFIAS_GUN)
    if not shot or shot.victim != seat or shot.borrowed or game.used(_DEAL):
        return
    foundlings = [other for other, role in game.opening.items() if role == FOUNDLING.id]
    if foundlings and not game.move_in(shot.attacker, REFUSE_DEAL.slot):
        game.use(_DEAL)
        night.settle(shot, _DEAL, "C34")
        night.confide(night.mafia, "snitch_found", "C34", seat, SNITCH.id)
        night.confide(night.mafia, "foundling_named", "C34", foundlings[0], FOUNDLING.id)


SNITCH = Role(id="snitch", side="town", at_night={NightStage.TARGETS: _bargain})
