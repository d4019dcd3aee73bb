"""Settings and their values in words."""

from collections.abc import Sequence
from datetime import datetime
from itertools import groupby

from markupsafe import Markup, escape

import engine
import locales
from bot.preferences import kinds
from bot.preferences.catalogue import PRESET, ROLES, Setting, table_sizes
from bot.preferences.changes import BadChange, Change, GroupSettings
from bot.table.phrases import mode_name
from bot.views.renderer import Renderer, entry, lines
from engine import Refused


def in_mode(renderer: Renderer, mode: str | None, text: Markup) -> Markup:
    return renderer.say(mode_name(mode)) + " · " + text if mode else text


def label(renderer: Renderer, setting: Setting) -> Markup:
    if setting.is_role and setting.mode:
        return renderer.narrator_of(setting.mode).role(setting.name)
    return _text(renderer, setting) or escape(setting.name)


def about(renderer: Renderer, setting: Setting) -> Markup:
    if setting.is_role and setting.mode:
        return renderer.narrator_of(setting.mode).role_summary(setting.name)
    return _text(renderer, setting, ".about")


def explained(renderer: Renderer, setting: Setting) -> Markup:
    return entry(label(renderer, setting), about(renderer, setting))


def value_text(renderer: Renderer, setting: Setting, value: object) -> str:
    if value is None:
        return renderer.plain("settings.value.auto")
    return setting.kind.show(renderer.language, value)


def stated(renderer: Renderer, group: GroupSettings, setting: Setting) -> Markup:
    """Classic · Talk: 2 min"""
    value = group.value(setting)
    text = label(renderer, setting) + ": " + value_text(renderer, setting, value)
    if value and isinstance(setting.kind, kinds.Zone):
        # The clock there shows at a glance whether it is the zone that was meant.
        there = datetime.fromtimestamp(renderer.now, locales.time_zone(value))
        text = renderer.text("settings.zone.now", zone=text, hour=f"{there:%H:%M}")
    return in_mode(renderer, setting.mode, text)


def confirmation(renderer: Renderer, group: GroupSettings, changes: Sequence[Change]) -> Markup:
    settings = list(dict.fromkeys(setting for setting, _ in changes))
    line_ups = dict.fromkeys(s.mode for s in settings if s.mode and s.section.name == ROLES)
    has_idle_masks = not group.chosen.masks and any(
        value and isinstance(setting.kind, kinds.Masks) for setting, value in changes
    )
    # A preset that a later change has overridden has no value to state.
    shown = (s for s in settings if s.name != PRESET or group.value(s))
    return lines(
        *("✓ " + stated(renderer, group, setting) for setting in shown),
        *(refused_sizes(renderer, group, mode) for mode in line_ups),
        renderer.text("settings.masks.idle") if has_idle_masks else None,
        from_next_game(renderer, group),
    )


def from_next_game(renderer: Renderer, group: GroupSettings) -> Markup | None:
    return renderer.text("settings.from_next_game") if group.is_game_running else None


def line_up(group: GroupSettings, mode: str, players: int) -> Sequence[str] | Refused:
    try:
        return engine.line_up(mode, players, group.chosen.options_of(mode, group.chosen.pace))
    except Refused as refused:
        return refused


def refused_sizes(renderer: Renderer, group: GroupSettings, mode: str) -> Markup | None:
    """The numbers of players for which the chosen roles cannot be dealt."""
    grouped = groupby(table_sizes(mode), lambda n: isinstance(line_up(group, mode, n), Refused))
    runs = [list(run) for is_refused, run in grouped if is_refused]
    sizes = ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return (
        renderer.text("settings.refused_sizes", mode=mode_name(mode), sizes=sizes) if runs else None
    )


def refusal(renderer: Renderer, bad: BadChange) -> Markup:
    """Says why a setting was not changed.

    It never quotes what was typed: a dead admin must not be able to talk through it.
    """
    if not (setting := bad.setting):
        return lines(renderer.say(bad.cause), renderer.say(bad.advice) if bad.advice else None)
    perhaps = renderer.listed(value_text(renderer, setting, value) for value in bad.perhaps)
    return lines(
        renderer.text("settings.unchanged", setting=label(renderer, setting), cause=bad.cause),
        renderer.text("settings.zone.perhaps", zones=perhaps) if perhaps else None,
        setting.kind.hint(renderer.language),
    )


def _text(renderer: Renderer, setting: Setting, suffix: str = "") -> Markup:
    keys = (key + suffix for key in setting.text_keys)
    return next(map(renderer.text, filter(renderer.language.has, keys)), Markup())
