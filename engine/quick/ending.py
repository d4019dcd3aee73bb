"""Q23: the usual end, but the mafia cannot win while the Maniac lives."""

from engine.state import Game, Winner
from engine.victory import usual_winner


def winner(game: Game) -> Winner | None:
    usual = usual_winner(game)
    return None if usual == "mafia" and game.living_of("maniac") else usual
