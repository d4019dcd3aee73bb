"""A group's settings as they stand, and what a change makes of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bot.preferences.catalogue import PRESET, PRESETS, Setting
from bot.preferences.hours import require_sensible
from bot.preferences.kinds import LanguageChoice, Length, Masks, ModeChoice
from bot.preferences.stored import Preferences
from bot.preferences.words import InvalidValue
from bot.table.phrases import Phrase, mode_name
from engine import MODES

# A value of None restores the default.
Change = tuple[Setting, object]


@dataclass
class BadChange(Exception):
    """Why nothing was changed."""

    cause: Phrase
    # The setting whose value was refused, and the values that may have been meant.
    setting: Setting | None = None
    perhaps: Sequence[object] = ()
    # For whoever typed the change.
    advice: Phrase | None = None


@dataclass(frozen=True)
class GroupSettings:
    chosen: Preferences = field(default_factory=Preferences)
    # The operator's defaults, by the name of the length.
    operator_lengths: Mapping[str, float] = field(default_factory=dict)
    is_game_running: bool = False

    def value(self, setting: Setting) -> Any:
        if setting.name == PRESET:
            fitting = (p for p in PRESETS if self._has(self._preset_lengths(setting, p)))
            return next(fitting, None)
        node: Any = self.chosen
        for step in setting.place:
            node = node.get(step) if isinstance(node, dict) else node and getattr(node, step)
        return self.default(setting) if node is None else node

    def default(self, setting: Setting) -> Any:
        if isinstance(setting.kind, ModeChoice):
            return Preferences().usual_mode
        if isinstance(setting.kind, Length):
            return self.operator_lengths.get(setting.name, setting.default)
        return setting.default

    def changed(self, changes: Iterable[Change]) -> Preferences:
        """All of the changes or none: hours are judged together, after the last of them."""
        chosen = self.chosen
        for change in changes:
            is_preset = change[0].name == PRESET
            for setting, value in self._preset_lengths(*change) if is_preset else [change]:
                unset = None if setting.mode else setting.default
                chosen = _written(chosen, setting.place, unset if value is None else value)
        for mode, hours in chosen.hours.items():
            try:
                require_sensible({**MODES[mode].defaults.hours, **hours})
            except InvalidValue as unfit:
                cause = Phrase("settings.unchanged", setting=mode_name(mode), cause=unfit.cause)
                advice = Phrase("settings.type.hours_together", mode=mode_name(mode))
                raise BadChange(cause, advice=advice) from None
        return chosen

    def _preset_lengths(self, preset: Setting, name: object) -> list[Change]:
        factor = PRESETS.get(str(name), 1.0)
        changes: list[Change] = []
        for setting in preset.section.settings:
            if isinstance(kind := setting.kind, Length):
                scaled = 5.0 * round(self.default(setting) * factor / 5)
                within = min(max(scaled, kind.shortest), kind.longest)
                changes.append((setting, None if factor == 1 else within))
        return changes

    def _has(self, changes: list[Change]) -> bool:
        return all(self.value(s) == (self.default(s) if v is None else v) for s, v in changes)


def to_defaults(settings: Iterable[Setting]) -> list[Change]:
    """The changes that reset these settings.

    The language stays, so that the menu can be read; so does a list that took work to type.
    """
    return [(s, None) for s in settings if not isinstance(s.kind, LanguageChoice | Masks)]


def _written(node: Any, place: tuple[str, ...], value: object) -> Any:
    if not place:
        return value
    step, rest = place[0], place[1:]
    if not isinstance(node, dict):
        return replace(node, **{step: _written(getattr(node, step), rest, value)})
    written = {**node, step: _written(node.get(step, {}), rest, value)}
    return {key: kept for key, kept in written.items() if kept not in (None, {})}
