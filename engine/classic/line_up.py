"""Which roles a classic game of each size has."""

from engine.classic.roles.bouncer import BOUNCER
from engine.classic.roles.civilian import CIVILIAN
from engine.classic.roles.cop import COP
from engine.classic.roles.doctor import DOCTOR
from engine.classic.roles.foundling import FOUNDLING
from engine.classic.roles.hobo import HOBO
from engine.classic.roles.keymaster import KEYMASTER
from engine.classic.roles.lawyer import LAWYER
from engine.classic.roles.mafia import DON, MAFIOSO
from engine.classic.roles.maniac import CHEMIST, MANIAC
from engine.classic.roles.snitch import SNITCH
from engine.classic.roles.thief import THIEF
from engine.classic.roles.woodman import WOODMAN
from engine.events import Refused
from engine.options import Option, mafia_count
from engine.roles import Role
from engine.state import Options

# The player count at which each role enters. Those without one are settled by `adjust`.
ENTRIES: dict[Role, tuple[int, ...]] = {
    DON: (4,),
    MAFIOSO: (),
    COP: (4,),
    DOCTOR: (5,),
    LAWYER: (7,),
    MANIAC: (8,),
    CHEMIST: (),
    WOODMAN: (9,),
    FOUNDLING: (11,),
    BOUNCER: (13,),
    KEYMASTER: (14,),
    THIEF: (15,),
    HOBO: (16,),
    SNITCH: (17,),
    CIVILIAN: (),
}

MANIACS_KIND = Option("maniac", ("auto", "knife", "chemist"), "auto", setting="weapon")
THIEF_NEEDS = 15
CHEMIST_FROM = 20


def adjust(seats: dict[str, int], players: int, options: Options) -> None:
    """C1 and C2."""
    seats[MAFIOSO.id] = mafia_count(players, options) - seats[DON.id]
    if seats[THIEF.id] and players < THIEF_NEEDS:
        raise Refused("role_needs_players", "C1", THIEF_NEEDS, THIEF.id)
    if options.maniac == "chemist" or (options.maniac == "auto" and players >= CHEMIST_FROM):
        seats[CHEMIST.id], seats[MANIAC.id] = seats[MANIAC.id], 0
