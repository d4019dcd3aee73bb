"""The setup of one game, which a group's preferences fix at the deal."""

from dataclasses import dataclass
from datetime import time
from importlib import import_module
from typing import TYPE_CHECKING, Literal

from engine import MODES, ModeDefaults, Options

Pace = Literal["live", "forum"]
PACES: tuple[Pace, ...] = ("live", "forum")

MINUTE = 60.0
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def span(start: time, end: time) -> float:
    """The seconds from one hour of the clock until it next shows the other."""
    return ((end.hour - start.hour) * HOUR + (end.minute - start.minute) * MINUTE) % DAY


@dataclass(frozen=True)
class Quiet:
    """Whose messages are deleted while a game runs."""

    dead: bool = True
    night: bool = False
    outsiders: bool = False


@dataclass(frozen=True)
class Setup:
    mode: str
    pace: Pace
    language: str
    options: Options
    time_zone: str
    lengths: dict[str, float]
    hours: dict[str, time]
    # Without masks both are empty. The host's names are handed out before the stock ones.
    own_masks: tuple[str, ...]
    stock_masks: tuple[str, ...]
    computer_names: tuple[str, ...]
    story: bool
    last_words: bool
    quiet: Quiet
    # A vote that is final asks for a second tap.
    confirm_votes: bool = False
    # The seconds for which a report waits for the referees, if the game has any.
    hold: float = 0.0

    @property
    def defaults(self) -> ModeDefaults:
        """The mode's own lengths, hours and chats, whatever the group has chosen."""
        return MODES[self.mode].defaults

    @property
    def customs(self) -> ModeDefaults:
        """An older name of `defaults`, which scripts use."""
        return self.defaults

    @property
    def is_live(self) -> bool:
        return self.pace == "live"

    @property
    def masked(self) -> bool:
        return bool(self.own_masks or self.stock_masks)


# Hidden from mypy, which would otherwise accept any name from this module.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Keeps the older import path of `Preferences`, whose own module imports this one."""
        if name == "Preferences":
            return import_module("bot.preferences.stored").Preferences
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
