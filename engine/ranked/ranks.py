"""The mafia's ranks: who succeeds the Boss (R3), and whose order counts (R19)."""

from collections.abc import Sequence

from engine.roles import PASS, Ban
from engine.scene import Scene
from engine.state import Game, Move, Seat

RANKS = ("boss", "deputy", "reporter", "thug")
# The slot of the Boss's move, whoever sends it.
ORDER = "order"

_NOT_THE_BOSS = Ban("not_the_boss", "R23")


def by_rank(game: Game) -> list[Seat]:
    """The living mafia, from the highest rank down."""
    return sorted(game.living_of("mafia"), key=lambda seat: _rank(game.players[seat].role))


def spare_the_boss(game: Game, seat: Seat, named: tuple[Seat, ...]) -> dict[Seat, Ban]:
    boss = game.holder("boss")
    return {} if boss is None else {boss: _NOT_THE_BOSS}


def promote(scene: Scene) -> None:
    if scene.game.holder("boss") is None and (mafia := by_rank(scene.game)):
        scene.become(mafia[0], "boss")
        scene.confide(sorted(mafia), "promoted", "R3", mafia[0], "boss")


def counting_orders(game: Game, moves: Sequence[Move]) -> list[Move]:
    for seat in by_rank(game):
        own = {move.slot: move for move in moves if move.seat == seat}
        if ORDER in own:
            # The block of a Thug who is the Boss fills the slot, but is no order.
            return [] if own[ORDER].words[0] == "block" else [own[ORDER]]
        if PASS.slot in own and game.players[seat].role == "boss":
            return []
    return []


def performer(game: Game, order: Move) -> Seat:
    return by_rank(game)[0]


def _rank(role: str) -> int:
    return RANKS.index(role) if role in RANKS else len(RANKS)
