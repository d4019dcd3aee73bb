"""A phase is a list of steps. Each waits for its moves, and is then worked out."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.roles import Power
from engine.scene import Scene
from engine.state import BALLOT, NIGHT, Game


@dataclass(frozen=True, eq=False, slots=True)
class Step:
    """One part of a day or a night. The first is `ballot` or `night`, and always takes place.

    Attributes:
        id: unique in its mode. It also names the step's length, its texts and its list in a record.
        powers: those that a later step takes, besides the table's. The first takes all the rest.
        takes_place: says, when the step before it has closed, whether this one opens.
        is_over: says, after each move, whether it is over before its time; see `Game.closed`.
        resolve: works it out. Without one, a first step passes through the stages of a day or a
            night. It may set `Game.subject` for the steps that follow.
    """

    id: str
    powers: tuple[Power, ...] = ()
    takes_place: Callable[[Game], bool] | None = None
    is_over: Callable[[Game], bool] | None = None
    resolve: Callable[[Scene], None] | None = None


PLAIN_DAY = (Step(BALLOT),)
PLAIN_NIGHT = (Step(NIGHT),)
