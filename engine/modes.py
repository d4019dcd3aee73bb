"""The registry of rule sets."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.classic import CLASSIC
from engine.mode import Mode
from engine.quick import QUICK
from engine.ranked import RANKED
from engine.state import Side

_BUILT_IN = (
    CLASSIC,
    RANKED,
    QUICK,
)

MODES: dict[str, Mode] = {mode.id: mode for mode in _BUILT_IN}
"""Every mode by its id. Read it when it is needed, since `register` may add to it."""


@contextmanager
def register(mode: Mode) -> Iterator[Mode]:
    """Have that mode in `MODES` for the length of a `with` block, as a test or a script may."""
    replaced = MODES.get(mode.id)
    MODES[mode.id] = mode
    try:
        yield mode
    finally:
        if replaced:
            MODES[mode.id] = replaced
        else:
            del MODES[mode.id]


def all_sides() -> tuple[Side, ...]:
    """The `Mode.sides` of all modes, each once."""
    return tuple(dict.fromkeys(side for mode in MODES.values() for side in mode.sides))
