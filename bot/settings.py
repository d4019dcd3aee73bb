"""The operator's settings, from the environment and from `.env`. `.env.example` explains each."""

import difflib
import io
import logging
import math
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from charset_normalizer import from_bytes
from dotenv import dotenv_values
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_core import ErrorDetails
from pydantic_settings import BaseSettings, SettingsConfigDict

log = logging.getLogger(__name__)

YEAR = 365 * 86400
# The live games of 13 that Telegram's free limit carries: docs/performance.md.
FREE_MESSAGES_A_SECOND, GAMES_ON_FREE_LIMIT = 30, 250
# What a live game needs of its group's minute: a report, a ballot and some edits of it.
MESSAGES_A_MINUTE_PER_GAME = 6

Pause = Annotated[float, Field(ge=0, le=YEAR, allow_inf_nan=False)]
Length = Annotated[float, Field(ge=1, le=YEAR, allow_inf_nan=False)]
Rate = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Port = Annotated[int, Field(ge=1, le=65535)]

# Latin-1 reads any bytes, so a comment in an old code page does no harm.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "latin_1"]
_WRAPPING = " \t\r\n\u00a0\u200b\ufeff\"'“”‘’«»"


class SetupError(Exception):
    """Something that the operator must fix. The text says what, and quotes no secret."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, hide_input_in_errors=True)

    bot_token: SecretStr = SecretStr("")
    telegram_api_url: str = "https://api.telegram.org"
    database_url: str = Field("sqlite:///mafia.db", repr=False)

    lobby_seconds: Pause | None = None
    reading_seconds: Pause | None = None
    talk_seconds: Length | None = None
    vote_seconds: Length | None = None
    night_seconds: Length | None = None

    messages_per_second: Rate = FREE_MESSAGES_A_SECOND
    chat_messages_per_second: Rate = 1
    group_messages_per_minute: Rate = 20
    allow_paid_broadcast: bool = False
    max_live_games: Annotated[int, Field(ge=1)] | None = None
    max_games_per_person: Annotated[int, Field(ge=1)] = 3
    max_games_per_group: Annotated[int, Field(ge=1)] = 6
    keep_games_days: Annotated[float, Field(ge=1, le=36500, allow_inf_nan=False)] | None = None

    webhook_url: str | None = None
    webhook_secret: SecretStr | None = None
    webhook_host: str = "127.0.0.1"
    webhook_port: Port = 8080

    metrics_host: str = "127.0.0.1"
    metrics_port: Port | None = None
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @classmethod
    def isolated(cls, **values: Any) -> Self:
        """These values and the defaults, whatever the environment holds."""
        defaults = {name: field.default for name, field in cls.model_fields.items()}
        return cls(**defaults | values)

    @property
    def live_game_capacity(self) -> int:
        by_limits = int(self.messages_per_second * GAMES_ON_FREE_LIMIT / FREE_MESSAGES_A_SECOND)
        return self.max_live_games or max(by_limits, 1)

    @property
    def live_games_per_group(self) -> int:
        return max(int(self.group_messages_per_minute / MESSAGES_A_MINUTE_PER_GAME), 1)

    @model_validator(mode="before")
    @classmethod
    def _unwrap(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Docker and systemd pass on the quotes and spaces around a value."""
        bare = {k: v.strip(_WRAPPING) if isinstance(v, str) else v for k, v in values.items()}
        return {name: value for name, value in bare.items() if value != ""}

    @field_validator("bot_token")
    @classmethod
    def _check_token(cls, token: SecretStr) -> SecretStr:
        if not re.fullmatch(r"[A-Za-z0-9_:-]*", token.get_secret_value()):
            raise ValueError("must be the token from @BotFather alone, such as 123456:ABC-def")
        return token

    @field_validator("telegram_api_url", "webhook_url")
    @classmethod
    def _check_address(cls, url: str | None) -> str | None:
        if url is not None and not _is_web_address(url):
            raise ValueError("must be an address such as https://example.org")
        return url

    @field_validator("database_url")
    @classmethod
    def _check_database(cls, url: str) -> str:
        if not re.match(r"sqlite(\+aiosqlite)?:///.|postgres(ql)?(\+asyncpg)?://", url, re.I):
            raise ValueError("must be sqlite:///path/to/file.db or postgresql://user@host/name")
        return url

    @field_validator("webhook_secret")
    @classmethod
    def _check_secret(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret and not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", secret.get_secret_value()):
            raise ValueError("must be 1 to 256 of the characters A-Z, a-z, 0-9, _ and -")
        return secret

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: str) -> str:
        return level.upper()

    @model_validator(mode="after")
    def _webhook_needs_secret(self) -> Self:
        if self.webhook_url and not self.webhook_secret:
            raise ValueError("WEBHOOK_SECRET must be set when WEBHOOK_URL is")
        return self


def load_settings(env_file: Path = Path(".env")) -> Settings:
    """The environment wins over the file. Raises SetupError."""
    in_environment = {name.lower() for name, value in os.environ.items() if value.strip(_WRAPPING)}
    values: dict[str, Any] = {
        name: value for name, value in _read(env_file).items() if name not in in_environment
    }
    try:
        return Settings(**values)
    except ValidationError as error:
        raise SetupError(" ".join(map(_explain, error.errors()))) from None


def _read(path: Path) -> dict[str, str]:
    try:
        raw = path.read_bytes()
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from None
    decoded = from_bytes(
        raw, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    ).best()
    text = str(decoded).lstrip("\ufeff")
    values = {}
    for key, value in _assignments(io.StringIO(text, newline=None).readlines(), path):
        name = key.strip(_WRAPPING).lower()
        if name not in Settings.model_fields:
            for meant in difflib.get_close_matches(name, Settings.model_fields, n=1, cutoff=0.85):
                log.warning("%s is not a setting. Did you mean %s?", key, meant.upper())
        elif value and not value.startswith("#"):
            values[name] = value
    return values


def _assignments(lines: list[str], path: Path) -> Iterator[tuple[str, str]]:
    """Each name and value. They are parsed one by one, as dotenv would skip a bad line."""
    logging.getLogger("dotenv").setLevel(logging.ERROR)
    numbered = enumerate(lines, 1)
    for number, statement in numbered:
        if not statement.strip() or statement.lstrip().startswith("#"):
            continue
        quote = re.match(r"""[^=]*=\s*(["'])""", statement)
        # A quoted value may go on in the next lines.
        while quote and statement.count(quote[1]) < 2 and (more := next(numbered, None)):
            statement += more[1]
        parsed = dotenv_values(stream=io.StringIO(statement), interpolate=False)
        key, value = next(iter(parsed.items()), ("", None))
        if value is None:
            raise SetupError(f"Line {number} of {path} must look like NAME=value.")
        yield key, value


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _explain(error: ErrorDetails) -> str:
    name = "".join(str(part).upper() for part in error["loc"][:1])
    reason = error["msg"].removeprefix("Value error, ").replace("Input should", "must")
    if error["type"] in ("float_parsing", "int_parsing"):
        reason = "must be a plain number, such as 30"
    return f"{name} {reason}.".lstrip()
