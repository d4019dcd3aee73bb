"""The updates that wait for the bot, and long polling."""

import asyncio
from dataclasses import dataclass, field
from itertools import islice

from bot.clock import Clock
from bot.playground.stand_in.wire import ApiError, Json

TAP_LIFETIME = 150
UPDATE_LIFETIME = 24 * 3600
BATCH = 100
_ONLY_ON_REQUEST = {"chat_member", "message_reaction", "message_reaction_count"}


@dataclass(slots=True, eq=False)
class Update:
    """One update, with the state of its delivery."""

    id: int
    json: Json
    expires_at: float
    # A webhook gets the updates of one lane in order.
    lane: tuple[str, int]
    failures: int = 0
    retry_at: float = 0


@dataclass(frozen=True, slots=True)
class Webhook:
    """Where updates are posted."""

    url: str
    secret: str = field(repr=False)
    max_connections: int


class UpdateQueue:
    """The updates that the bot has not confirmed. `history` has all that there were."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._pending: dict[int, Update] = {}
        self._repeats: list[Update] = []
        self._poller: asyncio.Future[None] | None = None
        # Telegram picks this at random after a quiet week; a test may do the same.
        self.next_id = 1
        self.allowed: list[str] = []
        self.webhook: Webhook | None = None
        # When the webhook last failed, and how.
        self.last_error: tuple[float, str] | None = None
        self.history: list[Update] = []
        self.arrived = asyncio.Event()

    def __len__(self) -> int:
        return len(self._pending) + len(self._repeats)

    def add(self, kind: str, payload: Json, lane: int) -> None:
        """Queues an update, if the bot has asked for its kind. `lane` is its chat or its user."""
        if kind not in self.allowed if self.allowed else kind in _ONLY_ON_REQUEST:
            return
        lifetime = TAP_LIFETIME if kind == "callback_query" else UPDATE_LIFETIME
        json = {"update_id": self.next_id, kind: payload}
        update = Update(self.next_id, json, self._clock.now() + lifetime, (kind, lane))
        self.next_id += 1
        self._pending[update.id] = update
        self.history.append(update)
        self._announce()

    def repeat(self, update: Update | None = None) -> None:
        """Delivers an update once more, confirmed or not. By default, the latest."""
        original = update or self.history[-1]
        expires_at = self._clock.now() + UPDATE_LIFETIME
        self._repeats.append(Update(original.id, original.json, expires_at, original.lane))
        self._announce()

    def waiting(self) -> list[Update]:
        """The updates that are neither confirmed nor expired."""
        now = self._clock.now()
        self._pending = {id: each for id, each in self._pending.items() if each.expires_at > now}
        return [*self._pending.values(), *self._repeats]

    def confirm(self, update: Update) -> None:
        """Forgets an update that the webhook has taken."""
        if update in self._repeats:
            self._repeats.remove(update)
        else:
            self._pending.pop(update.id, None)

    def clear(self) -> None:
        """Drops all waiting updates."""
        self._pending.clear()
        self._repeats.clear()

    def set_webhook(self, webhook: Webhook | None) -> None:
        """Sets the webhook, which ends a poll, or with None deletes it."""
        self.webhook, self.last_error = webhook, None
        if webhook:
            self._end_poll(ApiError(409, "Conflict: terminated by setWebhook request"))
        self.arrived.set()

    async def poll(self, offset: int, limit: int, patience: float) -> list[Json]:
        """The answer to `getUpdates`. `patience` is in real seconds, whatever the clock."""
        if self.webhook:
            raise _conflict(
                "can't use getUpdates method while webhook is active; "
                "use deleteWebhook to delete the webhook first"
            )
        self._end_poll(
            _conflict(
                "terminated by other getUpdates request; "
                "make sure that only one bot instance is running"
            )
        )
        ids = list(self._pending)
        for id in ids[:offset] if offset < 0 else [id for id in ids if id < offset]:
            del self._pending[id]
        if patience > 0 and not self.waiting():
            await self._wait(patience)
        return self._batch(min(max(limit, 1), BATCH))

    def release_poller(self) -> None:
        """Ends a long poll at once."""
        self._end_poll(None)

    def _batch(self, limit: int) -> list[Json]:
        repeats, self._repeats = self._repeats[:limit], self._repeats[limit:]
        self.waiting()
        batch = [*repeats, *islice(self._pending.values(), limit - len(repeats))]
        if repeats:
            batch.sort(key=lambda update: update.id)
        return [update.json for update in batch]

    async def _wait(self, seconds: float) -> None:
        poller = self._poller = asyncio.get_running_loop().create_future()
        try:
            await asyncio.wait_for(poller, seconds)
        except TimeoutError:
            return

    def _announce(self) -> None:
        self._end_poll(None)
        self.arrived.set()

    def _end_poll(self, error: ApiError | None) -> None:
        poller, self._poller = self._poller, None
        if poller is None or poller.done():
            return
        if error:
            poller.set_exception(error)
        else:
            poller.set_result(None)


def _conflict(reason: str) -> ApiError:
    return ApiError(409, f"Conflict: {reason}")
