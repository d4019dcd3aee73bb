"""What crosses the wire: a call's parameters, its record, and Telegram's refusals."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any

from PIL import Image

Json = dict[str, Any]


class ApiError(Exception):
    """A refusal, with Telegram's status and description."""

    def __init__(self, status: int, description: str, **parameters: int) -> None:
        super().__init__(description)
        self.status = status
        self.description = description
        self.parameters = parameters

    def body(self) -> Json:
        """The JSON body of the reply."""
        body = {"ok": False, "error_code": self.status, "description": self.description}
        return body | {"parameters": self.parameters} if self.parameters else body


def bad_request(reason: str, **parameters: int) -> ApiError:
    return ApiError(400, f"Bad Request: {reason}", **parameters)


def forbidden(reason: str) -> ApiError:
    return ApiError(403, f"Forbidden: {reason}")


def too_many_requests(seconds: int) -> ApiError:
    return ApiError(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


@dataclass(frozen=True, slots=True)
class Upload:
    """A file: its name and its content."""

    filename: str
    content: bytes = field(repr=False)

    def picture_size(self) -> tuple[int, int]:
        """Its width and height. Raises Telegram's error if it is no picture."""
        try:
            with Image.open(BytesIO(self.content)) as picture:
                return picture.size
        except (OSError, Image.DecompressionBombError):
            raise bad_request("IMAGE_PROCESS_FAILED") from None


class Parameters:
    """A call's parameters, read alike from a form's strings and from typed JSON."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self.values = values

    def text(self, name: str) -> str:
        value = self.values.get(name)
        return "" if value is None else str(value)

    def number(self, name: str) -> int:
        try:
            return int(self.values.get(name) or 0)
        except (TypeError, ValueError):
            return 0

    def flag(self, name: str) -> bool:
        return self.text(name).lower() in ("true", "yes", "1")

    def nested(self, name: str, kind: type) -> Any:
        """A JSON object or array, or None if it was left out."""
        value = self.values.get(name)
        if value is None or value == "":
            return None
        try:
            value = json.loads(value) if isinstance(value, str) else value
        except ValueError:
            value = None
        if not isinstance(value, kind):
            raise bad_request(f"can't parse {name.replace('_', ' ')} JSON object")
        return value

    def upload(self, name: str) -> Upload:
        value = self.values.get(name)
        if isinstance(value, str):
            value = self.values.get(value.removeprefix("attach://"))
        if not isinstance(value, Upload):
            raise bad_request(f"there is no {name} in the request")
        if not value.content:
            raise bad_request("file must be non-empty")
        return value


@dataclass(slots=True)
class Call:
    """One line of the stand-in's log."""

    at: float
    method: str
    chat: int | None
    parameters: Mapping[str, Any]
    # The HTTP status, or None if the caller got no reply.
    status: int | None = None
    error: str | None = None
    took_effect: bool = False
