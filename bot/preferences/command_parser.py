"""What an admin's typed line asks for: `[game] name value`, several of them, or a page."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import TypeVar

import regex

from bot.preferences.catalogue import ROLES, SETTINGS, Change, Setting
from bot.preferences.kinds import Masks
from bot.preferences.pages import HOME, RESET, SECTION_PAGES, Page, table_sizes
from bot.preferences.words import InvalidValue, letters, spellings
from engine import MODES

T = TypeVar("T")

_WORD = regex.compile(r"[\p{L}\p{M}]+")
# Between a name and its value. A dash before a bare number is its sign.
_BETWEEN = regex.compile(r"^[\s=:,]*(?:[-–—]\s+(?!\d\d?(?::\d\d)?$))?")
_SEPARATOR = regex.compile(r"[\n,;]")
_MOST_WORDS_IN_A_NAME = 5


class NoSuchSetting(Exception):
    """The line names nothing that can be set."""


class BadValue(Exception):
    def __init__(self, setting: Setting, unfit: InvalidValue) -> None:
        super().__init__(unfit.reason)
        self.setting = setting
        self.unfit = unfit


class NoSuchTable(Exception):
    """A line-up for a number of players that the mode does not take."""

    def __init__(self, mode: str) -> None:
        super().__init__(mode)
        self.mode = mode


def read_wish(text: str, page: Page = HOME) -> Page | list[Change]:
    """`page` is the one replied to: it supplies the game, and the name if it has only one."""
    if not text:
        return page
    own = page.setting
    if own and isinstance(own.kind, Masks):
        return _values([own], text)
    if own:
        first, rest = _up_to_next_change(text)
        try:
            value = _values([own], first)
        except BadValue:
            if not (_starts_a_change(first) or _leading(first, mode_names())[0]):
                raise
        else:
            return value + _changes(rest, page.mode)
    return _page_asked_for(text, page) or _changes(text, page.mode)


def _changes(text: str, mode: str | None) -> list[Change]:
    """A game that is named holds for what follows. Without one, a change is for every game."""
    changes: list[Change] = []
    while text:
        named_mode, text = _leading(text, mode_names())
        mode = named_mode or mode
        named, text = _leading(text, _settings())
        if not (meant := _in_mode(named or (), mode)):
            raise NoSuchSetting
        value, text = (text, "") if isinstance(meant[0].kind, Masks) else _up_to_next_change(text)
        changes += _values(meant, value)
    return changes


def _values(meant: list[Setting], text: str) -> list[Change]:
    """Where a name belongs to two settings, the value tells which; its own name comes first."""
    refusals = []
    for name in dict.fromkeys(setting.name for setting in meant):
        alike = [setting for setting in meant if setting.name == name]
        try:
            return [(setting, setting.read(text)) for setting in alike]
        except InvalidValue as unfit:
            refusals.append(BadValue(alike[0], unfit))
    raise refusals[0]


def _up_to_next_change(text: str) -> tuple[str, str]:
    for separator in _SEPARATOR.finditer(text):
        if _starts_a_change(rest := text[separator.end() :].strip()):
            return text[: separator.start()], rest
    return text, ""


def _starts_a_change(text: str) -> bool:
    named, value = _leading(_leading(text, mode_names())[1], _settings())
    return bool(named and value)


def _page_asked_for(text: str, page: Page) -> Page | None:
    """A name without a value asks for its page, and a number for the line-up of so many."""
    named_mode, rest = _leading(text, mode_names())
    mode = named_mode or page.mode
    named, value = _leading(rest, _settings())
    if not value and (meant := _in_mode(named or (), mode)):
        return Page.of(meant[0])
    pages, rest = _leading(rest, _pages())
    if not pages and (named_mode or page.name in (ROLES, HOME.name)):
        pages = _pages()[ROLES]
    asked = next((each for each in pages or () if not mode or each.mode in (None, mode)), None)
    if not (asked and rest):
        return asked
    if not (asked.name == ROLES and asked.mode and regex.fullmatch(r"\d{1,9}", rest)):
        return None
    if int(rest) not in table_sizes(asked.mode):
        raise NoSuchTable(asked.mode)
    return replace(asked, players=int(rest))


def _in_mode(settings: Iterable[Setting], mode: str | None) -> list[Setting]:
    return [setting for setting in settings if not mode or setting.mode in (None, mode)]


def _leading(text: str, names: Mapping[str, T]) -> tuple[T | None, str]:
    """What the longest name at the start of the text stands for, and the rest of the text."""
    ends = [word.end() for word in _WORD.finditer(text, endpos=100)][:_MOST_WORDS_IN_A_NAME]
    for end in reversed(ends):
        if (name := letters(text[:end])) in names:
            return names[name], _BETWEEN.sub("", text[end:]).strip()
    return None, text


def mode_names() -> dict[str, str]:
    return {letters(n): m for m in MODES for n in (m, *spellings(f"mode.{m}.name", f"typed.{m}"))}


@cache
def _settings() -> dict[str, list[Setting]]:
    found: dict[str, list[Setting]] = {}
    own = [(s, (s.name, *spellings(*_label_keys(s)))) for s in SETTINGS.values()]
    other = [(s, tuple(spellings(f"typed.name.{s.name}"))) for s in SETTINGS.values()]
    for setting, names in own + other:
        for name in set(map(letters, names)):
            if setting not in found.setdefault(name, []):
                found[name].append(setting)
    return found


def _label_keys(setting: Setting) -> tuple[str, ...]:
    if setting.is_role:
        return tuple(f"{owner}.role.{setting.name}.name" for owner in (setting.mode, "rules"))
    return (f"settings.{setting.name}",)


@cache
def _pages() -> dict[str, list[Page]]:
    found: dict[str, list[Page]] = {}
    for page in (RESET, *SECTION_PAGES):
        names = (page.name, *spellings(f"settings.page.{page.name}", f"typed.page.{page.name}"))
        for name in set(map(letters, names)):
            found.setdefault(name, []).append(page)
    return found
