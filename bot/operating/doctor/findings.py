"""What a check finds."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """`note` is worth knowing but may be intended. A `fault` always says how to mend it."""

    level: Literal["ok", "note", "fault"]
    subject: str
    text: str
    remedy: str = ""


def ok(subject: str, text: str) -> Finding:
    return Finding("ok", subject, text)


def note(subject: str, text: str, remedy: str = "") -> Finding:
    return Finding("note", subject, text, remedy)


def fault(subject: str, text: str, remedy: str) -> Finding:
    return Finding("fault", subject, text, remedy)
