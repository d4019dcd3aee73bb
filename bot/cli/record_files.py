"""Reading a game record from a file, as editors and people really save it."""

import json
import math
import re
import tomllib
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from engine.records import NotARecord, Record, parse
from engine.records.notation import PLAIN_PUNCTUATION

MAX_BYTES = 1_000_000
MAX_NESTING = 8

# Latin-1 stands for every old code page. A few names are too little to tell which one it is.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "latin_1"]
_CODE_FENCE = re.compile(r"\A(\s*)```\w*(\n.*\n)```\s*\Z", re.DOTALL)
_STRING_OR_COMMENT = re.compile(
    r'''""".*?(?:"""|\Z)|\'\'\'.*?(?:\'\'\'|\Z)|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#[^\n]*+''',
    re.DOTALL,
)
_DEEP_DOTTED_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{MAX_NESTING}}}")
_TOO_DEEP = f"nested more than {MAX_NESTING} levels deep"


def read_record(path: Path) -> Record:
    """The record in that file; NotARecord names the place and the cause otherwise."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise NotARecord("", f"cannot be read: {error.strerror or error}") from None
    if len(raw) > MAX_BYTES:
        raise NotARecord("", f"too large: a record has at most {MAX_BYTES:,} bytes")
    decoded = from_bytes(
        raw, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    ).best()
    if decoded is None or decoded.encoding == "latin_1":
        raise NotARecord("", "the text is not UTF-8; save the file as UTF-8")
    # DOS editors end a file with Ctrl-Z.
    text = re.sub(r"\r\n?", "\n", str(decoded)).lstrip("\ufeff").rstrip("\x1a\0")
    if not (text := _CODE_FENCE.sub(r"\1\2", text)).strip():
        raise NotARecord("", "the file is empty")
    start = text.lstrip()[0]
    is_json = start == "{" or (start in '["/' and path.suffix.lower() == ".json")
    try:
        data = _load(text, is_json)
    except NotARecord as as_written:
        try:
            data = _load(text.translate(PLAIN_PUNCTUATION), is_json)
        except NotARecord:
            raise as_written from None
    return parse(data)


def _load(text: str, is_json: bool) -> object:
    # tomllib takes time and memory by the square of a dotted key's depth.
    if _DEEP_DOTTED_KEY.search(_STRING_OR_COMMENT.sub("", text)):
        raise NotARecord("", _TOO_DEEP)
    try:
        return json.loads(text, object_pairs_hook=_no_repeats) if is_json else tomllib.loads(text)
    except json.JSONDecodeError as error:
        cause = f"not valid JSON: {error.msg}"
        if text.startswith(("/", "#", "]", "}", ","), error.pos):
            cause += "; JSON allows no comma after the last item, and has no comments"
        raise NotARecord(f"line {error.lineno}, column {error.colno}", cause) from None
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).removesuffix(")").rpartition(" (at ")
        if cause.startswith(("Invalid statement", "Expected '='", "Invalid initial character")):
            cause += "; a name with spaces or other than English letters goes in quotes"
        raise NotARecord(place, f"not valid TOML: {cause}") from None
    except RecursionError:
        raise NotARecord("", _TOO_DEEP) from None
    except ValueError:
        raise NotARecord("", "a number has too many digits") from None


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise NotARecord("", f"the key {key[:60]!r} is given twice")
        table[key] = value
    return table
