"""The rule sets by id."""

from engine.classic import CLASSIC
from engine.mode import Mode
from engine.ranked import RANKED

MODES: dict[str, Mode] = {mode.id: mode for mode in (CLASSIC, RANKED)}
