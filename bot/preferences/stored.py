"""What a group has chosen, and the setup that this gives one game.

A new setting is one field of `Preferences` with an `Entry`, and the texts `settings.<name>` and
`settings.<name>.about`. A field of `Setup` with the same name gets its value.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from datetime import time
from typing import Annotated, Any, Literal

from pydantic import model_validator

from bot.preferences import kinds
from bot.preferences.kinds import SWITCH, SWITCH_OR_AUTO, Choice, Kind
from bot.table.setup import HOUR, MINUTE, PACES, Pace, Quiet, Setup
from engine import MODES, Mode, Option, Options

BASICS, RULES, DISGUISE, QUIET = SECTIONS = ("basics", "rules", "disguise", "quiet")
FORUM_HOLD = 30 * MINUTE
_HOLD = kinds.LengthOrAuto(0, 3 * HOUR, ("auto", "off", "5 min", "30 min", "60 min"))


@dataclass(frozen=True, eq=False)
class Entry:
    """Puts a field on the menu. Of a dataclass, each field is a setting of this kind."""

    section: str
    kind: Kind
    # What an admin types for it, unless that is the field's name.
    name: str | None = None


@dataclass
class Preferences:
    """None, or a missing key, follows the mode and the pace. The menu keeps this order."""

    language: Annotated[str | None, Entry(BASICS, kinds.LanguageChoice())] = None
    pace: Annotated[Pace, Entry(BASICS, Choice(*PACES))] = "live"
    time_zone: Annotated[str | None, Entry(BASICS, kinds.Zone(), "zone")] = None
    game: Annotated[str | None, Entry(BASICS, kinds.ModeChoice())] = None
    hosts: Annotated[Literal["anybody", "admins"], Entry(BASICS, Choice("anybody", "admins"))] = (
        "anybody"
    )
    seasons: Annotated[
        Literal["off", "monthly", "manual"], Entry(BASICS, Choice("off", "monthly", "manual"))
    ] = "off"
    absence: Annotated[
        Literal["lenient", "strict", "off"] | None,
        Entry(RULES, Choice(None, "lenient", "strict", "off")),
    ] = None
    must_speak: Annotated[bool | None, Entry(RULES, SWITCH_OR_AUTO)] = None
    last_words: Annotated[bool | None, Entry(RULES, SWITCH_OR_AUTO)] = None
    confirm_votes: Annotated[bool, Entry(RULES, SWITCH)] = False
    story: Annotated[bool, Entry(RULES, SWITCH)] = True
    hold: Annotated[float | None, Entry(RULES, _HOLD)] = None
    masks: Annotated[bool, Entry(DISGUISE, SWITCH)] = False
    mask_names: Annotated[list[str], Entry(DISGUISE, kinds.Masks())] = field(default_factory=list)
    quiet: Annotated[Quiet, Entry(QUIET, SWITCH)] = field(default_factory=Quiet)
    # These are kept by mode, and each mode says which it has.
    lengths: dict[str, dict[str, float]] = field(default_factory=dict)
    hours: dict[str, dict[str, time]] = field(default_factory=dict)
    roles: dict[str, dict[str, bool]] = field(default_factory=dict)
    options: dict[str, dict[str, bool | int | str]] = field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _file_options_by_mode(cls, stored: dict[str, Any]) -> dict[str, Any]:
        """Older rows hold the first mode's options at the top, chosen or not."""
        mode = next(iter(MODES.values()))
        given = ((option, stored.get(option.name, option.default)) for option in own_options(mode))
        chosen = {option.name: value for option, value in given if value != option.default}
        return {"options": {mode.id: chosen}, **stored} if chosen else stored

    @property
    def usual_mode(self) -> str | None:
        """The mode that `/game` opens; None if the group has switched the command off."""
        if self.game == kinds.OFF:
            return None
        if self.game in MODES:
            return self.game
        return max(MODES, key=lambda mode: MODES[mode].defaults.is_usual)

    def pace_of(self, mode: str) -> Pace:
        """The group's pace, if the mode can be played at it."""
        paces = MODES[mode].defaults.paces
        return self.pace if self.pace in paces else paces[0]

    def options_of(self, mode: str, pace: Pace) -> Options:
        live = pace == "live"
        chosen = {
            "absence": self.absence or ("lenient" if live else "strict"),
            "must_speak": not live if self.must_speak is None else self.must_speak,
            **self.options.get(mode, {}),
        }
        known = {
            o.name: chosen[o.name] for o in MODES[mode].options if chosen.get(o.name) in o.values
        }
        return replace(MODES[mode].make_options(known), roles=dict(self.roles.get(mode, {})))


def own_options(mode: Mode) -> list[Option]:
    """Those of its options that a group sets for each mode apart."""
    return [option for option in mode.options if option.name not in ("absence", "must_speak")]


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
    defaults = MODES[mode].defaults
    last_words = pace == "live" and defaults.last_words
    values = {f.name: getattr(chosen, f.name) for f in fields(Setup) if hasattr(chosen, f.name)}
    values.update(
        mode=mode,
        pace=pace,
        language=language,
        options=chosen.options_of(mode, pace),
        time_zone=chosen.time_zone or defaults.time_zone,
        lengths={**defaults.lengths, **operator_lengths, **chosen.lengths.get(mode, {})},
        hours={**defaults.hours, **chosen.hours.get(mode, {})},
        own_masks=tuple(chosen.mask_names) if chosen.masks else (),
        stock_masks=stock_masks if chosen.masks else (),
        computer_names=computer_names,
        hold=FORUM_HOLD * (pace == "forum") if chosen.hold is None else chosen.hold,
        last_words=last_words if chosen.last_words is None else chosen.last_words,
    )
    return Setup(**values)
