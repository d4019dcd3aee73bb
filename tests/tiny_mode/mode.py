"""Bandits, villagers, and a Prophet who wins by himself if he foretells a death.

After each ballot the day waits for the omen, in which the Prophet names a player. If that player
is killed in the coming night, the Prophet has won, whichever side does.
"""

from engine import BALLOT, Mode, ModeDefaults, Option, Phase, Power, Role, Step
from engine.defaults import USUAL_LENGTHS
from engine.options import ABSENCE
from engine.roles import NightStage, spare_the_mafia
from engine.victory import usual_winner

FORETOLD = "foretold"
CAME_TRUE = "came true"
OMENS = Option("omens", (True, False), True)


def _rob(night, act):
    night.attack("club", act.actor, act.target, "G7")


def _omen_is_due(game):
    due = game.holder("prophet") is not None and not game.used(CAME_TRUE)
    return due and OMENS.of(game.options) and not usual_winner(game)


def _close_omen(scene):
    for move in scene.game.moves:
        if move.power == FORETELL.name:
            scene.game.mark(move.targets[0], FORETOLD, 1)
    scene.announce("omen_read", "G13")


def _check_omen(night):
    if night.dying & set(night.game.marked(FORETOLD)):
        night.game.use(CAME_TRUE)
        night.announce("omen_came_true", "G13")


VOTE = Power(name="vote", words=("vote",), rule="G2", kind="vote")
KILL = Power(
    name="kill",
    words=("kill",),
    rule="G7",
    joint=True,
    spared=spare_the_mafia,
    at_night={NightStage.ATTACKS: _rob},
)
FORETELL = Power(name="foretell", words=("foretell",), rule="G13", kind="choice")

BANDIT = Role(id="bandit", side="mafia", powers=(KILL,), link="mafia", optional=False, repeats=True)
PROPHET = Role(
    id="prophet",
    side="prophet",
    powers=(FORETELL,),
    own_win=lambda game, seat: bool(game.used(CAME_TRUE)),
)
VILLAGER = Role(id="villager", side="town", optional=False, repeats=True)

OMEN = Step("omen", powers=(FORETELL,), takes_place=_omen_is_due, resolve=_close_omen)

TINY = Mode(
    id="tiny",
    min_players=4,
    first_phase=Phase("day", 1),
    options=(ABSENCE, OMENS),
    defaults=ModeDefaults(lengths={**USUAL_LENGTHS, OMEN.id: 25.0}, paces=("live",)),
    entries={BANDIT: (4, 8), PROPHET: (4,), VILLAGER: ()},
    filler=VILLAGER,
    steps={"day": (Step(BALLOT), OMEN)},
    common_powers=(VOTE,),
    night_rules={NightStage.INFORMATION: (_check_omen,)},
    cites=dict.fromkeys(("departure", "vote", "count", "verdict", "removal"), "G2"),
    codes={"omen_came_true": "omen"},
)
