"""What the commands share in how they speak to the terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer


@contextmanager
def plain_errors() -> Iterator[None]:
    from bot.settings import SetupError
    from bot.storage.database import StorageUnavailable

    try:
        yield
    except SetupError as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from None
    except StorageUnavailable as error:
        typer.echo(f"Cannot use the database: {error}. Check DATABASE_URL.", err=True)
        raise typer.Exit(1) from None


def printable(text: str) -> str:
    """A record's text stays text: no control character of it reaches the terminal."""
    visible = "".join(
        char if char.isprintable() or char in "\u200d\u00a0" else ascii(char)[1:-1] for char in text
    )
    encoding = sys.stdout.encoding or "utf-8"
    return visible.encode(encoding, "replace").decode(encoding)
