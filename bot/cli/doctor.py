"""`mafia-bot doctor`: prints each finding as it comes."""

import asyncio
from typing import Annotated

import typer

from bot.cli.arguments import chat_id
from bot.cli.terminal import printable

_MARKS = {"ok": ("ok", "green"), "note": ("note", "yellow"), "fault": ("FAULT", "red")}


def doctor(
    chat: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Also post, edit, pin and delete a trial message there."),
    ] = None,
) -> None:
    """Check the installation, and say how to mend each fault. Changes nothing."""
    faults = asyncio.run(_report(None if chat is None else chat_id(chat)))
    typer.echo(f"\nFaults: {faults}." if faults else "\nNo faults.")
    raise typer.Exit(1 if faults else 0)


async def _report(chat: int | None) -> int:
    from bot.operating.doctor import examine

    faults = 0
    async for finding in examine(chat):
        mark, colour = _MARKS[finding.level]
        line = printable(f"{finding.subject:<15}{finding.text}")
        typer.echo(typer.style(f"{mark:<7}", fg=colour) + line)
        if finding.remedy:
            typer.echo(" " * 22 + printable(finding.remedy))
        faults += finding.level == "fault"
    return faults
