"""The end of a game as most modes have it (G8 to G11). A mode may bring its own."""

from collections.abc import Mapping

from engine.state import DRAW, Game, Winner

RULES: Mapping[Winner, str] = {DRAW: "G8", "maniac": "G9", "mafia": "G10", "town": "G11"}


def usual_winner(game: Game) -> Winner | None:
    living = [player.side for player in game.players if player.alive]
    mafia = living.count("mafia")
    maniac = "maniac" in living
    if not living:
        return DRAW
    if maniac and len(living) <= 2:
        return "maniac"
    if 2 * mafia >= len(living):
        return "mafia"
    if not mafia and not maniac:
        return "town"
    return None
