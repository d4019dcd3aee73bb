"""`mafia-bot check`"""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal import fail, printable


def check(file: Annotated[Path, typer.Argument(help="A set-up file.", readable=False)]) -> None:
    """Say what a host's set-up file holds, or what is wrong with it.

    Exits with 1 if the bot would refuse it, and with 2 if it cannot be opened.
    """
    import locales
    from bot.preferences import setup_file
    from bot.views.own_setup import files
    from bot.views.renderer import Renderer

    renderer = Renderer(locales.DEFAULT_LANGUAGE, bot="", now=0)
    try:
        with file.open("rb") as opened:
            found = setup_file.read(opened.read(setup_file.MAX_BYTES + 1))
    except OSError as error:
        fail(f"{file}: cannot be read: {error.strerror or error}", 2)
    except setup_file.BadFile as bad:
        for fault in files.faults(renderer, bad):
            typer.echo(printable(f"{file}: {locales.plain(fault)}"), err=True)
        raise typer.Exit(1) from None
    for line in locales.plain(files.contents(renderer, found)).splitlines():
        print(printable(line))
