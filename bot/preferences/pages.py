"""Where in the menu somebody is. It travels in buttons and in the menu's link, never in storage."""

from dataclasses import dataclass
from typing import Self

from bot.preferences.catalogue import MODE_SECTIONS, ROLES, SECTIONS, SETTINGS, Setting
from engine import MODES

USUAL_PLAYERS = 10


@dataclass(frozen=True)
class Page:
    """The front page, a section, or the page of one typed setting."""

    name: str
    mode: str | None = None
    # For whom the line-up is shown.
    players: int | None = None

    @classmethod
    def of(cls, setting: Setting) -> Self:
        return cls(setting.name if setting.is_typed else setting.section, setting.mode)

    @classmethod
    def unpack(cls, text: str) -> Self | None:
        """None for anything that `pack` does not make."""
        name, mode, players = (*text.split("-", 2), "", "")[:3]
        page = cls(name, mode or None)
        if page not in PAGES:
            return None
        if not players:
            return page
        sizes = map(str, table_sizes(mode)) if name == ROLES else ()
        return cls(name, mode, int(players)) if players in sizes else None

    def pack(self) -> str:
        return "-".join(str(part) for part in (self.name, self.mode, self.players) if part)

    @property
    def setting(self) -> Setting | None:
        return SETTINGS.get(f"{self.mode}-{self.name}" if self.mode else self.name)

    @property
    def settings(self) -> list[Setting]:
        if self.setting:
            return [self.setting]
        return [s for s in SETTINGS.values() if (s.section, s.mode) == (self.name, self.mode)]

    @property
    def parent(self) -> "Page":
        return Page(self.setting.section, self.mode) if self.setting else HOME


def table_sizes(mode: str) -> range:
    return range(MODES[mode].min_players, MODES[mode].max_players + 1)


HOME = Page("home")
RESET = Page("reset")
SECTION_PAGES = (
    *map(Page, SECTIONS),
    *(Page(section, mode) for section in MODE_SECTIONS for mode in MODES),
)
PAGES = (HOME, RESET, *SECTION_PAGES, *(Page.of(s) for s in SETTINGS.values() if s.is_typed))
