"""A host's own set-up as a TOML file: reading one that a person has saved, and writing one."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import time
from difflib import get_close_matches
from typing import Any, TypeVar

import tomli_w

from bot import text_files
from bot.preferences import kinds, own_setup
from bot.preferences.catalogue import FORUM, LIVE, PRESET, Setting
from bot.preferences.changes import GroupSettings
from bot.preferences.lengths import may_name_a_year
from bot.preferences.masks import split_names
from bot.preferences.modes import mode_named, pace_named
from bot.preferences.words import InvalidValue, means, names
from bot.table.names import clean_text, shorten
from bot.table.own_setup import OwnSetup
from bot.table.phrases import Name, Phrase, mode_name
from bot.table.setup import PACES, Pace, Setup
from engine import MODES, Refused
from locales import LANGUAGES
from locales.folding import letters

T = TypeVar("T")

MAX_BYTES = 64_000
MOST_FAULTS = 8

KEYS = (
    *("mode", "pace", "title", "prologue", "mafia", "line_up", "mask_names"),
    *("role_names", "settings"),
)
_LONGEST_VALUE = 100
_LONGEST_QUOTE = 40
# What tomllib's message begins with, and our text for it.
_SYNTAX = {
    "twice": ("Cannot overwrite", "Cannot declare", "Duplicate"),
    "quotes": ("Invalid value", "Expected newline", "Illegal character", "Unterminated"),
    "list": ("Unclosed",),
    "backslash": ("Unescaped", "Invalid hex", "Escaped"),
}


@dataclass(frozen=True)
class SetupFile:
    """What a file says. Without a pace it takes the lobby's, or the group's."""

    mode: str
    pace: Pace | None
    own: OwnSetup


@dataclass(frozen=True)
class Fault:
    """A place in a file, which is a key or a line, and what is wrong there."""

    place: str | Phrase | None
    cause: Phrase | Refused
    # The setting whose values should be explained.
    setting: Setting | None = None


@dataclass
class BadFile(Exception):
    faults: list[Fault]
    mode: str | None = None


def read(raw: bytes) -> SetupFile:
    """Raises `BadFile` with the first few faults."""
    if len(raw) > MAX_BYTES:
        raise too_large()
    if (text := text_files.decode(raw)) is None:
        raise _bad("not_unicode")
    if not text.strip():
        raise _bad("empty")
    return _Reader().read(text_files.load_leniently(text, _load, BadFile))


def too_large() -> BadFile:
    return BadFile([Fault(None, Phrase("setup.fault.too_large", number=MAX_BYTES // 1000))])


def write(file: SetupFile) -> str:
    own, known = file.own, own_setup.settings(file.mode)
    values = {name: known[name].read(text) for name, text in own.settings.items()}
    data = {
        "mode": file.mode,
        **({"pace": file.pace} if file.pace else {}),
        "title": own.title,
        "prologue": own.prologue,
        "mafia": own.mafia or "auto",
        "line_up": own.line_up,
        "mask_names": own.mask_names,
        "role_names": {role: own.role_names.get(role, "") for role in MODES[file.mode].roles},
        "settings": {n: v if type(v) is bool else own.settings[n] for n, v in values.items()},
    }
    return tomli_w.dumps(data, multiline_strings=True)


def of_game(setup: Setup, own: OwnSetup, settings: GroupSettings) -> SetupFile:
    """With every setting spelt out, so that another group gets the same game."""
    chosen = replace(settings.chosen, language=setup.language, time_zone=setup.time_zone)
    settings = replace(settings, chosen=chosen)
    other_pace = FORUM if setup.is_live else LIVE
    written = {
        name: own_setup.as_typed(setting, settings.value(setting))
        for name, setting in own_setup.settings(setup.mode).items()
        if name != PRESET and (setting.section.name != other_pace or name in own.settings)
    }
    masks = tuple(chosen.mask_names)
    return SetupFile(setup.mode, setup.pace, replace(own, settings=written, mask_names=masks))


def _bad(reason: str, place: Phrase | None = None) -> BadFile:
    return BadFile([Fault(place, Phrase(f"setup.fault.{reason}"))])


def _load(text: str) -> dict[str, Any]:
    if text_files.has_deep_key(text):
        raise _bad("syntax.other")
    try:
        # As a number, the hour 21.30 would lose its last digit.
        return tomllib.loads(text, parse_float=str)
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"line (\d+), column (\d+)\)$", str(error))
        place = (
            Phrase("setup.place.line", line=found[1], column=found[2])
            if found
            else Phrase("setup.place.end")
        )
        kind = next((k for k, starts in _SYNTAX.items() if str(error).startswith(starts)), "other")
        raise _bad(f"syntax.{kind}", place) from None
    except (RecursionError, ValueError):
        raise _bad("syntax.other") from None


@dataclass
class _Reader:
    faults: list[Fault] = field(default_factory=list)
    mode: str = ""
    own: OwnSetup = field(default_factory=OwnSetup)

    def read(self, data: dict[str, Any]) -> SetupFile:
        top = self._table(data, "", {key: key for key in KEYS}, lambda _: None)
        with self._at("mode"):
            self.mode = _mode(top.get("mode", ""))
        if not self.mode:
            raise BadFile(self.faults[-1:] + self.faults[:-1])
        pace = None
        with self._at("pace"):
            pace = _pace(top.get("pace", ""), self.mode)
        with self._at("title"):
            self.own = own_setup.with_title(self.own, _text(top.get("title", "")))
        with self._at("prologue"):
            self.own = own_setup.with_prologue(self.own, _text(top.get("prologue", "")))
        with self._at("mafia"):
            self.own = replace(self.own, mafia=_mafia(top.get("mafia", ""), self.mode))
        with self._at("line_up"):
            roles = _line_up(top.get("line_up", []), self.mode)
            self.own = own_setup.with_line_up(self.own, self.mode, roles)
        with self._at("mask_names"):
            self.own = own_setup.with_masks(self.own, _list(top.get("mask_names", [])))
        self._role_names(top.get("role_names", {}))
        self._settings(top.get("settings", {}))
        if not self.faults:
            with self._at("line_up" if self.own.line_up else "mafia" if self.own.mafia else None):
                own_setup.sizes(self.mode, own_setup.options_of(self.mode, self.own), self.own)
        if self.faults:
            raise BadFile(self.faults, self.mode)
        return SetupFile(self.mode, pace, self.own)

    def _role_names(self, data: object) -> None:
        mode, given = self.mode, {}
        roles = {role: role for role in MODES[mode].roles}
        found = self._table(data, "role_names", roles, lambda key: own_setup.role_named(mode, key))
        for role, name in found.items():
            with self._at(f"role_names.{role}"):
                given[role] = own_setup.read_name(_text(name))
        with self._at("role_names"):
            self.own = own_setup.with_role_names(self.own, mode, given)

    def _settings(self, data: object) -> None:
        known, values = own_setup.settings(self.mode), {}

        def by_label(key: str) -> Setting | None:
            labels = ((s, names(*s.text_keys, f"typed.name.{s.name}")) for s in known.values())
            return next((setting for setting, spelt in labels if letters(key) in spelt), None)

        given = self._table(data, "settings", known, by_label)
        for setting, value in given.items():
            with self._at(f"settings.{setting.name}", setting):
                values[setting] = setting.read(_typed(value))
        # A file travels, so only its own language can say what a word means.
        spoken = (str(v) for s, v in values.items() if isinstance(s.kind, kinds.LanguageChoice))
        language = next((code for code in spoken if code in LANGUAGES), None)
        for setting in (each for each in values if isinstance(each.kind, kinds.Length)):
            with self._at(f"settings.{setting.name}", setting):
                if may_name_a_year(_typed(given[setting]), language):
                    raise InvalidValue("unclear_unit")
        # Hours cannot be judged together while one of them is unread.
        if not any(f.setting and isinstance(f.setting.kind, kinds.Hour) for f in self.faults):
            with self._at("settings"):
                self.own = own_setup.with_settings(self.own, self.mode, values, GroupSettings())

    def _table(
        self, data: object, place: str, known: Mapping[str, T], look_up: Callable[[str], T | None]
    ) -> dict[T, Any]:
        """The values by what their keys mean. Case, spaces and dashes in a key do not count."""
        found: dict[T, Any] = {}
        if not isinstance(data, dict):
            self._note(Fault(place, Phrase("settings.unfit.not_a_table", key=place)))
            return found
        by_letters = {letters(key): meant for key, meant in known.items()}
        for key, value in data.items():
            with self._at(".".join(filter(None, (place, _quote(key).text)))):
                short = key[:_LONGEST_VALUE]
                if not (meant := by_letters.get(letters(short)) or look_up(short)):
                    if place and letters(short) in map(letters, KEYS):
                        raise InvalidValue("belongs_on_top")
                    if not place and _is_a_setting(short):
                        raise InvalidValue("belongs_in_settings")
                    raise _unknown(key, list(known))
                if meant in found:
                    raise InvalidValue("given_twice")
                found[meant] = value
        return found

    @contextmanager
    def _at(self, place: str | None, setting: Setting | None = None) -> Iterator[None]:
        try:
            yield
        except InvalidValue as invalid:
            self._note(Fault(place, invalid.cause, setting))
        except Refused as refused:
            self._note(Fault(place, refused))

    def _note(self, fault: Fault) -> None:
        self.faults.append(fault)
        if len(self.faults) >= MOST_FAULTS:
            raise BadFile(self.faults, self.mode or None)


def _is_a_setting(key: str) -> bool:
    return any(letters(key) == letters(name) for m in MODES for name in own_setup.settings(m))


def _quote(text: str) -> Name:
    return Name(shorten(" ".join(clean_text(text[:_LONGEST_VALUE]).split()), _LONGEST_QUOTE))


def _unknown(text: str, known: list[str]) -> InvalidValue:
    if close := get_close_matches(text[:_LONGEST_VALUE].lower(), known, n=1):
        return InvalidValue("misspelt", name=_quote(text), perhaps_meant=close[0])
    return InvalidValue("unknown", name=_quote(text), values=", ".join(known))


def _text(value: object) -> str:
    """The value as text. A number will do, since a title or a mask may be one."""
    if isinstance(value, str) or (type(value) is int and value.bit_length() < 64):
        return str(value)
    raise InvalidValue("not_a_text")


def _typed(value: object) -> str:
    """A setting's value as an admin would type it."""
    if isinstance(value, bool):
        return "on" if value else kinds.OFF
    if isinstance(value, time):
        return str(value)
    if len(text := _text(value)) > _LONGEST_VALUE:
        raise InvalidValue("text_too_long", length=len(text), longest=_LONGEST_VALUE)
    return text


