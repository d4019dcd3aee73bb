"""A typed name, shown as it was typed and as nothing more."""

from collections.abc import Sequence
from functools import lru_cache

import regex
from markupsafe import Markup, escape

from bot.table.names import NAMELESS, distinct, shorten

LONGEST_ON_BUTTON = 16

_COMMAND = regex.compile(r"(?<![\w/<])/[A-Za-z0-9_@]+")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Bidi_Class=AN}]")
# Outside `code`, Telegram may make a link of these. A name that only comes near one loses nothing.
_TAPPABLE = regex.compile(
    r"""
      [/@$]\w                   # a command, a mention, a cashtag
    | \#\S*\p{L}                # a hashtag
    | \.[^\s.]{2} | \d\.\d      # a domain, an IP address
    | ://
    | \d(?:[ ()-]*\d){6}        # a card or a phone number
    """,
    regex.VERBOSE,
)


def _isolated(name: str) -> str:
    """Keeps "X voted for Y" in order when a name runs from right to left."""
    return f"\u200e\u2068{name}\u2069\u200e" if _RIGHT_TO_LEFT.search(name) else name


@lru_cache(maxsize=4096)
def shown(name: str) -> Markup:
    if _TAPPABLE.search(name):
        return Markup("<code>{}</code>").format(_isolated(name))
    return escape(_isolated(name))


def linked(name: str, url: str) -> Markup:
    return Markup('<a href="{}">{}</a>').format(url, _isolated(name))


def with_inert_commands(text: str) -> Markup:
    """Outside `code`, one tap on somebody's "/leave" would send it."""
    return Markup(_COMMAND.sub(r"<code>\g<0></code>", str(escape(text))))


def mention(name: str, person: int) -> Markup:
    return Markup('<a href="tg://user?id={}">{}</a>').format(person, _isolated(name))


def of_people(people: Sequence[tuple[int, str]]) -> list[Markup]:
    """By id and name. Namesakes are numbered; they and the nameless link to their accounts."""
    labels = distinct([name for _, name in people])
    return [
        mention(label, person) if person and (label != name or name == NAMELESS) else shown(label)
        for (person, name), label in zip(people, labels, strict=True)
    ]


@lru_cache(maxsize=4096)
def on_button(name: str, seat: int) -> str:
    return f"{seat + 1}. {_isolated(shorten(name, LONGEST_ON_BUTTON))}"
