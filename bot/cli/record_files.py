"""Reading a game record from a file, as editors and people really save it."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

from bot.text_files import encoding_of
from engine.records import NotARecord, Record, parse
from engine.records.notation import PLAIN_PUNCTUATION

MAX_BYTES = 1_000_000
MAX_NESTING = 8

_STRING_OR_COMMENT = re.compile(
    r'''""".*?(?:"""|\Z)|\'\'\'.*?(?:\'\'\'|\Z)|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#[^\n]*+''',
    re.DOTALL,
)
_DEEP_DOTTED_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{MAX_NESTING}}}")


def read_record(path: Path) -> Record:
    """The record in that file; NotARecord names the place and the cause otherwise."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise NotARecord("", f"cannot be read: {error.strerror or error}") from None
    if len(raw) > MAX_BYTES:
        raise NotARecord("", f"too large: a record has at most {MAX_BYTES:,} bytes")
    # DOS editors end a file with Ctrl-Z.
    text = re.sub(r"\r\n?", "\n", _decode(raw)).lstrip("\ufeff").rstrip("\x1a\0")
    # Pasted from a chat or a forum, it may still be in its code fence.
    text = re.sub(r"\A(\s*)```\w*(\n.*\n)```\s*\Z", r"\1\2", text, flags=re.DOTALL)
    if not text.strip():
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


def _decode(raw: bytes) -> str:
    encoding = encoding_of(raw)
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        cause = f"the text is not {encoding.upper()}; save the file as UTF-8"
        raise NotARecord(f"line {line}", cause) from None


def _load(text: str, is_json: bool) -> object:
    _check_nesting(text)
    try:
        return json.loads(text, object_pairs_hook=_no_repeats) if is_json else tomllib.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise NotARecord(place, f"not valid JSON: {error.msg}{_hint(error)}") from None
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).removesuffix(")").rpartition(" (at ")
        if cause.startswith(("Invalid statement", "Expected '='", "Invalid initial character")):
            cause += "; a name with spaces or other than English letters goes in quotes"
        raise NotARecord(place, f"not valid TOML: {cause}") from None
    except ValueError:
        raise NotARecord("", "a number has too many digits") from None


def _hint(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if after.startswith(("//", "/*", "#")):
        return "; JSON has no comments"
    if before.endswith(",") and after.startswith(("]", "}")):
        return "; JSON allows no comma after the last item"
    return ""


def _check_nesting(text: str) -> None:
    """Refuse deep nesting before a parser spends its time, or its stack, on it."""
    bare = _STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    too_deep = _DEEP_DOTTED_KEY.search(bare)
    depth = 0
    for bracket in re.finditer(r"[\[\]{}]", bare):
        depth = depth + 1 if bracket[0] in "[{" else max(depth - 1, 0)
        if depth > MAX_NESTING:
            too_deep = bracket
            break
    if too_deep:
        line = bare.count("\n", 0, too_deep.start()) + 1
        raise NotARecord(f"line {line}", f"nested more than {MAX_NESTING} levels deep")


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise NotARecord("", f"the key {key[:60]!r} is given twice")
        table[key] = value
    return table
