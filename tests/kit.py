"""What tests in several folders need: the command line, a full disk and a picture."""

import asyncio
from io import BytesIO

from PIL import Image
from typer.testing import CliRunner

from bot.cli import app
from bot.storage.errors import StorageUnavailable


def mafia_bot(*arguments, **environment):
    """Runs the command in this process. A variable that is None is unset."""
    # In a narrow terminal, a message would be broken across lines.
    return CliRunner().invoke(app, arguments, env={"COLUMNS": "300"} | environment)


async def mafia_bot_aside(*arguments, **environment):
    """For async tests, since a command runs a loop of its own."""
    return await asyncio.to_thread(mafia_bot, *arguments, **environment)


async def disk_is_full(*_):
    """Takes the place of any function that writes to the database."""
    raise StorageUnavailable("database or disk is full")


def png(width, height):
    picture = BytesIO()
    Image.new("RGB", (width, height)).save(picture, "PNG")
    return picture.getvalue()
