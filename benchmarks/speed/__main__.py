"""Runs the speed benchmarks, and prints each target beside its result."""

import asyncio
import time
from importlib import import_module
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from benchmarks.rig.findings import Finding

ROWS = (
    *("taps", "latency", "messages", "pace", "votes", "chatter", "crowd", "capacity"),
    "thousand",
    *("deadlines", "idle", "flatness", "engine", "workers", "thinking", "disk"),
)
_VERDICTS = {True: "[green]met", False: "[red]MISSED", None: ""}


def main(
    rows: Annotated[list[str] | None, typer.Argument(help=f"Of {', '.join(ROWS)}.")] = None,
) -> None:
    """Runs all the rows, or those that are named. The exit status is 1 if a target is missed."""
    if unknown := [row for row in rows or () if row not in ROWS]:
        raise typer.BadParameter(f"There is no row {unknown[0]}. Choose from {', '.join(ROWS)}.")
    table, progress = Table("what", "target", "result", "verdict"), Console(stderr=True)
    findings: list[Finding] = []
    try:
        for row in rows or ROWS:
            began = time.monotonic()
            found = asyncio.run(import_module(f"benchmarks.speed.{row}").measure())
            progress.print(f"{row}: done in {time.monotonic() - began:.0f} s", highlight=False)
            for each in found:
                table.add_row(each.what, each.target, each.result, _VERDICTS[each.is_met])
            table.add_section()
            findings += found
    finally:
        console = Console()
        console.width = console.width if console.is_terminal else 140
        console.print(table)
    raise typer.Exit(any(each.is_met is False for each in findings))


if __name__ == "__main__":
    typer.run(main)
