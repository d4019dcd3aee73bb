"""Every setting and page of the menu, from the fields of `Preferences` and from the modes."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, get_type_hints

from bot.preferences.kinds import SWITCH_OR_AUTO, Choice, Hour, Kind, Length
from bot.preferences.stored import SECTIONS, Preferences, own_options
from bot.preferences.words import means
from bot.table.setup import DAY, HOUR, MINUTE
from engine import MODES, Mode

DEFAULT, PRESET = "default", "preset"
# A mode's own sections.
LIVE, FORUM, ROLES = "live", "forum", "roles"
# What each preset multiplies a mode's usual live lengths by.
PRESETS = {"fast": 0.5, "usual": 1.0, "slow": 2.0}

# The shortest and the longest of a live stage. A step that a mode names itself has the last.
_LIMITS = {
    "lobby": (30, HOUR),
    "reading": (0, 5 * MINUTE),
    "talk": (15, 30 * MINUTE),
    "vote": (15, 10 * MINUTE),
    "night": (15, 10 * MINUTE),
}
_STEP_LIMITS = (10, 10 * MINUTE)
_FORUM_LOBBY = Length(HOUR, 14 * DAY, ("12h", "1d", "3d", "7d"))
_HOURS = {
    "dusk": ("19:00", "20:00", "21:00", "22:00", "23:00"),
    "dawn": ("22:00", "23:00", "23:30", "00:00", "08:00"),
}
_DAYTIME = ("12:00", "13:00", "15:00", "17:00", "19:00")


@dataclass(frozen=True)
class Page:
    """The front page, a section, or one setting's page. It travels in buttons and links."""

    name: str
    mode: str | None = None
    # For how many the line-up is shown.
    players: int | None = None

    def pack(self) -> str:
        return "-".join(str(part) for part in (self.name, self.mode, self.players) if part)

    @property
    def setting(self) -> "Setting | None":
        own = settings().get(f"{self.mode}-{self.name}" if self.mode else self.name)
        return own if own and own.is_typed else None

    @property
    def settings(self) -> "list[Setting]":
        here = replace(self, players=None)
        return [s for s in settings().values() if here in (s.section, s.page)]


HOME, RESET = Page("home"), Page("reset")


@dataclass(frozen=True, eq=False)
class Setting:
    # What an admin types for it.
    name: str
    section: Page
    kind: Kind
    # The attributes and keys under which `Preferences` keeps it.
    place: tuple[str, ...]
    default: Any = None

    @property
    def mode(self) -> str | None:
        return self.section.mode

    @property
    def id(self) -> str:
        return f"{self.mode}-{self.name}" if self.mode else self.name

    @property
    def is_role(self) -> bool:
        return self.place[:1] == (ROLES,)

    @cached_property
    def text_keys(self) -> tuple[str, str]:
        """Where its name is: among its mode's own texts, or else among those of all."""
        if self.is_role:
            return f"{self.mode}.role.{self.name}.name", f"rules.role.{self.name}.name"
        return f"{self.mode}.settings.{self.name}", f"settings.{self.name}"

    @property
    def is_typed(self) -> bool:
        """Whether it takes values beyond those on its buttons, and so has a page of its own."""
        return self.kind.page_offers is not None

    @cached_property
    def page(self) -> Page:
        return Page(self.name, self.mode) if self.is_typed else self.section

    def read(self, text: str) -> object:
        """None stands for the default."""
        return None if means(text, f"typed.{DEFAULT}") else self.kind.read(text)


def settings() -> dict[str, Setting]:
    """By id, for the modes that are registered now."""
    return _settings(*MODES.values())


def sections() -> list[Page]:
    own = dict.fromkeys(s.section for s in settings().values() if s.mode)
    return [*map(Page, SECTIONS), *sorted(own, key=lambda page: page.name == FORUM)]


def pages() -> list[Page]:
    return [HOME, RESET, *sections(), *(s.page for s in settings().values() if s.is_typed)]


def unpack_page(text: str) -> Page | None:
    """None for anything that `Page.pack` does not make."""
    line_ups = (Page(ROLES, mode, size) for mode in MODES for size in table_sizes(mode))
    return next((page for page in (*pages(), *line_ups) if page.pack() == text), None)


def table_sizes(mode: str) -> range:
    return range(MODES[mode].min_players, MODES[mode].max_players + 1)


@lru_cache(maxsize=1)
def _settings(*modes: Mode) -> dict[str, Setting]:
    found = (*_for_all_modes(), *(setting for mode in modes for setting in _of_mode(mode)))
    return {setting.id: setting for setting in found}


def _for_all_modes() -> Iterator[Setting]:
    for name, hint in get_type_hints(Preferences, include_extras=True).items():
        for entry in getattr(hint, "__metadata__", ()):
            section, default = Page(entry.section), getattr(Preferences(), name)
            if not is_dataclass(default):
                yield Setting(entry.name or name, section, entry.kind, (name,), default)
                continue
            for part in fields(default):
                place = (name, part.name)
                yield Setting("_".join(place), section, entry.kind, place, part.default)


def _of_mode(mode: Mode) -> Iterator[Setting]:
    live, forum, roles = (Page(section, mode.id) for section in (LIVE, FORUM, ROLES))
    lengths, paces = dict(mode.defaults.lengths), mode.defaults.paces
    forum_lobby = lengths.pop("forum_lobby", None)
    if LIVE in paces:
        yield Setting(PRESET, live, Choice(*PRESETS), (), "usual")
        for name, seconds in lengths.items():
            length = Length.around(seconds, *_LIMITS.get(name, _STEP_LIMITS))
            yield Setting(name, live, length, ("lengths", mode.id, name), seconds)
    if FORUM in paces:
        place = ("lengths", mode.id, "forum_lobby")
        yield Setting("forum_lobby", forum, _FORUM_LOBBY, place, forum_lobby)
        for name, hour in mode.defaults.hours.items():
            kind = Hour(_HOURS.get(name, _DAYTIME))
            yield Setting(name, forum, kind, ("hours", mode.id, name), hour)
    for role in mode.roles.values():
        if role.optional:
            yield Setting(role.id, roles, SWITCH_OR_AUTO, (ROLES, mode.id, role.id))
    for option in own_options(mode):
        name = option.setting or option.name
        # An option that switches a step on, such as a trial, has that step's name.
        name += "_rule" if name in (*lengths, *mode.roles) else ""
        place = ("options", mode.id, option.name)
        yield Setting(name, roles, Choice(*option.values), place, option.default)
