"""The commands that steer a running bot: stop, ban, admit, leave, drain, notice and the like."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from typing import Annotated, Any

import typer

from bot.cli.arguments import chat_id
from bot.cli.terminal import fail, plain_errors, printable

# Without this, a group's negative id would be taken for an option.
TAKES_ID = {"ignore_unknown_options": True}
LONGEST_NOTICE = 3500
MOST_DAYS = 3650

Id = Annotated[
    str, typer.Argument(metavar="ID", help="A person's Telegram id, or a group's negative one.")
]
Game = Annotated[str, typer.Argument(help="Its id, from `mafia-bot games`.")]


def stop(game: Game) -> None:
    """Stop a game or a lobby. Nobody wins, and the group is told."""
    from bot.operating import controls

    _apply(controls.stop_game, _game_id(game))


def people(game: Game) -> None:
    """Show the ids of a game's group and people, for `ban` and `admit`."""
    from bot.operating import controls

    _apply(controls.people_of, _game_id(game))


def ban(id_: Id) -> None:
    """Keep a person or a group from using the bot."""
    from bot.operating import controls

    _apply(controls.ban, chat_id(id_))


def admit(id_: Id) -> None:
    """Lift a ban, and put a person or a group on the allow-list."""
    from bot.operating import controls

    _apply(controls.admit, chat_id(id_))


def unlist(id_: Id) -> None:
    """Take a person or a group off the allow-list, or lift a ban without admitting."""
    from bot.operating import controls

    _apply(controls.unlist, chat_id(id_))


def allow_list(
    switch: Annotated[str | None, typer.Argument(metavar="[on|off]", show_default=False)] = None,
) -> None:
    """Make the bot private or public, and list who is admitted or banned."""
    from bot.operating import controls

    if switch is not None and (switch := switch.strip().lower()) not in ("on", "off"):
        fail("Say on or off, or nothing to see the list.")
    _apply(controls.allow_list, None if switch is None else switch == "on")


def leave(id_: Annotated[str, typer.Argument(metavar="GROUP", help="Its negative id.")]) -> None:
    """Leave a group, which ends its games and plans. Needs BOT_TOKEN."""
    from bot.operating import controls
    from bot.settings import load_settings

    if (chat := chat_id(id_)) > 0:
        fail(f"{chat} is a person. A group's id starts with a minus.")
    with plain_errors():
        typer.echo(printable(asyncio.run(controls.leave(load_settings(), chat))))


def drain(
    undo: Annotated[bool, typer.Option("--undo", help="Let live games open again.")] = False,
) -> None:
    """Let the live games end and open no new one, as before an upgrade. Outlasts a restart."""
    from bot.operating import controls

    _apply(controls.drain, not undo)


def notice(
    text: Annotated[str, typer.Argument(help="Plain text.", show_default=False)] = "",
    days: Annotated[int, typer.Option(help="Groups that played within this many days.")] = 14,
    language: Annotated[str | None, typer.Option(help="Only groups in this language.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count the groups.")] = False,
    cancel: Annotated[bool, typer.Option("--cancel", help="Stop what is going out.")] = False,
) -> None:
    """Send a notice to the groups that played lately, behind the games' own messages."""
    from bot.operating import controls
    from locales import LANGUAGES

    text, language = text.strip(), language and language.strip().lower()
    if cancel:
        if text or language or dry_run:
            fail("--cancel takes no text and no other option.")
        _apply(controls.cancel_notices)
        return
    if not (text or dry_run) or len(text) > LONGEST_NOTICE:
        fail(f"A notice has 1 to {LONGEST_NOTICE} characters, and this one has {len(text)}.")
    if re.search("[\ud800-\udfff]", text):
        fail("The notice is not valid text. Set the terminal to UTF-8.")
    if language is not None and language not in LANGUAGES:
        fail(f"--language must be one of {', '.join(LANGUAGES)}.")
    _apply(controls.send_notice, text, within_limit(days), language, dry_run=dry_run)


def within_limit(days: int) -> int:
    if not 1 <= days <= MOST_DAYS:
        fail(f"--days must be from 1 to {MOST_DAYS}.")
    return days


def _game_id(typed: str) -> str:
    if not re.fullmatch(r"[a-z0-9]{1,40}", game := typed.strip().lower()):
        fail("That is not a game's id. `mafia-bot games` lists them.")
    return game


def _apply(change: Callable[..., Awaitable[str]], *args: Any, **options: Any) -> None:
    """Runs it in one transaction, and prints what it says."""
    from bot.operating import controls
    from bot.settings import load_settings

    async def run(url: str) -> str:
        async with controls.opened(url) as database, database.transaction() as connection:
            return await change(connection, *args, **options)

    with plain_errors():
        said = asyncio.run(run(load_settings().database_url))
    typer.echo("\n".join(map(printable, said.split("\n"))))
