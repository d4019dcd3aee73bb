"""Changing a host's own set-up, and laying it over the group's preferences.

Each change returns a new `OwnSetup`, or raises `InvalidValue`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import time

import engine
from bot.preferences import catalogue, kinds
from bot.preferences.catalogue import PRESET, Setting
from bot.preferences.changes import GroupSettings
from bot.preferences.hours import require_sensible
from bot.preferences.masks import MOST_MASKS
from bot.preferences.stored import QUIET, Preferences
from bot.preferences.words import InvalidValue, names
from bot.table.names import LONGEST_NAME, NAMELESS, clean_name, clean_text, distinct_from
from bot.table.own_setup import OwnSetup
from bot.table.phrases import Name
from bot.table.setup import DAY, HOUR, MINUTE
from engine import MODES, Options, Refused
from locales.folding import letters

LONGEST_TITLE = 64
LONGEST_PROLOGUE = 3000

# With the section `quiet`, these stay the admins': they reach beyond one game's players.
_OF_THE_GROUP = ("hosts", "game", "pace", "mask_names")


def settings(mode: str) -> dict[str, Setting]:
    """Those that one game of this mode may have of its own, by name."""
    return {
        setting.name: setting
        for setting in catalogue.settings().values()
        if setting.mode == mode
        or not (setting.mode or setting.section.name == QUIET or setting.name in _OF_THE_GROUP)
    }


def over(group: GroupSettings, mode: str, own: OwnSetup) -> GroupSettings:
    """The settings as they are for this game."""
    known = settings(mode)
    given = ((known[name], text) for name, text in own.settings.items() if name in known)
    chosen = group.changed([(setting, setting.read(text)) for setting, text in given])
    if own.mask_names:
        chosen = replace(chosen, mask_names=list(own.mask_names))
    return replace(group, chosen=chosen)


def as_typed(setting: Setting, value: object) -> str:
    """A text that the setting reads as this value."""
    if isinstance(value, time):
        return f"{value:%H:%M}"
    if isinstance(setting.kind, kinds.Length) and isinstance(value, int | float):
        units = (("d", DAY), ("h", HOUR), ("min", MINUTE), ("s", 1.0))
        exact = (f"{value / size:.0f} {unit}" for unit, size in units if not value % size)
        return next(exact, f"{value:.0f} s") if value else kinds.OFF
    offered = (offer for offer in setting.kind.offers if setting.kind.read(offer) == value)
    return next(offered, catalogue.DEFAULT if value is None else str(value))


def with_settings(
    own: OwnSetup, mode: str, values: Mapping[Setting, object], now: GroupSettings
) -> OwnSetup:
    """One hour fixes the others as they are `now`, so that no later change can unsettle them."""
    if any(isinstance(setting.kind, kinds.Hour) for setting in values):
        hours = [each for each in settings(mode).values() if isinstance(each.kind, kinds.Hour)]
        values = {**{hour: now.value(hour) for hour in hours}, **values}
        require_sensible({h.name: values[h] or h.default for h in hours})  # type: ignore[misc]
    # A preset goes first, since it sets every length.
    ordered = sorted(values, key=lambda setting: setting.name != PRESET)
    written = {setting.name: as_typed(setting, values[setting]) for setting in ordered}
    kept = {name: text for name, text in own.settings.items() if name not in written}
    return replace(own, settings=kept | written)


def with_title(own: OwnSetup, text: str) -> OwnSetup:
    return replace(own, title=_at_most(" ".join(clean_text(text).split()), LONGEST_TITLE))


def with_prologue(own: OwnSetup, text: str) -> OwnSetup:
    tidied = "\n".join(line.strip() for line in clean_text(text).split("\n"))
    return replace(own, prologue=_at_most(tidied, LONGEST_PROLOGUE))


def with_masks(own: OwnSetup, given: Iterable[str]) -> OwnSetup:
    """Naming masks switches them on."""
    masks: list[str] = []
    for name in filter(None, map(read_name, given)):
        if distinct_from(masks, name, seat=0) != name:
            raise InvalidValue("same_names", name=Name(name))
        masks.append(name)
        if len(masks) > MOST_MASKS:
            raise InvalidValue("over_most_masks", most=MOST_MASKS)
    switch = {"masks": "on"} if masks else {}
    return replace(own, mask_names=tuple(masks), settings=own.settings | switch)


def with_role_names(own: OwnSetup, mode: str, given: Mapping[str, str]) -> OwnSetup:
    """An empty name restores the real one. No two roles may end up with one name."""
    merged = own.role_names | {role: read_name(name) for role, name in given.items()}
    named = {role: merged[role] for role in MODES[mode].roles if merged.get(role)}
    real = {name for role in MODES[mode].roles if role not in named for name in _real(mode, role)}
    for role, name in named.items():
        others = [other for each, other in named.items() if each != role]
        if letters(name) in real or distinct_from(others, name, seat=0) != name:
            raise InvalidValue("same_role_name", name=Name(name))
    return replace(own, role_names=named)


def with_line_up(own: OwnSetup, mode: str, roles: Iterable[str]) -> OwnSetup:
    return replace(own, line_up=tuple(sorted(roles, key=MODES[mode].role_order.__getitem__)))


def read_name(text: str) -> str:
    """A mask's or a role's; empty if nothing of it can be seen."""
    name = clean_name(_at_most(" ".join(clean_text(text).split()), LONGEST_NAME))
    return "" if name == NAMELESS else name


def role_named(mode: str, text: str) -> str | None:
    """By its id, or by its real name in any of our languages."""
    roles, plain = MODES[mode].roles, letters(text)
    by_id = next((role for role in roles if letters(role) == plain), None)
    return by_id or next((role for role in roles if plain in _real(mode, role)), None)


def sizes(mode: str, options: Options, own: OwnSetup) -> list[int]:
    """The numbers of players that it can be dealt to. Raises `Refused` if there is none."""
    found, refusals = [], []
    for players in catalogue.table_sizes(mode):
        try:
            engine.line_up(mode, players, options, own.plan)
        except Refused as refused:
            refusals.append(refused)
        else:
            found.append(players)
    if not found:
        raise refusals[-1]
    return found


def options_of(mode: str, own: OwnSetup) -> Options:
    """In a group that has changed nothing."""
    return over(GroupSettings(Preferences()), mode, own).chosen.options_of(mode, "live")


def _real(mode: str, role: str) -> frozenset[str]:
    return names(f"{mode}.role.{role}.name", f"rules.role.{role}.name")


def _at_most(text: str, longest: int) -> str:
    if len(text) > longest:
        raise InvalidValue("text_too_long", length=len(text), longest=longest)
    return text
