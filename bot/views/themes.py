"""A game's own title, prologue and role names.

The names are put into the catalogue's texts before those are filled in, so that what a player has
typed is never touched. A language says in `theme.inflections` how its role names are inflected,
and what stands for each form, since a host's name cannot be.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

import regex
from markupsafe import Markup, escape

import locales
from bot.table.own_setup import OwnSetup
from bot.views import names
from engine import MODES
from locales import Language

REAL_NAME_LINK = "real"

_NAME = "{name}"
_NAME_KEY = regex.compile(r"(\w+)\.role\.(\w+)\.name")
_UNTHEMED = ("names.", "typed.", "theme.")


class _Mention(NamedTuple):
    """A role's name in a sentence, and what to write there, with `{name}` for the host's."""

    role: str
    written: str
    template: str


def title(own: OwnSetup) -> Markup:
    return Markup("<b>{}</b>").format(names.shown(own.title))


def prologue(own: OwnSetup) -> Markup:
    return names.with_inert_commands(own.prologue)


def themed(
    language: Language, mode: str, role_names: Mapping[str, str], link: Callable[[str], str]
) -> Language:
    """The language with those names for the mode's roles. `link` leads to a role's real name."""
    unthemed = (*_UNTHEMED, *(f"{p}{m}." for m in MODES if m != mode for p in ("", "mode.")))

    def reword(key: str, form: str) -> str:
        if key.startswith(unthemed):
            return form
        if found := _NAME_KEY.fullmatch(key):
            name = role_names.get(found[2])
            return _literal(names.linked(name, link(found[2]))) if name else form
        text = ""
        for part in _parts(language.code, mode, form):
            if isinstance(part, str):
                text += part
            elif name := role_names.get(part.role):
                # "the" and "The Butler" have one article between them.
                text = regex.sub(rf"(?i)\b{regex.escape(name.split()[0])} $", "", text)
                text += part.template.replace(_NAME, _literal(names.shown(name)))
            else:
                text += part.written
        return text

    return language.reworded(reword)


def _literal(html: Markup) -> str:
    return str(escape(html)).replace("{", "{{").replace("}", "}}")


@lru_cache(maxsize=4096)
def _parts(code: str, mode: str, form: str) -> tuple[str | _Mention, ...]:
    pattern, meanings = _spellings(code, mode)
    parts: list[str | _Mention] = []
    start = 0
    for found in pattern.finditer(form):
        role, template = meanings[(found.lastindex or 0) - 1]
        parts += form[start : found.start()], _Mention(role, found[0], template)
        start = found.end()
    return (*parts, form[start:])


@cache
def _spellings(code: str, mode: str) -> tuple[regex.Pattern[str], list[tuple[str, str]]]:
    """A pattern with a group for each form of each role's name, and their roles and templates."""
    language = locales.language(code)
    inflections = list(_inflections(language))
    forms = [
        (pattern, role, template)
        for role, name in sorted(_role_names(language, mode), key=lambda pair: -len(pair[1]))
        for pattern, template in _forms(name, inflections)
    ]
    groups = "|".join(f"({pattern})" for pattern, _, _ in forms)
    # Not within a tag, such as `<if chemist>`.
    whole_words = rf"(?<![\p{{L}}{{/])(?:{groups})(?!['’]?\p{{L}})(?![^<>]*>)"
    return regex.compile(whole_words), [(role, template) for _, role, template in forms]


def _role_names(language: Language, mode: str) -> Iterator[tuple[str, str]]:
    """The full names and the short ones, less a name that is also the mafia's as a whole."""
    short = [name.strip() for name in language.plain("theme.short_names").split(",")]
    side = language.plain("theme.side")
    for role in MODES[mode].roles:
        keys = (f"{owner}.role.{role}.name" for owner in (mode, "rules"))
        name = language.plain(next(filter(language.has, keys)))
        words = regex.split(r"[ -]", name.lower())
        yield from ((role, each) for each in short if words[1:] and each.lower() in words)
        if name != side:
            yield role, name


def _inflections(language: Language) -> Iterator[tuple[str, str, str]]:
    """What a name loses at its end, what it gains, and the template for that form."""
    for line in language.plain("theme.inflections", name=_NAME).splitlines():
        endings, _, template = line.partition(" = ")
        for ending in endings.split():
            lost, _, gained = ending.rpartition("→")
            yield lost, gained, template


def _forms(name: str, inflections: list[tuple[str, str, str]]) -> Iterator[tuple[str, str]]:
    """One word of a name is inflected. Those before it may agree with it in any way."""
    words = regex.split(r"[ -]", name)
    # A name of several words is known by them, whatever its case.
    whole = "(?i:{})" if words[1:] else "{}"
    for head, word in reversed(list(enumerate(words))):
        before = [regex.escape(each[:-2]) + r"\p{L}{2,4}" for each in words[:head]]
        after = map(regex.escape, words[head + 1 :])
        tail = "".join(f"[ -]{each}" for each in after)
        for lost, gained, template in inflections:
            if word.endswith(lost):
                inflected = regex.escape(word.removesuffix(lost) + gained)
                yield whole.format("[ -]".join([*before, inflected]) + tail), template
    yield whole.format(regex.escape(name)), _NAME
