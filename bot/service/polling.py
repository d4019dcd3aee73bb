"""Long polling, by hand: the library's poller confirms updates before they are handled."""

import time
from collections.abc import Sequence

from telegram import Update
from telegram.error import Conflict

from bot.app import App
from bot.settings import SetupError
from bot.storage import flags

POLL_SECONDS = 10
SECOND_POLLER = (
    "Another program is taking this bot's updates, by polling or by a webhook. "
    "Stop it, or give this one its own BOT_TOKEN."
)


class Poller:
    def __init__(self, app: App) -> None:
        self._app = app
        self._started_at: float | None = None
        self._conflicts_left: float | None = None

    async def fetch(self) -> Sequence[Update]:
        if self._started_at is None:
            await self._app.telegram.delete_webhook()
            self._started_at = time.monotonic()
        try:
            return await self._app.inbox.fetch(POLL_SECONDS)
        except Conflict:
            async with self._app.database.transaction() as connection:
                await flags.put(connection, flags.Flag.POLL_CONFLICT_AT, str(time.time()))
            # Both pollers see conflicts. The longer one has had the token to itself, the more of
            # them it bears, so it is the newcomer that gives way.
            if self._conflicts_left is None:
                self._conflicts_left = 3 + 4 * (time.monotonic() - self._started_at)
            self._conflicts_left -= 1
            if self._conflicts_left <= 0:
                raise SetupError(SECOND_POLLER) from None
            raise Conflict(SECOND_POLLER) from None
