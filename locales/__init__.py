"""Every sentence that a player reads.

A language is a folder of gettext catalogues whose message ids are keys such as `lobby.title`.
Texts are Telegram HTML with `{placeholders}`; values are escaped unless they are `Markup`.
"""

import hashlib
import html
import re
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from datetime import UTC, datetime, tzinfo
from functools import cache
from gettext import c2py
from importlib.resources import files
from io import BytesIO
from typing import Any
from zoneinfo import ZoneInfo

from babel import Locale, dates, lists
from babel.messages import Catalog
from babel.messages.pofile import read_po
from markupsafe import Markup, escape

LANGUAGES = ("en", "ru", "az", "tr", "uk", "uz")
DEFAULT_LANGUAGE = "en"

_LONGEST_TYPED_NAME = 40
_TAG = re.compile(r"<[^>]*>")


def catalogues(code: str) -> Iterator[Catalog]:
    return (_read(code, file) for file in _files(code))


def in_every_language(key: str) -> list[str]:
    """A name or a list of typed words in each language that has it. No language is loaded."""
    file = language(DEFAULT_LANGUAGE).file_of.get(key, "")
    found = (_words_in(code, file).get(key) for code in LANGUAGES if file in _files(code))
    return [plain(text) for text in found if text]


def words_of(code: str, key: str) -> str:
    """A list of typed words in one language, which is not loaded for it."""
    file = language(DEFAULT_LANGUAGE).file_of[key]
    return plain(_words_in(code, file).get(key, "")) if file in _files(code) else ""


@cache
def digest(code: str) -> str:
    """Changes with any of the language's texts. None of them is parsed for it."""
    contents = (files(__name__).joinpath(code, file).read_bytes() for file in _files(code))
    return hashlib.sha256(b"".join(contents)).hexdigest()


@cache
def _files(code: str) -> list[str]:
    names = (path.name for path in files(__name__).joinpath(code).iterdir())
    return sorted(name for name in names if name.endswith(".po"))


def _read(code: str, file: str) -> Catalog:
    content = files(__name__).joinpath(code, file).read_bytes()
    return read_po(BytesIO(content), locale=code, abort_invalid=True)


@cache
def _words_in(code: str, file: str) -> dict[str, str]:
    """The texts of one catalogue that people may type. Its sentences are not kept."""
    texts = {str(message.id): str(message.string) for message in _read(code, file)}
    return {
        key: text
        for key, text in texts.items()
        if key.startswith("typed.") or len(text) <= _LONGEST_TYPED_NAME
    }


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        # A translation that lags behind must not stop a game.
        self._falls_back = code != DEFAULT_LANGUAGE
        self._locale = Locale.parse(code)
        self._plural_form: Callable[[Any], int] = c2py(Catalog(locale=code).plural_expr)
        self._forms: dict[str, tuple[str, ...]] = {}
        self._reword: Callable[[str, str], str] | None = None
        self.file_of: dict[str, str] = {}
        for file in _files(code):
            for message in _read(code, file):
                if message.id and message.string:
                    key = message.id if isinstance(message.id, str) else message.id[0]
                    text = message.string
                    self._forms[key] = (text,) if isinstance(text, str) else tuple(text)
                    self.file_of[key] = file

    @property
    def name(self) -> str:
        """The language's name for itself."""
        return own_name(self.code)

    def reworded(self, reword: Callable[[str, str], str]) -> "Language":
        """A copy whose texts pass through `reword`, with their keys, before they are filled in."""
        other = copy(self)
        other._reword = reword  # noqa: SLF001 - a copy of this very object
        return other

    def has(self, key: str) -> bool:
        return key in self._forms or (self._falls_back and language(DEFAULT_LANGUAGE).has(key))

    def text(self, key: str, /, **values: object) -> Markup:
        """The text as HTML. The value named `count` picks the plural form."""
        if key not in self._forms and self._falls_back:
            return language(DEFAULT_LANGUAGE).text(key, **values)
        forms = self._forms[key]
        form = forms[self._plural_form(values["count"])] if len(forms) > 1 else forms[0]
        form = self._reword(key, form) if self._reword else form
        return Markup(form.format_map({name: escape(value) for name, value in values.items()}))

    def plain(self, key: str, /, **values: object) -> str:
        """The text without markup, for buttons, tap answers and the terminal."""
        return plain(self.text(key, **values))

    def join(self, items: Iterable[str]) -> Markup:
        """Ann, Bob and Cy."""
        return Markup(lists.format_list([escape(item) for item in items], locale=self._locale))

    def duration(self, seconds: float) -> str:
        """An exact length in its two largest units: 3 min 45 sec."""
        parts = []
        rest = max(round(seconds), 1)
        for unit, size in (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1)):
            amount, rest = divmod(rest, size)
            if amount:
                parts.append(self.plain(f"duration.{unit}", count=amount))
        return " ".join(parts[:2])

    def moment(self, when: datetime) -> str:
        """A weekday and an hour, in the time zone of `when`."""
        return dates.format_datetime(when, "EEEE HH:mm", tzinfo=when.tzinfo, locale=self._locale)

    def day(self, when: datetime) -> str:
        """A weekday and a date without its year."""
        weekday = dates.format_date(when, "cccc", locale=self._locale)
        return f"{weekday}, {dates.format_skeleton('MMMMd', when, locale=self._locale)}"

    def zone(self, name: str) -> str:
        """A time zone by its city, or by its offset if it has none."""
        if "/" in name and not name.startswith("Etc/"):
            return dates.get_timezone_location(name, locale=self._locale, return_city=True)
        if name.startswith("UTC"):
            return name
        return dates.get_timezone_gmt(datetime.now(ZoneInfo(name)), locale=self._locale)


@cache
def language(code: str) -> Language:
    return Language(code)


def own_name(code: str) -> str:
    """A language's name for itself."""
    return (Locale.parse(code).get_display_name() or code).capitalize()


def time_zone(name: str) -> tzinfo:
    """From an IANA name, or from a fixed offset in the form `UTC+05:30`."""
    if name.startswith(("UTC+", "UTC-")):
        return datetime.strptime(name, "UTC%z").tzinfo or UTC
    return ZoneInfo(name)


def closest_language(tag: str | None) -> str:
    """The language to use for a client's IETF tag, such as `ru-RU`."""
    code = (tag or "").lower().partition("-")[0]
    return code if code in LANGUAGES else DEFAULT_LANGUAGE


def plain(markup: str) -> str:
    return html.unescape(_TAG.sub("", str(markup)))
