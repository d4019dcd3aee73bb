"""The catalogues as they are written, without the fallback to English."""

from functools import cache
from string import Formatter

from bot.views.narrator import ONLY_WITH_ROLES
from locales import DEFAULT_LANGUAGE, LANGUAGES, catalogues

TRANSLATIONS = [code for code in LANGUAGES if code != DEFAULT_LANGUAGE]


def entries(code):
    """Each key with its forms: one, or a plural's several."""
    for catalogue in catalogues(code):
        for message in catalogue:
            if message.pluralizable:
                yield message.id[0], tuple(message.string)
            elif message.id:
                yield message.id, (message.string,)


@cache
def texts(code):
    return dict(entries(code))


def forms(code):
    return [(key, form) for key, written in texts(code).items() for form in written]


def placeholders(form):
    return {name for _, name, _, _ in Formatter().parse(form) if name is not None}


def without_conditions(form):
    """A card's text as it reads when every role is dealt."""
    while ONLY_WITH_ROLES.search(form):
        form = ONLY_WITH_ROLES.sub(r"\2", form)
    return form
