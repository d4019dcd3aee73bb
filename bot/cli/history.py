"""`mafia-bot export` and `mafia-bot verify`."""

import asyncio
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from bot.cli.terminal import plain_errors, printable

if TYPE_CHECKING:
    from engine.records import Record
    from engine.verification import Verified


def export(
    game: Annotated[str, typer.Argument(metavar="GAME_ID", help="As `mafia-bot games` lists it.")],
) -> None:
    """Print the record of a game that is over, as JSON. Works while the bot runs."""
    from bot.settings import load_settings

    with plain_errors():
        text = asyncio.run(_read_record(load_settings().database_url, game))
    # A record is UTF-8 whatever the terminal's encoding.
    typer.echo(text.encode(), nl=False)


def verify(
    file: Annotated[Path, typer.Argument(help="A game's record.", readable=False)],
    shown_hash: Annotated[
        str | None, typer.Option("--hash", help="The hash in the game's start message.")
    ] = None,
) -> None:
    """Check that a game's roles, Bonus and chances follow from its seed.

    Exits with 1 if something does not, and with 2 if the file is no record.
    """
    from bot.cli.record_files import read_record
    from engine import records, verification

    if shown_hash is not None:
        shown_hash = "".join(shown_hash.lower().split())
        if not re.fullmatch(rf"[0-9a-f]{{{verification.HASH_DIGITS},64}}", shown_hash):
            expected = f"copy all {verification.HASH_DIGITS} hex digits from the start message"
            raise typer.BadParameter(expected, param_hint="--hash")
    try:
        record = read_record(file)
        verified = verification.verify(record, shown_hash)
    except records.NotARecord as fault:
        _fail(f"{file}: {fault}", 2)
    except verification.Mismatch as mismatch:
        print(printable(f"Not verified: {mismatch}."))
        raise typer.Exit(1) from None
    for line in _report(record, verified, shown_hash is not None):
        print(printable(line))


def _report(record: "Record", verified: "Verified", has_hash: bool) -> list[str]:
    bonus = record.bonus
    seats = zip(record.names, record.roles, strict=True)
    compare = (
        "the one you gave" if has_hash else "compare it with the start message, or pass --hash"
    )
    return [
        "Verified: the roles, the Bonus and every chance follow from the seed.",
        f"Seed:    {record.seed}",
        f"Hash:    {verified.hash} ({compare})",
        f"Bonus:   {f'{record.names[bonus.seat]}, in round {bonus.round}' if bonus else 'none'}",
        f"Chances: {verified.chances}",
        "Seats, which must be those of the start message:",
        *(f"  {number:>2}. {name}: {role}" for number, (name, role) in enumerate(seats, start=1)),
        "This does not prove that the seed and the seating were left to chance, that nobody",
        "saw the roles, or that the moves are the ones that were sent.",
    ]


async def _read_record(url: str, game: str) -> str:
    from bot.storage import archive, games
    from bot.storage.copying import require_existing
    from bot.storage.database import Database
    from bot.storage.migrations import revision_of
    from bot.views.chronicle import record_text

    database = Database(url)
    require_existing(database)
    try:
        async with database.reading() as connection:
            has_tables = await connection.run_sync(revision_of)
            if not (has_tables and game.isprintable() and await games.chat_of(connection, game)):
                _fail(f"There is no game {game!r}. `mafia-bot games` lists them.", 1)
            if not (table := await archive.played(connection, game)):
                _fail(f"Game {game} has no record: it is not over, or was never played.", 1)
            return record_text(table, await games.history(connection, game))
    finally:
        await database.close()


def _fail(message: str, status: int) -> NoReturn:
    print(printable(message), file=sys.stderr)
    raise typer.Exit(status)
