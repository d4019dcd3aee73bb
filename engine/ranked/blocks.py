"""The blocks of the Thug and the Girl (R14 to R18)."""

from engine.night import Night
from engine.roles import Ban, NightStage, Power
from engine.scene import Act
from engine.state import Game

# The status, until the end of the next night, of a player whose block has cancelled a move.
STOPPED_SOMEBODY = "stopped somebody"


def among_three(game: Game) -> bool:
    """Whether the bans on two nights running are lifted (R17, R35)."""
    return game.headcount <= 3


def block_of(role: str) -> Power:
    def block(night: Night, act: Act) -> None:
        boss = night.cast[act.target].id == "boss"
        night.stop(act.target, act, "R18" if boss else "R14")
        if night.was_stopped(act.target):
            night.game.mark(act.actor, STOPPED_SOMEBODY, 2)
        if night.roll(f"{role}_silences", "R16"):
            night.silence(act.target, 1, "R16")

    return Power(
        name=f"{role}_block",
        words=("block",),
        rule="R14",
        not_twice_running=Ban("blocked_last_night", "R17"),
        may_repeat=among_three,
        at_night={NightStage.BLOCKS: block},
    )


def thug_meets_girl(night: Night) -> None:
    night.outblock("thug_block", "girl_block", "R15", "R15")
