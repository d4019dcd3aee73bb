"""The error that says which game failed."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.table.phrases import Refusal
from engine import Refused


class GameFault(Exception):
    """An error inside one game. It must not touch the others."""

    def __init__(self, game: str) -> None:
        super().__init__(game)
        self.game = game


def blame(game: str, error: Exception) -> GameFault:
    """The error as a fault of this game, unless it names a game already."""
    if isinstance(error, GameFault):
        return error
    fault = GameFault(game)
    fault.__cause__ = error
    return fault


@contextmanager
def blaming(game: str, *, refusals_too: bool = False) -> Iterator[None]:
    """Raises any error inside as a fault of this game."""
    try:
        yield
    except Exception as error:
        if isinstance(error, Refusal | Refused) and not refusals_too:
            raise
        raise GameFault(game) from error
