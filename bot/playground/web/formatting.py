"""The marks with which people format what they type in Telegram's apps, turned into HTML."""

import re
from html import escape

_TAGS = {"**": "b", "__": "i", "~~": "s", "||": "tg-spoiler", "`": "code"}
_MARKED = re.compile(r"(\*\*|__|~~|\|\||`)(?=\S)(.+?)(?<=\S)\1")


def typed_to_html(text: str) -> str:
    """`**bold**`, `__italic__`, `~~struck~~`, `||hidden||` and code in backticks, within a line."""
    return _formatted(escape(text))


def _formatted(html: str) -> str:
    def tagged(found: re.Match[str]) -> str:
        tag = _TAGS[found[1]]
        return f"<{tag}>{found[2] if tag == 'code' else _formatted(found[2])}</{tag}>"

    return _MARKED.sub(tagged, html)
