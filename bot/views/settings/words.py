"""Settings and their values in words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from itertools import groupby
from typing import assert_never, cast

from markupsafe import Markup, escape

import engine
import locales
from bot.table.phrases import mode_name
from bot.table.preferences import kinds
from bot.table.preferences.catalogue import ROLES, Change, Clash, Setting
from bot.table.preferences.masks import MOST_MASKS
from bot.table.preferences.pages import table_sizes
from bot.table.preferences.wishes import BadValue
from bot.table.preferences.zones import UnclearZone
from bot.table.setup import Preferences, Setup
from bot.views.voice import Voice, entry, lines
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


def in_mode(voice: Voice, mode: str | None, text: Markup) -> Markup:
    return voice.say(mode_name(mode)) + " · " + text if mode else text


def label(voice: Voice, setting: Setting) -> Markup:
    if setting.is_role and setting.mode:
        return voice.narrator_of(setting.mode).role(setting.name)
    return voice.text(f"settings.{setting.name}")


def about(voice: Voice, setting: Setting) -> Markup:
    if setting.is_role and setting.mode:
        return voice.narrator_of(setting.mode).role_summary(setting.name)
    return voice.text(f"settings.{setting.name}.about")


def explained(voice: Voice, setting: Setting) -> Markup:
    return entry(label(voice, setting), about(voice, setting))


def value_text(voice: Voice, setting: Setting, value: object) -> Markup:
    if value is None:
        return voice.text("settings.value.auto")
    match kind := setting.kind:
        case kinds.Choice():
            word = next(word for word, meant in kind.values.items() if meant == value)
            return voice.text(f"settings.value.{word}")
        case kinds.Tongue():
            return escape(locales.language(cast(str, value)).name)
        case kinds.Length():
            return _length(voice, cast(float, value))
        case kinds.Hour():
            return escape(f"{cast(time, value):%H:%M}")
        case kinds.Zone():
            return escape(voice.language.zone(cast(str, value)))
        case kinds.Masks():
            count = len(cast(list[str], value))
            return voice.text(
                "settings.masks.count" if count else "settings.masks.none", count=count
            )
        case _:
            assert_never(kind)


def stated(voice: Voice, current: Current, setting: Setting) -> Markup:
    """Classic · Talk: 2 min"""
    value = current.value(setting)
    text = label(voice, setting) + ": " + value_text(voice, setting, value)
    if value and isinstance(setting.kind, kinds.Zone):
        # The clock there shows at a glance whether it is the zone that was meant.
        there = datetime.fromtimestamp(voice.now, locales.time_zone(cast(str, value)))
        text = voice.text("settings.zone.now", zone=text, hour=f"{there:%H:%M}")
    return in_mode(voice, setting.mode, text)


def confirmation(voice: Voice, current: Current, changes: Sequence[Change]) -> Markup:
    settings = list(dict.fromkeys(setting for setting, _ in changes))
    line_ups = dict.fromkeys(s.mode for s in settings if s.mode and s.section == ROLES)
    has_idle_masks = not current.chosen.masks and any(
        value and isinstance(setting.kind, kinds.Masks) for setting, value in changes
    )
    return lines(
        *("✓ " + stated(voice, current, setting) for setting in settings),
        *(refused_sizes(voice, current.setups[mode]) for mode in line_ups),
        voice.text("settings.masks.idle") if has_idle_masks else None,
        from_next_game(voice, current),
    )


def from_next_game(voice: Voice, current: Current) -> Markup | None:
    return voice.text("settings.from_next_game") if current.is_game_running else None


def refused_sizes(voice: Voice, setup: Setup) -> Markup | None:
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
    return voice.text("settings.refused_sizes", mode=mode_name(setup.mode), sizes=sizes)


def what_to_type(voice: Voice, setting: Setting) -> Markup:
    match kind := setting.kind:
        case kinds.Choice() | kinds.Tongue():
            values = (value_text(voice, setting, kind.read(offer)) for offer in kind.offers)
            return voice.text("settings.type.choice", values=voice.listed(values))
        case kinds.Length():
            return voice.text(
                "settings.type.brief_length" if kind.is_brief else "settings.type.long_length",
                shortest=_length(voice, kind.shortest) if kind.shortest else "0",
                longest=_length(voice, kind.longest),
            )
        case kinds.Hour():
            return voice.text("settings.type.hour")
        case kinds.Zone():
            return voice.text("settings.type.zone")
        case kinds.Masks():
            return voice.text("settings.type.masks", most=MOST_MASKS)
        case _:
            assert_never(kind)


def bad_value(voice: Voice, bad: BadValue) -> Markup:
    """It never quotes what was typed: a dead admin must not be able to talk through it."""
    zones = bad.unfit.zones if isinstance(bad.unfit, UnclearZone) else []
    candidates = voice.listed(map(voice.language.zone, zones))
    return lines(
        voice.text("settings.unchanged", setting=label(voice, bad.setting), cause=bad.unfit.cause),
        voice.text("settings.zone.perhaps", zones=candidates) if zones else None,
        what_to_type(voice, bad.setting),
    )


def clash(voice: Voice, found: Clash, *, is_typed: bool) -> Markup:
    return lines(
        voice.text("settings.unchanged", setting=mode_name(found.mode), cause=found.unfit.cause),
        voice.text("settings.type.hours_together", mode=mode_name(found.mode))
        if is_typed
        else None,
    )


def no_such_table(voice: Voice, mode: str) -> Markup:
    fewest, most = MODES[mode].min_players, MODES[mode].max_players
    return voice.text("settings.no_such_table", mode=mode_name(mode), fewest=fewest, most=most)


def _length(voice: Voice, seconds: float) -> Markup:
    return escape(voice.language.duration(seconds)) if seconds else voice.text("settings.value.off")
