"""The Thief, who takes the tool of a player's trade (C21, C22)."""

from engine.classic.roles.woodman import BLOCK
from engine.classic.weapons import HIDDEN, taken
from engine.night import Night
from engine.roles import Ban, NightStage, Power, Role
from engine.scene import Act
from engine.specs import RoleSpec
from engine.state import Game, Seat

# The status of a player who has no pick on the coming day.
NO_TOOL = "no_tool"
_HAS_LOOT = "has loot"
_ROBBED = Ban("no_tool", "C21")


def unless_robbed(game: Game, seat: Seat) -> Ban | None:
    return _ROBBED if game.has(seat, NO_TOOL) else None


def meet_the_woodman(night: Night) -> None:
    night.outblock(BLOCK.name, STEAL.name, "C22", "C21")


def _steal(night: Night, act: Act) -> None:
    victim, role = act.target, night.cast[act.target]
    kinds = {power.kind for power in role.powers}
    if night.game.has(victim, HIDDEN):
        night.game.unmark(victim, HIDDEN)
        night.note("dragged_out", "C21", target=victim)
    elif "pick" in kinds:
        night.game.mark(victim, NO_TOOL, 1)
        night.tell(victim, "no_pick_today", "C21")
    elif "night" in kinds and role.stoppable and not _is_disarmed(night, role):
        night.stop(victim, act, "C21")
    else:
        return
    night.game.mark(act.actor, _HAS_LOOT, 0)


def _is_disarmed(night: Night, role: RoleSpec) -> bool:
    return role.weapon is not None and bool(night.game.marked(taken(role.weapon)))


def _report(night: Night, seat: Seat) -> None:
    # The town hears the same whether he came away empty-handed, was blocked or stayed at home.
    night.announce("thief_stole" if night.game.has(seat, _HAS_LOOT) else "thief_failed", "C21")


STEAL = Power(name="steal", words=("steal",), rule="C21", at_night={NightStage.BLOCKS: _steal})

THIEF = Role(id="thief", side="town", powers=(STEAL,), at_night={NightStage.INFORMATION: _report})
