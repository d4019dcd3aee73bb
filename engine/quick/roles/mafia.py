"""The Don and his Mafiosi (Q8, Q11)."""

from collections.abc import Sequence
from dataclasses import replace

from engine.night import Night
from engine.roles import NightStage, Power, Role, spare_the_mafia
from engine.scene import Act
from engine.state import Game, Move


def counting_orders(game: Game, moves: Sequence[Move]) -> list[Move]:
    """The orders that name the mafia's target, the shooter's first."""
    don = game.holder(DON.id)
    orders = [move for move in moves if move.power == KILL.name]
    orders.sort(key=lambda order: (order.seat != don, order.seat))
    if not orders:
        return []
    named = [order.targets for order in orders]
    targets = named[0] if orders[0].seat == don else max(named, key=named.count)
    rivals = {other for other in named if named.count(other) >= named.count(targets)}
    if orders[0].seat != don and len(rivals) > 1:
        return []
    return [order for order in orders if order.targets == targets]


def _attack(night: Night, act: Act) -> None:
    night.attack("mafia", act.actor, act.target, "Q11")


KILL = Power(
    name="mafia_kill",
    words=("kill",),
    rule="Q8",
    order=True,
    spared=spare_the_mafia,
    at_night={NightStage.ATTACKS: _attack},
)

DON = Role(id="don", side="mafia", powers=(KILL,), optional=False, link="mafia")
MAFIOSO = replace(DON, id="mafioso", repeats=True)
