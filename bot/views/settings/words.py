"""Settings and their values in words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from itertools import groupby
from typing import assert_never, cast

from markupsafe import Markup, escape

import engine
import locales
from bot.preferences import kinds
from bot.preferences.catalogue import ROLES, Change, Clash, Setting
from bot.preferences.command_parser import BadValue
from bot.preferences.masks import MOST_MASKS
from bot.preferences.pages import table_sizes
from bot.preferences.zones import UnclearZone
from bot.table.phrases import mode_name
from bot.table.setup import Preferences, Setup
from bot.views.renderer import Renderer, entry, lines
from engine import MODES, Refused


@dataclass(frozen=True)
class Current:
    """A group's settings as they stand."""

    chosen: Preferences
    # By mode: what a game would get now, and what it would get had nothing been chosen.
    setups: Mapping[str, Setup]
    usual: Mapping[str, Setup]
    is_game_running: bool

    def value(self, setting: Setting) -> object:
        stored = setting.stored(self.chosen)
        return self.default(setting) if stored is None else stored

    def default(self, setting: Setting) -> object:
        if setting.mode and isinstance(setting.kind, kinds.Length):
            return self.usual[setting.mode].lengths[setting.name]
        if setting.mode and isinstance(setting.kind, kinds.Hour):
            return self.usual[setting.mode].hours[setting.name]
        return setting.default


def in_mode(renderer: Renderer, mode: str | None, text: Markup) -> Markup:
    return renderer.say(mode_name(mode)) + " · " + text if mode else text


def label(renderer: Renderer, setting: Setting) -> Markup:
    if setting.is_role and setting.mode:
        return renderer.narrator_of(setting.mode).role(setting.name)
    return renderer.text(f"settings.{setting.name}")


def about(renderer: Renderer, setting: Setting) -> Markup:
    if setting.is_role and setting.mode:
        return renderer.narrator_of(setting.mode).role_summary(setting.name)
    return renderer.text(f"settings.{setting.name}.about")


def explained(renderer: Renderer, setting: Setting) -> Markup:
    return entry(label(renderer, setting), about(renderer, setting))


def value_text(renderer: Renderer, setting: Setting, value: object) -> Markup:
    if value is None:
        return renderer.text("settings.value.auto")
    match kind := setting.kind:
        case kinds.Choice():
            word = next(word for word, meant in kind.values.items() if meant == value)
            return renderer.text(f"settings.value.{word}")
        case kinds.LanguageChoice():
            return escape(locales.language(cast(str, value)).name)
        case kinds.Length():
            return _length(renderer, cast(float, value))
        case kinds.Hour():
            return escape(f"{cast(time, value):%H:%M}")
        case kinds.Zone():
            return escape(renderer.language.zone(cast(str, value)))
        case kinds.Masks():
            count = len(cast(list[str], value))
            return renderer.text(
                "settings.masks.count" if count else "settings.masks.none", count=count
            )
        case _:
            assert_never(kind)


def stated(renderer: Renderer, current: Current, setting: Setting) -> Markup:
    """Classic · Talk: 2 min"""
    value = current.value(setting)
    text = label(renderer, setting) + ": " + value_text(renderer, setting, value)
    if value and isinstance(setting.kind, kinds.Zone):
        # The clock there shows at a glance whether it is the zone that was meant.
        there = datetime.fromtimestamp(renderer.now, locales.time_zone(cast(str, value)))
        text = renderer.text("settings.zone.now", zone=text, hour=f"{there:%H:%M}")
    return in_mode(renderer, setting.mode, text)


def confirmation(renderer: Renderer, current: Current, changes: Sequence[Change]) -> Markup:
    settings = list(dict.fromkeys(setting for setting, _ in changes))
    line_ups = dict.fromkeys(s.mode for s in settings if s.mode and s.section == ROLES)
    has_idle_masks = not current.chosen.masks and any(
        value and isinstance(setting.kind, kinds.Masks) for setting, value in changes
    )
    return lines(
        *("✓ " + stated(renderer, current, setting) for setting in settings),
        *(refused_sizes(renderer, current.setups[mode]) for mode in line_ups),
        renderer.text("settings.masks.idle") if has_idle_masks else None,
        from_next_game(renderer, current),
    )


def from_next_game(renderer: Renderer, current: Current) -> Markup | None:
    return renderer.text("settings.from_next_game") if current.is_game_running else None


def refused_sizes(renderer: Renderer, setup: Setup) -> Markup | None:
    """The numbers of players for which the chosen roles cannot be dealt."""

    def is_refused(players: int) -> bool:
        try:
            engine.line_up(setup.mode, players, setup.options)
        except Refused:
            return True
        return False

    runs = [list(run) for refused, run in groupby(table_sizes(setup.mode), is_refused) if refused]
    if not runs:
        return None
    sizes = ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return renderer.text("settings.refused_sizes", mode=mode_name(setup.mode), sizes=sizes)


def what_to_type(renderer: Renderer, setting: Setting) -> Markup:
    match kind := setting.kind:
        case kinds.Choice() | kinds.LanguageChoice():
            values = (value_text(renderer, setting, kind.read(offer)) for offer in kind.offers)
            return renderer.text("settings.type.choice", values=renderer.listed(values))
        case kinds.Length():
            return renderer.text(
                "settings.type.brief_length" if kind.is_brief else "settings.type.long_length",
                shortest=_length(renderer, kind.shortest) if kind.shortest else "0",
                longest=_length(renderer, kind.longest),
            )
        case kinds.Hour():
            return renderer.text("settings.type.hour")
        case kinds.Zone():
            return renderer.text("settings.type.zone")
        case kinds.Masks():
            return renderer.text("settings.type.masks", most=MOST_MASKS)
        case _:
            assert_never(kind)


def bad_value(renderer: Renderer, bad: BadValue) -> Markup:
    """It never quotes what was typed: a dead admin must not be able to talk through it."""
    zones = bad.unfit.zones if isinstance(bad.unfit, UnclearZone) else []
    candidates = renderer.listed(map(renderer.language.zone, zones))
    return lines(
        renderer.text(
            "settings.unchanged", setting=label(renderer, bad.setting), cause=bad.unfit.cause
        ),
        renderer.text("settings.zone.perhaps", zones=candidates) if zones else None,
        what_to_type(renderer, bad.setting),
    )


def clash(renderer: Renderer, found: Clash, *, is_typed: bool) -> Markup:
    return lines(
        renderer.text("settings.unchanged", setting=mode_name(found.mode), cause=found.unfit.cause),
        renderer.text("settings.type.hours_together", mode=mode_name(found.mode))
        if is_typed
        else None,
    )


def no_such_table(renderer: Renderer, mode: str) -> Markup:
    fewest, most = MODES[mode].min_players, MODES[mode].max_players
    return renderer.text("settings.no_such_table", mode=mode_name(mode), fewest=fewest, most=most)


def _length(renderer: Renderer, seconds: float) -> Markup:
    return (
        escape(renderer.language.duration(seconds))
        if seconds
        else renderer.text("settings.value.off")
    )
