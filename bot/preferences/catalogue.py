"""Every setting of a group. A new one is a field of `Preferences`, an entry here, and its texts.

The texts are `settings.<name>` and `settings.<name>.about`; `typed.name.<name>` may add synonyms.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from bot.preferences.hours import require_sensible
from bot.preferences.kinds import (
    SWITCH,
    SWITCH_OR_AUTO,
    Choice,
    Hour,
    Kind,
    LanguageChoice,
    Length,
    Masks,
    Zone,
    choice,
)
from bot.preferences.words import InvalidValue, means
from bot.table.setup import CUSTOMS, DAY, HOUR, MINUTE, PACES, Preferences
from engine import MODES

DEFAULT = "default"
ROLES = "roles"
SECTIONS = ("basics", "rules", "disguise", "quiet")
MODE_SECTIONS = (*PACES, ROLES)


@dataclass(frozen=True, eq=False)
class Setting:
    # What an admin types for it.
    name: str
    section: str
    kind: Kind
    # Where `Preferences` keeps it, unless that is under its name.
    place: tuple[str, ...] = ()
    mode: str | None = None

    @property
    def id(self) -> str:
        return f"{self.mode}-{self.name}" if self.mode else self.name

    @property
    def is_role(self) -> bool:
        return self.place[:1] == (ROLES,)

    @property
    def is_typed(self) -> bool:
        """Whether it takes values beyond those on its buttons."""
        return not isinstance(self.kind, Choice | LanguageChoice)

    @property
    def default(self) -> object:
        return self.stored(Preferences())

    def read(self, text: str) -> object:
        return self.default if means(text, f"typed.{DEFAULT}") else self.kind.read(text)

    def stored(self, chosen: Preferences) -> object:
        """None where the group follows the mode, the pace or the number of players."""
        node: Any = chosen
        for step in self.place or (self.name,):
            node = node.get(step) if isinstance(node, dict) else node and getattr(node, step)
        return node


Change = tuple[Setting, object]

_ZONES = (
    *("Asia/Baku", "Europe/Moscow", "Europe/Istanbul", "Europe/Kyiv", "Europe/Berlin"),
    *("Europe/London", "Asia/Tashkent", "America/New_York", "America/Los_Angeles"),
)
_ABSENCE = Choice({"auto": None, **choice("lenient", "strict", "off").values})

_FOR_ALL_MODES = (
    Setting("language", "basics", LanguageChoice()),
    Setting("pace", "basics", choice(*PACES)),
    Setting("zone", "basics", Zone(_ZONES), ("time_zone",)),
    Setting("absence", "rules", _ABSENCE),
    Setting("must_speak", "rules", SWITCH_OR_AUTO),
    Setting("last_words", "rules", SWITCH_OR_AUTO),
    Setting("story", "rules", SWITCH),
    Setting("masks", "disguise", SWITCH),
    Setting("mask_names", "disguise", Masks()),
    Setting("quiet_dead", "quiet", SWITCH, ("quiet", "dead")),
    Setting("quiet_night", "quiet", SWITCH, ("quiet", "night")),
    Setting("quiet_outsiders", "quiet", SWITCH, ("quiet", "outsiders")),
)
# A mode has those of these that its options and its customs name.
_OPTIONS = (
    Setting("mafia", ROLES, choice("third", "quarter"), ("mafia",)),
    Setting("weapon", ROLES, choice("auto", "knife", "chemist"), ("maniac",)),
    Setting("bonus", ROLES, SWITCH, ("bonus",)),
)
_LENGTHS = (
    Setting("lobby", "live", Length(30, HOUR, ("1m", "2m", "3m", "5m", "10m"))),
    Setting("reading", "live", Length(0, 5 * MINUTE, ("0s", "20s", "45s", "1m", "90s"))),
    Setting("talk", "live", Length(15, 30 * MINUTE, ("1m", "2m", "3m", "5m", "10m"))),
    Setting("vote", "live", Length(15, 10 * MINUTE, ("30s", "45s", "1m", "90s", "2m"))),
    Setting("night", "live", Length(15, 10 * MINUTE, ("30s", "45s", "1m", "90s", "2m"))),
    Setting("forum_lobby", "forum", Length(HOUR, 14 * DAY, ("12h", "1d", "3d", "7d"))),
)
_HOURS = (
    Setting("picks", "forum", Hour(("12:00", "13:00", "15:00", "17:00", "19:00"))),
    Setting("first_picks", "forum", Hour(("13:00", "15:00", "17:00", "19:00", "20:00"))),
    Setting("dusk", "forum", Hour(("19:00", "20:00", "21:00", "22:00", "23:00"))),
    Setting("dawn", "forum", Hour(("22:00", "23:00", "23:30", "00:00", "08:00"))),
)


def _of_mode(mode: str) -> Iterator[Setting]:
    rules, defaults = MODES[mode], CUSTOMS[mode]
    for field, listed in (("lengths", _LENGTHS), ("hours", _HOURS)):
        for setting in listed:
            if setting.name in getattr(defaults, field):
                yield replace(setting, place=(field, mode, setting.name), mode=mode)
    for role in rules.roles.values():
        if role.optional:
            yield Setting(role.id, ROLES, SWITCH_OR_AUTO, (ROLES, mode, role.id), mode)
    for setting in _OPTIONS:
        if setting.place[0] in rules.option_names:
            yield replace(setting, mode=mode)


SETTINGS: Mapping[str, Setting] = {
    setting.id: setting
    for setting in (*_FOR_ALL_MODES, *(each for mode in MODES for each in _of_mode(mode)))
}


class Clash(Exception):
    """Values that are each fine, but not together."""

    def __init__(self, mode: str, unfit: InvalidValue) -> None:
        super().__init__(unfit.reason)
        self.mode = mode
        self.unfit = unfit


def changed(chosen: Preferences, changes: Iterable[Change]) -> Preferences:
    """All of the changes or none: hours are judged together, after the last of them."""
    for setting, value in changes:
        chosen = _written(chosen, setting.place or (setting.name,), value)
    for mode, hours in chosen.hours.items():
        try:
            require_sensible({**CUSTOMS[mode].hours, **hours})
        except InvalidValue as unfit:
            raise Clash(mode, unfit) from None
    return chosen


def to_defaults(settings: Iterable[Setting]) -> list[Change]:
    """The menu stays readable, and a list that took work to type is not lost by the way."""
    return [(s, s.default) for s in settings if not isinstance(s.kind, LanguageChoice | Masks)]


def _written(node: Any, place: tuple[str, ...], value: object) -> Any:
    if not place:
        return value
    step, rest = place[0], place[1:]
    if not isinstance(node, dict):
        return replace(node, **{step: _written(getattr(node, step), rest, value)})
    written = {**node, step: _written(node.get(step, {}), rest, value)}
    return {key: kept for key, kept in written.items() if kept not in (None, {})}
