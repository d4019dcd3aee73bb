"""A group's preferences, and the setup that they fix for one game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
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


@dataclass
class Preferences:
    """What a group has chosen. None, or a missing key, follows the mode and the pace."""

    language: str | None = None
    pace: Pace = "live"
    time_zone: str | None = None
    # These three are kept by mode.
    lengths: dict[str, dict[str, float]] = field(default_factory=dict)
    hours: dict[str, dict[str, time]] = field(default_factory=dict)
    roles: dict[str, dict[str, bool]] = field(default_factory=dict)
    absence: Literal["lenient", "strict", "off"] | None = None
    must_speak: bool | None = None
    mafia: Literal["third", "quarter"] = "third"
    maniac: Literal["auto", "knife", "chemist"] = "auto"
    bonus: bool = True
    masks: bool = False
    mask_names: list[str] = field(default_factory=list)
    story: bool = True
    last_words: bool | None = None
    quiet: Quiet = Quiet()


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

    @property
    def defaults(self) -> ModeDefaults:
        return CUSTOMS[self.mode]

    @property
    def is_live(self) -> bool:
        return self.pace == "live"

    @property
    def masked(self) -> bool:
        return bool(self.own_masks or self.stock_masks)


def set_up(
    chosen: Preferences,
    mode: str,
    pace: Pace,
    *,
    language: str,
    operator_lengths: Mapping[str, float],
    stock_masks: tuple[str, ...],
    computer_names: tuple[str, ...],
) -> Setup:
    defaults = CUSTOMS[mode]
    live = pace == "live"
    options = Options(
        absence=chosen.absence or ("lenient" if live else "strict"),
        must_speak=not live if chosen.must_speak is None else chosen.must_speak,
        mafia=chosen.mafia,
        maniac=chosen.maniac,
        bonus=chosen.bonus,
        roles=dict(chosen.roles.get(mode, {})),
    )
    return Setup(
        mode=mode,
        pace=pace,
        language=language,
        options=options,
        time_zone=chosen.time_zone or defaults.time_zone,
        lengths={**defaults.lengths, **operator_lengths, **chosen.lengths.get(mode, {})},
        hours={**defaults.hours, **chosen.hours.get(mode, {})},
        own_masks=tuple(chosen.mask_names) if chosen.masks else (),
        stock_masks=stock_masks if chosen.masks else (),
        computer_names=computer_names,
        story=chosen.story,
        last_words=live and defaults.last_words if chosen.last_words is None else chosen.last_words,
        quiet=chosen.quiet,
    )