def _list(value: object) -> list[str]:
    """A list, or one text with commas or line breaks between its items."""
    if isinstance(value, list):
        return [_text(item) for item in value]
    return split_names(_text(value))


def _mode(value: object) -> str:
    if not (text := _typed(value).strip()):
        raise InvalidValue("no_mode", values=", ".join(MODES))
    if not (mode := mode_named(text)):
        raise _unknown(text, list(MODES))
    return mode


def _pace(value: object, mode: str) -> Pace | None:
    if not (text := _typed(value).strip()):
        return None
    if not (pace := pace_named(text)):
        raise _unknown(text, list(PACES))
    if pace not in MODES[mode].defaults.paces:
        raise InvalidValue("no_such_pace", mode=mode_name(mode))
    return pace


def _count(value: object, mode: str, least: int) -> int:
    text, most = _typed(value).strip().removesuffix(".0"), MODES[mode].max_players
    if not (text.isdecimal() and least <= int(text) <= most):
        raise InvalidValue("not_a_count", least=least, most=most)
    return int(text)


def _mafia(value: object, mode: str) -> int | None:
    text = _typed(value).strip()
    if letters(text) == "auto" or not text or means(text, "settings.value.auto", "typed.default"):
        return None
    return _count(value, mode, least=1)


def _line_up(value: object, mode: str) -> list[str]:
    """Roles in a list, or a table of how many there are of each."""
    most = MODES[mode].max_players
    if isinstance(value, dict):
        written = [role for role, count in value.items() for _ in range(_count(count, mode, 0))]
    else:
        written = [text for text in _list(value) if text.strip()]
    if len(written) > most:
        raise InvalidValue("too_many_roles", most=most)
    roles = []
    for text in written:
        if not (role := own_setup.role_named(mode, text[:_LONGEST_VALUE])):
            raise _unknown(text, list(MODES[mode].roles))
        roles.append(role)
    return roles
