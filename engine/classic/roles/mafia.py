"""The Don and his Mafiosi (C17, C18, C34)."""

from dataclasses import replace

from engine.classic.weapons import HIDDEN, MAFIAS_GUN, fire, unless_taken
from engine.night import Night
from engine.roles import Ban, NightStage, Power, Role, spare_the_mafia
from engine.scene import Act
from engine.state import Game, Seat

_NOT_A_MEMBER = Ban("members_only", "C18")


def _outsiders(game: Game, seat: Seat, named: tuple[Seat, ...]) -> dict[Seat, Ban]:
    return {other: _NOT_A_MEMBER for other in game.opening if game.players[other].side != "mafia"}


def _hide(night: Night, act: Act) -> None:
    # The Thief's move is worked out after this one, and may drag him out again.
    night.game.mark(act.target, HIDDEN, 0)


KILL = Power(
    name="mafia_kill",
    words=("kill",),
    rule="C17",
    order=True,
    ban=unless_taken(MAFIAS_GUN),
    spared=spare_the_mafia,
    leaves_enough=True,
    at_night={NightStage.ATTACKS: fire(MAFIAS_GUN)},
)
HIDE = Power(
    name="hide",
    words=("hide",),
    rule="C18",
    order=True,
    on_self=True,
    once=True,
    stoppable=False,
    spared=_outsiders,
    leaves_enough=True,
    at_night={NightStage.BLOCKS: _hide},
)
REFUSE_DEAL = Power(
    name="refuse_deal",
    words=("refuse_deal",),
    rule="C34",
    fewest=0,
    most=0,
    stoppable=False,
    seen_by_link=True,
    concerns=("snitch", "foundling"),
)

DON = Role(
    id="don",
    side="mafia",
    powers=(KILL, HIDE, REFUSE_DEAL),
    optional=False,
    link="mafia",
    weapon=MAFIAS_GUN,
)
MAFIOSO = replace(DON, id="mafioso", repeats=True, stoppable=False)
