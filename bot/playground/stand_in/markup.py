"""Telegram's HTML, parsed into plain text and entities as strictly as its server does."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate

from bot.playground.stand_in.links import find_links
from bot.playground.stand_in.wire import ApiError, Json, bad_request

MAX_RAW_BYTES = 32768
MAX_ENTITIES = 100
MAX_ENTITY_BYTES = 9500

_STYLES = {
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "ins": "underline",
    "s": "strikethrough",
    "strike": "strikethrough",
    "del": "strikethrough",
    "tg-spoiler": "spoiler",
    "span": "spoiler",
    "code": "code",
    "pre": "pre",
}
_TAGS = {*_STYLES, "a", "blockquote", "tg-time", "tg-emoji"}
# Nothing is detected inside these.
_OPAQUE = {"code", "pre", "text_link", "text_mention", "date_time", "custom_emoji"}
_GIVEN = {*_STYLES.values(), *_OPAQUE, "blockquote", "expandable_blockquote"}
_MONOSPACE = {"code", "pre"}
_NAMED_CHARACTERS = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}

_TAG_NAME = re.compile(r"[^\s>]*")
_ATTRIBUTE = re.compile(r"""\s*([^\s=>]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w.-]+)))?""")
_TAG_END = re.compile(r"\s*>")
_CHARACTER = re.compile(r"&(?:(lt|gt|amp|quot)(?![a-zA-Z])|#(\d{1,7})|#x([0-9a-fA-F]{1,6}));?")
_TIME_FORMAT = re.compile(r"r|w?[dD]?[tT]?")
_USER_LINK = re.compile(r"tg://user\?id=(\d+)")
_URL = re.compile(r"(?:https?|tg)://[^\s/]\S*", re.IGNORECASE)

FindUser = Callable[[int], Json | None]


@dataclass(frozen=True, slots=True)
class Text:
    """A message's text without markup, and its entities."""

    plain: str = ""
    entities: list[Json] = field(default_factory=list)
    # The types of the entities that were asked for where Telegram does not keep them.
    dropped: tuple[str, ...] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class _Span:
    """An entity whose bounds still count code points."""

    start: int
    end: int
    fields: Json


def is_url(url: str) -> bool:
    return _URL.fullmatch(url) is not None


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def covered_text(text: str, entity: Json) -> str:
    """The piece of the text that an entity covers."""
    start, end = entity["offset"] * 2, (entity["offset"] + entity["length"]) * 2
    return text.encode("utf-16-le")[start:end].decode("utf-16-le")


def parse_plain(text: str) -> Text:
    """A text without formatting, with the links that Telegram finds in it."""
    return _finish(text, [])


def parse_entities(text: str, entities: list[Json]) -> Text:
    """A text formatted by entities. Those of the kinds that Telegram finds itself are ignored."""
    if not entities:
        return parse_plain(text)
    places = {units: at for at, units in enumerate(accumulate(map(utf16_length, text), initial=0))}
    spans = []
    for entity in reversed(entities):
        try:
            start, end = places[entity["offset"]], places[entity["offset"] + entity["length"]]
            if entity["type"] in _GIVEN:
                spans.append(_Span(start, end, entity))
        except (KeyError, TypeError):
            raise _broken("an entity lacks a field or does not fit the text") from None
    return _finish(text, spans)


def parse_html(source: str, find_user: FindUser = lambda _: None) -> Text:
    """A text in Telegram's HTML. Raises Telegram's error if that is broken."""
    if len(source.encode()) > MAX_RAW_BYTES:
        raise bad_request("text is too long")
    parser = _Parser(source, find_user)
    return _finish(parser.run(), parser.spans)


