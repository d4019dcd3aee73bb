"""A TOML or JSON file's text, as editors and people really save it."""

import math
import re
from collections.abc import Callable
from typing import TypeVar

from charset_normalizer import from_bytes

from engine.records.notation import PLAIN_PUNCTUATION

T = TypeVar("T")

MAX_NESTING = 8

# Latin-1 stands for every old code page. A few names are too little to tell which one it is.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "latin_1"]
_CODE_FENCE = re.compile(r"\A(\s*)```\w*(\n.*\n)```\s*\Z", re.DOTALL)
_STRING_OR_COMMENT = re.compile(
    r'''""".*?(?:"""|\Z)|\'\'\'.*?(?:\'\'\'|\Z)|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#[^\n]*+''',
    re.DOTALL,
)
_DEEP_DOTTED_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{MAX_NESTING}}}")


def decode(raw: bytes) -> str | None:
    """The text with plain line ends and without a chat's code fence. None if it is no Unicode."""
    decoded = from_bytes(
        raw, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    ).best()
    if decoded is None or decoded.encoding == "latin_1":
        return None
    # DOS editors end a file with Ctrl-Z.
    text = re.sub(r"\r\n?", "\n", str(decoded)).lstrip("\ufeff").rstrip("\x1a\0")
    return _CODE_FENCE.sub(r"\1\2", text)


def has_deep_key(text: str) -> bool:
    """Whether to refuse it unread: tomllib takes time by the square of a dotted key's depth."""
    return bool(_DEEP_DOTTED_KEY.search(_STRING_OR_COMMENT.sub("", text)))


def load_leniently(text: str, load: Callable[[str], T], fault: type[Exception]) -> T:
    """Loads it as written, or else with a word processor's quotes and spaces made plain."""
    try:
        return load(text)
    except fault as as_written:
        try:
            return load(text.translate(PLAIN_PUNCTUATION))
        except fault:
            raise as_written from None
