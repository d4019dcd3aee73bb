"""`mafia-bot replay`"""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.arguments import Language
from bot.cli.terminal import printable

if TYPE_CHECKING:
    from engine.records import Replay


def replay(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Records in TOML or JSON.", readable=False),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON a file.")] = False,
    language: Language = "en",
) -> None:
    """Tell recorded games phase by phase, with the rule behind each outcome."""
    from bot.cli.record_files import read_record
    from engine import records

    faulty = False
    for path in files:
        try:
            game = records.replay(read_record(path))
        except records.NotARecord as fault:
            print(printable(f"{path}: {fault}"), file=sys.stderr)
            faulty = True
            continue
        if as_json:
            print(json.dumps(records.summary(game)))
        else:
            _tell(path, game, language)
    if faulty:
        raise typer.Exit(2)


def _tell(path: Path, game: "Replay", code: str) -> None:
    import locales
    from bot.views.story import tell_replay

    print(printable(str(path)), end="\n\n")
    for heading, lines in tell_replay(locales.language(code), game):
        print(printable(locales.plain(heading)))
        for line in lines:
            print(f"  {line.rule:<4} {printable(locales.plain(line.text))}")
        print()
