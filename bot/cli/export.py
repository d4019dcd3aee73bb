"""`mafia-bot export`"""

import asyncio
from typing import Annotated

import typer

from bot.cli.terminal import fail, plain_errors


def export(
    game: Annotated[str, typer.Argument(metavar="GAME_ID", help="As `mafia-bot games` lists it.")],
) -> None:
    """Print the record of a game that is over, as JSON. Works while the bot runs."""
    from bot.settings import load_settings

    with plain_errors():
        text = asyncio.run(_read_record(load_settings().database_url, game))
    # A record is UTF-8 whatever the terminal's encoding.
    typer.echo(text.encode(), nl=False)


async def _read_record(url: str, game: str) -> str:
    from bot.storage import archive, games
    from bot.storage.copying import require_existing
    from bot.storage.database import Database
    from bot.storage.migrations import revision_of
    from bot.views.history_messages import record_text

    database = Database(url)
    require_existing(database)
    try:
        async with database.reading() as connection:
            has_tables = await connection.run_sync(revision_of)
            if not (has_tables and game.isprintable() and await games.chat_of(connection, game)):
                fail(f"There is no game {game!r}. `mafia-bot games` lists them.")
            if not (table := await archive.played(connection, game)):
                fail(
                    f"Game {game} has no record: it is not over, was never played, or was deleted."
                )
            return record_text(table, await games.history(connection, game))
    finally:
        await database.close()
