"""The operator's commands: run, backup, copy-database and switch-bot."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal import plain_errors


def run() -> None:
    """Run the bot, with the settings of the environment and of .env."""
    from bot.settings import load_settings

    with plain_errors():
        settings = load_settings()
        from bot.service import process

        process.run(settings)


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


def switch_bot() -> None:
    """Let the database pass to another bot, with its games and ratings. Stop the bot first."""
    from bot.settings import load_settings

    with plain_errors():
        asyncio.run(_release(load_settings().database_url))
    typer.echo(
        "The next bot that starts on this database takes it over. Add it to the groups; "
        "players must start it in private before it can write to them."
    )


async def _release(url: str) -> None:
    from bot.storage import identity
    from bot.storage.copying import require_existing
    from bot.storage.database import Database
    from bot.storage.leadership import require_no_sender, sole_user

    require_existing(unopened := Database(url))
    with sole_user(unopened.file):
        database = await Database.open(url)
        try:
            async with database.transaction() as connection:
                await require_no_sender(connection)
                await identity.release(connection)
        finally:
            await database.close()
