"""The operator's commands: run, games, backup and copy-database."""

import asyncio
import json
import time
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.cli.terminal import plain_errors

_COLUMNS = ("id", "chat", "mode", "pace", "status", "phase", "winner")


def run() -> None:
    """Run the bot, with the settings of the environment and of .env."""
    from bot.settings import load_settings

    with plain_errors():
        settings = load_settings()
        from bot.service import process

        process.run(settings)


def games(
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a line.")] = False,
) -> None:
    """List the running and finished games. Works while the bot runs."""
    from bot.settings import load_settings

    with plain_errors():
        rows = asyncio.run(_read_games(load_settings().database_url))
    if as_json:
        for row in rows:
            typer.echo(json.dumps(row))
    elif rows:
        _print_table(rows)
    else:
        typer.echo("No games yet.")


def backup(file: Annotated[Path, typer.Argument(help="Where to write the copy.")]) -> None:
    """Copy the database to a file. Safe while the bot runs."""
    from bot.settings import load_settings
    from bot.storage.copying import back_up
    from bot.storage.database import Database

    with plain_errors():
        database = Database(load_settings().database_url)
        back_up(database, file)
    typer.echo(f"Copied {database.name} to {file}.")


def copy_database(
    source: Annotated[str, typer.Argument(metavar="FROM", help="A SQLite file, or a URL.")],
    target: Annotated[str, typer.Argument(metavar="TO", help="The URL of an empty database.")],
) -> None:
    """Move an installation, with its running games, to another database. Stop the bot first."""
    from bot.storage import copying

    urls = [place if "://" in place else f"sqlite:///{place}" for place in (source, target)]
    with plain_errors():
        counts = asyncio.run(copying.copy_database(*urls))
    typer.echo(
        f"Copied {sum(counts.values())} rows (games: {counts['games']}). "
        "Point DATABASE_URL at the new database and start the bot."
    )


async def _read_games(url: str) -> list[dict[str, Any]]:
    from bot.storage.database import Database
    from bot.storage.games import summaries
    from bot.storage.health import LATE_SECONDS
    from bot.storage.migrations import revision_of

    database = Database(url)
    if database.file and not database.file.exists():
        typer.echo(f"There is no database at {database.file} yet.", err=True)
        return []
    try:
        async with database.reading() as connection:
            found = await summaries(connection) if await connection.run_sync(revision_of) else []
    finally:
        await database.close()
    overdue = time.time() - LATE_SECONDS
    return [
        {name: getattr(game, name) for name in (*_COLUMNS, "topic", "due_at")}
        | {"late": game.due_at is not None and game.due_at < overdue}
        for game in found
        if game.status not in ("lobby", "cancelled")
    ]


def _print_table(rows: list[dict[str, Any]]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(*_COLUMNS, box=None, pad_edge=False)
    for row in rows:
        cells = row | {"status": row["status"] + (", late" if row["late"] else "")}
        table.add_row(*(str(cells[name] or "") for name in _COLUMNS))
    Console(width=200, markup=False).print(table)
