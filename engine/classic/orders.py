"""C17: whose order the mafia follow, and who shoots."""

from collections.abc import Sequence

from engine.classic.roles.mafia import HIDE, KILL
from engine.state import Game, Move, Seat


def counting_orders(game: Game, moves: Sequence[Move]) -> list[Move]:
    don = game.holder("don")
    counting = []
    for power in (KILL, HIDE):
        orders = sorted((m for m in moves if m.power == power.name), key=lambda m: m.seat)
        if orders:
            heeded = [order for order in orders if order.seat == don] or orders
            named = [order.targets for order in heeded]
            # Among equals `max` keeps the first that it met, which is the lowest seat's.
            targets = max(named, key=named.count)
            agreeing = [order for order in orders if order.targets == targets]
            counting += sorted(agreeing, key=lambda order: order.seat != don)
    return counting


def performer(game: Game, order: Move) -> Seat:
    don = game.holder("don")
    return order.seat if don is None else don