class _Parser:
    def __init__(self, source: str, find_user: FindUser) -> None:
        self._source = source
        self._find_user = find_user
        self._text = ""
        self._open: list[tuple[str, int, Json | None]] = []
        self.spans: list[_Span] = []

    def run(self) -> str:
        position = 0
        while (tag := self._source.find("<", position)) >= 0:
            self._text += _unescape(self._source[position:tag])
            closing = self._source.startswith("</", tag)
            position = self._end_tag(tag) if closing else self._start_tag(tag)
        if self._open:
            raise _broken(f'Can\'t find end tag corresponding to start tag "{self._open[-1][0]}"')
        return self._text + _unescape(self._source[position:])

    def _start_tag(self, at: int) -> int:
        name, position = self._name(at + 1)
        if position == len(self._source):
            raise _broken(f"Unclosed start tag {self._where(at)}")
        if name not in _TAGS:
            raise _broken(f'Unsupported start tag "{name}" {self._where(at)}')
        attributes = {}
        while not (end := _TAG_END.match(self._source, position)):
            attribute = _ATTRIBUTE.match(self._source, position)
            if not attribute:
                raise _broken(f"Unclosed start tag {self._where(at)}")
            value = attribute[2] or attribute[3] or attribute[4] or ""
            attributes[attribute[1].lower()] = _unescape(value)
            position = attribute.end()
        if name == "span" and attributes.get("class") != "tg-spoiler":
            raise _broken(f'Tag "span" must have class "tg-spoiler" {self._where(at)}')
        self._open.append((name, len(self._text), self._entity(name, attributes)))
        return end.end()

    def _end_tag(self, at: int) -> int:
        if not self._open:
            raise _broken(f"Unexpected end tag {self._where(at)}")
        name, position = self._name(at + 2)
        end = _TAG_END.match(self._source, position)
        if not end:
            raise _broken(f"Unclosed end tag {self._where(at)}")
        expected, start, entity = self._open.pop()
        if name and name != expected:
            raise _broken(
                f'Unmatched end tag {self._where(at)}, expected "</{expected}>", found "</{name}>"'
            )
        if entity:
            self.spans.append(_Span(start, len(self._text), entity))
        return end.end()

    def _entity(self, tag: str, attributes: dict[str, str]) -> Json | None:
        if tag == "a":
            return self._link(attributes.get("href", ""))
        if tag == "blockquote":
            return {"type": "expandable_blockquote" if "expandable" in attributes else "blockquote"}
        if tag == "tg-time":
            return _date_time(attributes)
        if tag == "tg-emoji":
            return {"type": "custom_emoji", "custom_emoji_id": attributes.get("emoji-id", "")}
        return {"type": _STYLES[tag]}

    def _link(self, url: str) -> Json | None:
        """A link that leads nowhere is not an error: it stays plain text."""
        if mention := _USER_LINK.fullmatch(url):
            user = self._find_user(int(mention[1]))
            return {"type": "text_mention", "user": user} if user else None
        return {"type": "text_link", "url": url} if is_url(url) else None

    def _name(self, position: int) -> tuple[str, int]:
        name = _TAG_NAME.match(self._source, position)
        assert name
        return name[0].lower(), name.end()

    def _where(self, position: int) -> str:
        return f"at byte offset {len(self._source[:position].encode())}"


def _date_time(attributes: dict[str, str]) -> Json | None:
    unix, pattern = attributes.get("unix", ""), attributes.get("format", "")
    if not _TIME_FORMAT.fullmatch(pattern):
        raise _broken("Invalid date format used")
    if not unix.isdecimal():
        return None
    return {"type": "date_time", "unix_time": int(unix), "date_time_format": pattern}


def _broken(detail: str) -> ApiError:
    return bad_request(f"can't parse entities: {detail}")


def _unescape(text: str) -> str:
    def character(match: re.Match[str]) -> str:
        if match[1]:
            return _NAMED_CHARACTERS[match[1]]
        code = int(match[2]) if match[2] else int(match[3], 16)
        return chr(code) if 0 < code < 0x10FFFF and not 0xD800 <= code <= 0xDFFF else match[0]

    return _CHARACTER.sub(character, text)


def _finish(raw: str, spans: list[_Span]) -> Text:
    """Trims the text, drops empty and surplus entities, and finds commands, mentions and links."""
    cut = len(raw) - len(raw.lstrip(" \n"))
    text = raw.strip(" \n")
    trimmed = (
        _Span(max(span.start - cut, 0), min(span.end - cut, len(text)), span.fields)
        for span in reversed(spans)
    )
    asked = _outer_first([span for span in trimmed if span.start < span.end])
    kept, dropped = _without_nested(asked)
    del kept[MAX_ENTITIES:]
    if sum(16 + len(span.fields.get("url", "")) for span in kept) > MAX_ENTITY_BYTES:
        raise bad_request("ENTITIES_TOO_LONG")
    opaque = [span for span in kept if span.fields["type"] in _OPAQUE]
    for start, end, kind in find_links(text):
        if not any(span.start < end and start < span.end for span in opaque):
            kept.append(_Span(start, end, {"type": kind}))
    return Text(text, [_in_utf16(text, span) for span in _outer_first(kept)], tuple(dropped))


def _without_nested(spans: list[_Span]) -> tuple[list[_Span], list[str]]:
    """Drops whatever stands in code, and code or a link that stands in a link."""
    kept, dropped = [], []
    outer = _Span(0, 0, {})
    for span in spans:
        kind = span.fields["type"]
        if span.end <= outer.end and (outer.fields["type"] in _MONOSPACE or kind in _OPAQUE):
            # `<pre><code>` is the usual way to write one block.
            if (outer.fields["type"], kind) != ("pre", "code"):
                dropped.append(kind)
            continue
        kept.append(span)
        if kind in _OPAQUE:
            outer = span
    return kept, dropped


def _outer_first(spans: list[_Span]) -> list[_Span]:
    return sorted(spans, key=lambda span: (span.start, -span.end))


def _in_utf16(text: str, span: _Span) -> Json:
    offset, length = utf16_length(text[: span.start]), utf16_length(text[span.start : span.end])
    return span.fields | {"offset": offset, "length": length}
