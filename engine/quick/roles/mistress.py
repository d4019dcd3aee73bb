"""The Mistress, who cancels a night move and silences for the day (Q6, Q7, Q15)."""

from engine.night import Night
from engine.roles import Ban, NightStage, Power, Role
from engine.scene import Act
from engine.state import MUTED

_BLOCKED = "blocked"


def _block(night: Night, act: Act) -> None:
    own = [other for other in night.acts if other.actor == act.target]
    if any(other.words in (("kill", act.actor), ("shoot", act.actor)) for other in own):
        night.note("block_failed", "Q7", player=act.actor, target=act.target)
    else:
        night.stop(act.target, act, "Q6")
        night.game.mark(act.target, _BLOCKED, 0)


def _silence(night: Night, act: Act) -> None:
    game, seat = night.game, act.target
    if game.has(seat, _BLOCKED) and game.players[seat].alive and seat not in night.healed:
        night.silence(seat, 1, "Q15")
        game.mark(seat, MUTED, 1)
        night.announce(MUTED, "Q15", players=(seat,))


BLOCK = Power(
    name="block",
    words=("block",),
    rule="Q6",
    not_twice_running=Ban("blocked_last_night", "Q6"),
    at_night={NightStage.BLOCKS: _block, NightStage.INFORMATION: _silence},
)

MISTRESS = Role(id="mistress", side="town", powers=(BLOCK,))
