"""Cutting Telegram HTML into messages that Telegram takes whole."""

import html
import re
from dataclasses import dataclass

from locales import plain

MAX_TEXT = 4096
MAX_CAPTION = 1024
MAX_ENTITIES = 100
MAX_RAW_BYTES = 32_000
# Telegram refuses about 9.5 kB of entity data. An entity is counted as its tag and some overhead.
MAX_ENTITY_BYTES = 9_000
_ENTITY_OVERHEAD = 24

_TAG = re.compile(r"<(/?)([\w-]+)[^>]*>")
_TOKEN = re.compile(rf"{_TAG.pattern}|&#?\w+;|.", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Size:
    # UTF-16 units, which is never less than what Telegram counts.
    text: int = 0
    raw_bytes: int = 0
    entities: int = 0
    entity_bytes: int = 0

    def __add__(self, other: "Size") -> "Size":
        return Size(
            self.text + other.text,
            self.raw_bytes + other.raw_bytes,
            self.entities + other.entities,
            self.entity_bytes + other.entity_bytes,
        )

    def fits(self, max_text: int = MAX_TEXT) -> bool:
        return (
            self.text <= max_text
            and self.raw_bytes <= MAX_RAW_BYTES
            and self.entities <= MAX_ENTITIES
            and self.entity_bytes <= MAX_ENTITY_BYTES
        )


def size_of(markup: str) -> Size:
    opening = [tag[0] for tag in _TAG.finditer(markup) if not tag[1]]
    return Size(
        text=len(plain(markup).encode("utf-16-le")) // 2,
        raw_bytes=len(markup.encode()),
        entities=len(opening),
        entity_bytes=sum(len(tag.encode()) + _ENTITY_OVERHEAD for tag in opening),
    )


def without_markup(markup: str) -> str:
    return html.escape(plain(markup), quote=False)


def split(markup: str, max_text: int = MAX_TEXT) -> tuple[str, str]:
    """The first message and the rest, which is empty if all fits. Both are well-formed.

    The cut is at the last line end that fits, or else at a space, or else anywhere.
    """
    if size_of(markup).fits(max_text):
        return markup, ""
    size = Size()
    open_tags: tuple[re.Match[str], ...] = ()
    # For each kind of cut, the last place: where the head ends, where the rest starts, open tags.
    cuts: dict[str, tuple[int, int, tuple[re.Match[str], ...]]] = {}
    has_text = False
    for token in _TOKEN.finditer(markup):
        if has_text and token[0] in ("\n", " "):
            cuts[token[0]] = token.start(), token.end(), open_tags
        size += size_of(token[0])
        if not size.fits(max_text):
            break
        if token[2]:
            open_tags = open_tags[:-1] if token[1] else (*open_tags, token)
        else:
            has_text = has_text or not token[0].isspace()
            cuts[""] = token.end(), token.end(), open_tags
    if not cuts:
        return split(without_markup(markup), max_text)
    end, start, open_tags = cuts.get("\n") or cuts.get(" ") or cuts[""]
    head = markup[:end] + "".join(f"</{tag[2]}>" for tag in reversed(open_tags))
    rest = "".join(tag[0] for tag in open_tags) + markup[start:]
    if not has_text:
        return split(rest, max_text)
    return head, rest if plain(rest).strip() else ""


def shorten(markup: str, max_text: int = MAX_TEXT) -> str:
    """For what must stay one message."""
    return markup if size_of(markup).fits(max_text) else split(markup, max_text - 1)[0] + "…"
