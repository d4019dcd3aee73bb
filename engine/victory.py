"""Who has won (G8 to G11)."""

from collections.abc import Sequence

from engine.state import Game, Side, Winner

RULES: dict[Winner, str] = {"draw": "G8", "maniac": "G9", "mafia": "G10", "town": "G11"}


def winner_among(living: Sequence[Side]) -> Winner | None:
    mafia = living.count("mafia")
    maniac = "maniac" in living
    if not living:
        return "draw"
    if maniac and len(living) <= 2:
        return "maniac"
    if 2 * mafia >= len(living):
        return "mafia"
    if not mafia and not maniac:
        return "town"
    return None


def check_end(game: Game) -> bool:
    """Notes the winner, and says whether there is one."""
    game.winner = winner_among([player.side for player in game.players if player.alive])
    return game.winner is not None
