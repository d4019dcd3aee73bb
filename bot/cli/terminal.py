"""What the commands share in how they speak to the terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer


@contextmanager
def plain_errors() -> Iterator[None]:
    from bot.settings import SetupError
    from bot.storage.errors import StorageUnavailable

    try:
        yield
    except SetupError as error:
        fail(str(error))
    except StorageUnavailable as error:
        fail(f"Cannot use the database: {error}. Check DATABASE_URL.")


def fail(message: str, status: int = 1) -> NoReturn:
    print(printable(message), file=sys.stderr)
    raise typer.Exit(status)


def printable(text: str) -> str:
    """The text with its control characters escaped, so that none reaches the terminal."""
    visible = "".join(
        char if char.isprintable() or char in "\u200d\u00a0" else ascii(char)[1:-1] for char in text
    )
    encoding = sys.stdout.encoding or "utf-8"
    return visible.encode(encoding, "replace").decode(encoding)
