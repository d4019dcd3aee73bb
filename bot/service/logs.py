"""Logs that hold no token, role or private text."""

import logging
import traceback
from collections.abc import Iterable
from types import TracebackType

from bot.storage.errors import StorageUnavailable

_ExcInfo = tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]


class DiscreetFormatter(logging.Formatter):
    """Shows where an exception was raised, but not its text, which may quote a game or a player."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        record = logging.makeLogRecord(vars(record) | {"exc_text": None})
        if isinstance(record.args, tuple):
            record.args = tuple(map(_discreet, record.args))
        if record.name == "asyncio":
            # The lines after the first quote the task and its exception.
            record.msg, record.args = record.getMessage().partition("\n")[0], ()
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, "[hidden]")
        return text

    def formatException(self, ei: _ExcInfo) -> str:
        chain: list[BaseException] = []
        error = ei[1]
        while error is not None and error not in chain:
            chain.append(error)
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        return "\nwhich led to\n".join(
            "".join(traceback.format_tb(each.__traceback__)) + type(each).__name__
            for each in reversed(chain)
        )


def _discreet(value: object) -> object:
    may_quote = isinstance(value, BaseException) and not isinstance(value, StorageUnavailable)
    return type(value).__name__ if may_quote else value


def set_up_logs(level: str, secrets: Iterable[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter(secrets))
    # Below WARNING, the libraries log statements with their values.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level)
    # It quotes whole updates even in its gravest messages, and raises all that matters.
    logging.getLogger("telegram").setLevel(logging.CRITICAL + 1)
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
