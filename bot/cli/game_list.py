"""`mafia-bot games`"""

import asyncio
import json
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.cli.terminal import plain_errors

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncConnection

    from bot.storage.games import Summary

MOST_OPEN, MOST_ENDED = 500, 50
_COLUMNS = ("id", "chat", "mode", "pace", "status", "phase", "winner")


def games(
    as_json: Annotated[
        bool, typer.Option("--json", help="All games, one JSON object a line.")
    ] = False,
) -> None:
    """List the open games, and those that ended last. Works while the bot runs."""
    from bot.settings import load_settings

    with plain_errors():
        asyncio.run(_print(load_settings().database_url, as_json))


async def _print(url: str, as_json: bool) -> None:
    # Printed out here, where a closed pipe is not taken for a fault of the database.
    is_empty = True
    async with aclosing(_read(url, as_json)) as texts:
        async for text in texts:
            is_empty = False
            typer.echo(text)
    if is_empty and not as_json:
        typer.echo("No games yet.")


async def _read(url: str, as_json: bool) -> AsyncGenerator[str, None]:
    from bot.storage import listing
    from bot.storage.database import Database
    from bot.storage.migrations import revision_of

    database = Database(url)
    if database.file and not database.file.exists():
        typer.echo(f"There is no database at {database.file} yet.", err=True)
        return
    try:
        async with database.reading() as connection:
            if not await connection.run_sync(revision_of):
                return
            if as_json:
                async for some in listing.stream(connection):
                    yield "\n".join(json.dumps(_fields(game)) for game in some)
            elif table := await _table(connection):
                yield table
    finally:
        await database.close()


async def _table(connection: "AsyncConnection") -> str:
    from bot.storage import listing

    rows, notes = [], []
    for is_open, kind, most in ((True, "open", MOST_OPEN), (False, "ended", MOST_ENDED)):
        for game in map(_fields, await listing.latest(connection, most, is_open=is_open)):
            game["status"] += ", late" if game["late"] else ""
            rows.append([str(game[name] or "") for name in _COLUMNS])
        if (total := await listing.count(connection, is_open=is_open)) > most:
            notes.append(f"Shown: the latest {most} of {total:,} {kind} games. --json lists all.")
    if not rows:
        return ""
    widths = [max(map(len, column)) for column in zip(_COLUMNS, *rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in (_COLUMNS, *rows))
    return "\n".join((*lines, *notes))


def _fields(game: "Summary") -> dict[str, Any]:
    from bot.storage.health import LATE_SECONDS

    is_late = game.due_at is not None and game.due_at < time.time() - LATE_SECONDS
    return {name: getattr(game, name) for name in (*_COLUMNS, "topic", "due_at")} | {
        "late": is_late
    }
