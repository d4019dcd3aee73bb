"""The options that a mode offers to the host."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from engine.state import Options, OptionValue

_FIELDS = frozenset(field.name for field in fields(Options)) - {"extra"}


@dataclass(frozen=True, slots=True)
class Option:
    """One choice that a mode leaves to the host.

    Attributes:
        name: its key in a record's `options`, and in its texts.
        values: all that it may be set to.
        default: its value unless the host sets it.
        setting: its name among a group's settings, where a role or a step has its own name.
    """

    name: str
    values: tuple[OptionValue, ...]
    default: OptionValue
    setting: str | None = None

    def of(self, options: Options) -> OptionValue:
        """Its value in one game."""
        if self.name in _FIELDS:
            value: OptionValue = getattr(options, self.name)
            return value
        return options.extra.get(self.name, self.default)


ABSENCE = Option("absence", ("lenient", "strict", "off"), "strict")
MUST_SPEAK = Option("must_speak", (False, True), False)
MAFIA_SHARE = Option("mafia", ("third", "quarter"), "third")

_PLAYERS_PER_MEMBER = {"third": 3, "quarter": 4}


def mafia_count(players: int, options: Options) -> int:
    """How many mafia the option `mafia` gives that many players: at least one."""
    return max(players // _PLAYERS_PER_MEMBER[options.mafia], 1)


def with_values(options: Options, values: Mapping[str, Any]) -> Options:
    """The options with those values set, whether or not `Options` has a field of the name."""
    own = {name: value for name, value in values.items() if name in _FIELDS}
    extra = {name: value for name, value in values.items() if name not in _FIELDS}
    return replace(options, **own, extra=options.extra | extra)
