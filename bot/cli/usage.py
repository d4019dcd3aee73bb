"""`mafia-bot usage`: games, groups and players by day, mode and language."""

import asyncio
import json
import time
from dataclasses import asdict
from datetime import date, timedelta
from typing import Annotated, Any

import typer

from bot.cli.controls import within_limit
from bot.cli.terminal import plain_errors


def usage(
    days: Annotated[int, typer.Option(help="How many days, today included.")] = 14,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a line.")] = False,
) -> None:
    """Count games, groups and players by day (UTC), mode and language."""
    from bot.settings import load_settings

    with plain_errors():
        rows = asyncio.run(_read(load_settings().database_url, within_limit(days)))
    if as_json:
        for row in rows:
            typer.echo(json.dumps(row))
    elif rows:
        _print_table(rows)
    else:
        typer.echo(f"No game has ended in the last {days} days.")


async def _read(url: str, days: int) -> list[dict[str, Any]]:
    from bot.operating import controls
    from bot.storage import usage

    async with controls.opened(url) as database, database.reading() as connection:
        counts = await usage.since(connection, usage.day_of(time.time()) - days + 1)
    return [
        asdict(each)
        | {
            "day": str(date(1970, 1, 1) + timedelta(each.day)),
            "mode": each.mode or None,
            "language": each.language or None,
        }
        for each in counts
    ]


def _print_table(rows: list[dict[str, Any]]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(*rows[0], box=None, pad_edge=False)
    for row in rows:
        table.add_row(*("all" if cell is None else str(cell) for cell in row.values()))
    Console(width=200, markup=False).print(table)
