"""An error inside one game pauses that game, and no other."""

import logging
import traceback
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from bot.messages import Content, Post, Priority
from bot.storage import games, groups, lines, outbox, people
from bot.storage.errors import is_storage_trouble
from bot.table import pauses
from bot.transactions.game_fault import GameFault
from bot.transactions.unit_of_work import UnitOfWork
from locales import DEFAULT_LANGUAGE

log = logging.getLogger(__name__)


async def contain(
    fault: GameFault, fresh_work: Callable[[], AbstractAsyncContextManager[UnitOfWork]]
) -> None:
    """Pauses the game, or closes it if even that fails."""
    _log(fault)
    try:
        async with fresh_work() as work:
            if table := await work.table(fault.game):
                await work.run_first(table, pauses.pause, "fault")
    except Exception as error:
        if is_storage_trouble(error):
            raise
        async with fresh_work() as work:
            await _write_off(work, fault.game)


def _log(fault: GameFault) -> None:
    """Logs the traceback without the error's text, which may quote a role or a private line."""
    cause = fault.__cause__ or fault
    where = "".join(traceback.format_tb(cause.__traceback__))
    log.error("Game %s is paused after %s at:\n%s", fault.game, type(cause).__name__, where)


async def _write_off(work: UnitOfWork, game: str) -> None:
    """Closes a game that cannot be read, which would keep its group and players from any other."""
    if not (address := await games.write_off(work.connection, game, work.now)):
        return
    await people.release_all(work.connection, game, work.now)
    await lines.forget_game(work.connection, game)
    await outbox.forget_game(work.connection, game, work.now)
    chosen = await groups.preferences(work.connection, address.chat)
    text = work.renderer(chosen.language or DEFAULT_LANGUAGE).text("trouble.unreadable")
    work.send(Post(to=address, content=Content(text), priority=Priority.REPORT))
