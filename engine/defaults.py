"""How a mode is played unless a group says otherwise. The engine only carries this to the table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import time
from typing import Literal

# In seconds.
USUAL_LENGTHS: Mapping[str, float] = {
    "lobby": 180.0,
    "reading": 45.0,
    "talk": 180.0,
    "vote": 60.0,
    "night": 60.0,
    "forum_lobby": 3 * 24 * 3600.0,
}


@dataclass(frozen=True)
class ModeDefaults:
    """A mode's clock and chats, on which its rules have no say.

    Attributes:
        time_zone: of the forum pace, until the group sets its own.
        lengths: in seconds: `lobby`, `forum_lobby`, `reading` (added to the first phase), `talk`,
            `vote` (the ballot), `night`, and each later step by its id.
        hours: of the forum pace: `dusk`, `dawn`, and with day picks, `picks` and `first_picks`.
        talks_first: whether a live day holds its talk before the ballot opens.
        last_words: whether those who leave have last words in a live game.
        hall_admits_living: whether the living may listen in the room of the dead (C37).
        hall_admits_links: whether members of a link may enter that room (R36).
        paces: those at which the mode can be played.
        minimum_talk: the seconds before which the talk cannot end early.
        settle_seconds: a step closes by itself this long after all have moved; None if it doesn't.
        minimum_night: the seconds before which a night cannot close in that way.
        is_usual: whether `/game` opens it until a group chooses another. The first such mode does.
    """

    time_zone: str = "UTC"
    lengths: Mapping[str, float] = field(default_factory=lambda: USUAL_LENGTHS)
    hours: Mapping[str, time] = field(default_factory=lambda: {"dusk": time(21), "dawn": time(22)})
    talks_first: bool = True
    last_words: bool = True
    hall_admits_living: bool = False
    hall_admits_links: bool = True
    paces: tuple[Literal["live", "forum"], ...] = ("live", "forum")
    minimum_talk: float = 45.0
    settle_seconds: float | None = None
    minimum_night: float | None = None
    is_usual: bool = False
