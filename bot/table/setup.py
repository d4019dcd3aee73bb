"""The setup of one game, which a group's preferences fix at the deal."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import time
from typing import Literal

from engine import Options

Pace = Literal["live", "forum"]
PACES: tuple[Pace, ...] = ("live", "forum")

MINUTE = 60.0
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def span(start: time, end: time) -> float:
    """The seconds from one hour of the clock until it next shows the other."""
    return ((end.hour - start.hour) * HOUR + (end.minute - start.minute) * MINUTE) % DAY


@dataclass(frozen=True)
class ModeDefaults:
    """What a mode's own forum did, where the engine has no say."""

    time_zone: str
    # In seconds: `forum_lobby`, and the stages of the live pace.
    lengths: Mapping[str, float]
    # The forum pace: `dusk`, `dawn`, and where there are day picks, `picks` and `first_picks`.
    hours: Mapping[str, time]
    # Whether a live day holds its talk before the ballot opens.
    talks_first: bool
    last_words: bool
    # The room of the dead: whether the living may listen (C37), and links are shut out (R36).
    hall_admits_living: bool
    hall_admits_links: bool


_LENGTHS = {"lobby": 180.0, "reading": 45.0, "talk": 180.0, "vote": 60.0, "forum_lobby": 3 * DAY}

CUSTOMS = {
    "classic": ModeDefaults(
        time_zone="Asia/Baku",
        lengths={**_LENGTHS, "night": 60.0},
        hours={"picks": time(13), "first_picks": time(15), "dusk": time(21), "dawn": time(22)},
        talks_first=True,
        last_words=True,
        hall_admits_living=True,
        hall_admits_links=True,
    ),
    "ranked": ModeDefaults(
        time_zone="Europe/Moscow",
        lengths={**_LENGTHS, "night": 90.0},
        hours={"dusk": time(23), "dawn": time(23, 30)},
        talks_first=False,
        last_words=False,
        hall_admits_living=False,
        hall_admits_links=False,
    ),
}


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

    @property
    def defaults(self) -> ModeDefaults:
        return CUSTOMS[self.mode]

    @property
    def is_live(self) -> bool:
        return self.pace == "live"

    @property
    def masked(self) -> bool:
        return bool(self.own_masks or self.stock_masks)
