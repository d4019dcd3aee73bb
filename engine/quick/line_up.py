"""Which roles a quick game of each size has."""

from engine.options import mafia_count
from engine.quick.roles.civilian import CIVILIAN
from engine.quick.roles.commissar import COMMISSAR, SERGEANT
from engine.quick.roles.doctor import DOCTOR
from engine.quick.roles.kamikaze import KAMIKAZE
from engine.quick.roles.lawyer import LAWYER
from engine.quick.roles.lucky import LUCKY
from engine.quick.roles.mafia import DON, MAFIOSO
from engine.quick.roles.maniac import MANIAC
from engine.quick.roles.mistress import MISTRESS
from engine.quick.roles.suicide import SUICIDE
from engine.quick.roles.vagabond import VAGABOND
from engine.roles import Role
from engine.state import Options

# The player count at which each role enters. The Mafiosi are settled by `adjust`.
ENTRIES: dict[Role, tuple[int, ...]] = {
    DON: (4,),
    MAFIOSO: (),
    DOCTOR: (4,),
    COMMISSAR: (5,),
    LUCKY: (9,),
    VAGABOND: (7,),
    KAMIKAZE: (12,),
    MISTRESS: (12,),
    SERGEANT: (15,),
    SUICIDE: (11,),
    MANIAC: (14,),
    LAWYER: (7,),
    CIVILIAN: (),
}

# Here the mafia are at their weakest, and the town wins too often with a Vagabond.
WITHOUT_VAGABOND = 8


def adjust(seats: dict[str, int], players: int, options: Options) -> None:
    """Q1, and the one size that a role skips."""
    seats[MAFIOSO.id] = mafia_count(players, options) - seats[DON.id]
    if players == WITHOUT_VAGABOND and VAGABOND.id not in options.roles:
        seats[VAGABOND.id] = 0
