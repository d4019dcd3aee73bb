"""The Kamikaze, who takes his killers with him at night (Q13), and anybody when hanged (Q21)."""

from engine.night import HEALED, Night
from engine.roles import NightStage, Power, Role
from engine.scene import Scene
from engine.state import Seat
from engine.steps import Step

# His status from the verdict until the day ends.
_HANGED = "hanged"


def hang(scene: Scene, seat: Seat) -> None:
    """He stays in the game until his revenge has closed."""
    scene.game.mark(seat, _HANGED, 0)
    scene.announce("hanged_kamikaze", "Q21", player=seat)


def _take_his_killers(night: Night, seat: Seat) -> None:
    for attack in night.in_flight(seat):
        blast = night.attack("kamikaze", seat, attack.attacker, "Q13")
        if blast.victim in night.healed:
            night.settle(blast, HEALED, "Q9")


def _close_revenge(scene: Scene) -> None:
    game = scene.game
    [seat] = game.marked(_HANGED)
    if game.players[seat].alive:
        choice = game.move_in(seat, TAKE.slot)
        scene.remove(seat, "executed", "executed", "Q21")
        if choice:
            scene.remove(choice.targets[0], "killed", "taken_along", "Q21")
        else:
            scene.announce("nobody_taken", "Q21")


TAKE = Power(name="take", words=("take",), rule="Q21", kind="choice")

REVENGE = Step(
    "revenge",
    powers=(TAKE,),
    takes_place=lambda game: bool(game.marked(_HANGED)),
    resolve=_close_revenge,
)

KAMIKAZE = Role(
    id="kamikaze", side="town", powers=(TAKE,), at_night={NightStage.FATES: _take_his_killers}
)
