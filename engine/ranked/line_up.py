"""Which roles a ranked game of each size has."""

from engine.ranked.roles.boss import BOSS, DEPUTY
from engine.ranked.roles.civilian import CIVILIAN
from engine.ranked.roles.doctor import DOCTOR
from engine.ranked.roles.girl import GIRL
from engine.ranked.roles.journalist import JOURNALIST
from engine.ranked.roles.maniac import MANIAC
from engine.ranked.roles.reporter import REPORTER
from engine.ranked.roles.sheriff import SHERIFF
from engine.ranked.roles.thug import THUG
from engine.roles import Role

# The player counts at which each role gets a seat. Thirteen players have one of each (R1).
ENTRIES: dict[Role, tuple[int, ...]] = {
    BOSS: (5,),
    DEPUTY: (7, 22),
    REPORTER: (13,),
    THUG: (11,),
    MANIAC: (9,),
    SHERIFF: (5,),
    JOURNALIST: (6,),
    DOCTOR: (5,),
    GIRL: (8,),
    CIVILIAN: (),
}
