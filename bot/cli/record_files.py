"""Reading a game record from a file, as editors and people really save it."""

import json
import tomllib
from pathlib import Path
from typing import Any

from bot import text_files
from bot.text_files import MAX_NESTING
from engine.records import NotARecord, Record, parse

MAX_BYTES = 1_000_000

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
    if (text := text_files.decode(raw)) is None:
        raise NotARecord("", "the text is not UTF-8; save the file as UTF-8")
    if not text.strip():
        raise NotARecord("", "the file is empty")
    start = text.lstrip()[0]
    is_json = start == "{" or (start in '["/' and path.suffix.lower() == ".json")
    return parse(text_files.load_leniently(text, lambda each: _load(each, is_json), NotARecord))


def _load(text: str, is_json: bool) -> object:
    if text_files.has_deep_key(text):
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
