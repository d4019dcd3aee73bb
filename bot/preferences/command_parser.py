"""What an admin's typed line asks for: `[mode] name value`, several of them, or a page."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import regex

from bot.preferences import catalogue
from bot.preferences.catalogue import HOME, RESET, ROLES, Page, Setting
from bot.preferences.changes import BadChange, Change
from bot.preferences.kinds import Masks
from bot.preferences.modes import mode_named
from bot.preferences.words import InvalidValue, names
from bot.table.phrases import Phrase, mode_name
from locales.folding import letters

T = TypeVar("T")

_WORD = regex.compile(r"[\p{L}\p{M}]+")
# Between a name and its value. A dash before a bare number is its sign.
_BETWEEN = regex.compile(r"^[\s=:,]*(?:[-–—]\s+(?!\d\d?(?::\d\d)?$))?")
_SEPARATOR = regex.compile(r"[\n,;]")
_MOST_WORDS_IN_A_NAME = 5


def read_line(text: str, page: Page = HOME) -> Page | list[Change]:
    """`page` is the one replied to: it supplies the mode, and the name if it has only one."""
    if not text:
        return page
    if own := page.setting:
        first, rest = _split_value(own, text)
        try:
            value = _values([own], first)
        except BadChange:
            is_another = _starts_a_change(first) or _leading(first, mode_named)[0]
            if isinstance(own.kind, Masks) or not is_another:
                raise
        else:
            return value + _changes(rest, page.mode)
    return _page_asked_for(text, page) or _changes(text, page.mode)


def _changes(text: str, mode: str | None) -> list[Change]:
    """A mode that is named holds for what follows. Without one, a change is for every mode."""
    changes: list[Change] = []
    while text:
        mode, meant, text = _leading_names(text, mode)
        if not meant:
            raise BadChange(Phrase("settings.no_such_setting"))
        value, text = _split_value(meant[0], text)
        changes += _values(meant, value)
    return changes


def _values(meant: list[Setting], text: str) -> list[Change]:
    """Where a name belongs to two settings, the value tells which; its own name comes first."""
    refusals = []
    for first in meant:
        # Modes may give one role different ids.
        alike = [
            s
            for s in meant
            if s.name == first.name or (s.is_role and first.is_role and s.mode != first.mode)
        ]
        try:
            return [(setting, setting.read(text)) for setting in alike]
        except InvalidValue as unfit:
            refusals.append(BadChange(unfit.cause, alike[0], unfit.perhaps))
    raise refusals[0]


def _split_value(setting: Setting, text: str) -> tuple[str, str]:
    """The value, and the changes after it. A list of masks takes all that is left."""
    for separator in () if isinstance(setting.kind, Masks) else _SEPARATOR.finditer(text):
        if _starts_a_change(rest := text[separator.end() :].strip()):
            return text[: separator.start()], rest
    return text, ""


def _starts_a_change(text: str) -> bool:
    return all(_leading(_leading(text, mode_named)[1], _settings_named))


def _page_asked_for(text: str, page: Page) -> Page | None:
    """A name without a value asks for its page, and a number for the line-up of so many."""
    mode, meant, value = _leading_names(text, page.mode)
    if meant and not value:
        return meant[0].page
    named_mode, rest = _leading(text, mode_named)
    pages, rest = _leading(rest, _pages_named)
    if not pages and (named_mode or page.name in (ROLES, HOME.name)):
        pages = _pages_named(ROLES)
    asked = next((each for each in pages or () if not mode or each.mode in (None, mode)), None)
    if not (asked and rest):
        return asked
    if not (asked.name == ROLES and asked.mode and regex.fullmatch(r"\d{1,9}", rest)):
        return None
    if int(rest) not in (sizes := catalogue.table_sizes(asked.mode)):
        name = mode_name(asked.mode)
        raise BadChange(
            Phrase("settings.no_such_table", mode=name, fewest=sizes[0], most=sizes[-1])
        )
    return replace(asked, players=int(rest))


def _leading_names(text: str, mode: str | None) -> tuple[str | None, list[Setting], str]:
    """The mode and its settings that the text begins with, and the rest of it."""
    named_mode, text = _leading(text, mode_named)
    mode = named_mode or mode
    named, text = _leading(text, _settings_named)
    return mode, [s for s in named or () if not mode or s.mode in (None, mode)], text


def _leading(text: str, look_up: Callable[[str], T]) -> tuple[T | None, str]:
    """What the longest name at the start of the text stands for, and the rest of the text."""
    ends = [word.end() for word in _WORD.finditer(text, endpos=100)][:_MOST_WORDS_IN_A_NAME]
    for end in reversed(ends):
        if found := look_up(letters(text[:end])):
            return found, _BETWEEN.sub("", text[end:]).strip()
    return None, text


def _settings_named(name: str) -> list[Setting]:
    settings = catalogue.settings().values()
    ids = (name, f"{name}rule")
    own = [s for s in settings if s.name.replace("_", "") in ids or name in names(*s.text_keys)]
    return own + [s for s in settings if name in names(f"typed.name.{s.name}") and s not in own]


def _pages_named(name: str) -> list[Page]:
    return [
        page
        for page in (RESET, *catalogue.sections())
        if name in (page.name, *names(f"settings.page.{page.name}", f"typed.page.{page.name}"))
    ]
