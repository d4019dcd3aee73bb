"""Tells the writer of a relayed line that is running late to slow down."""

from collections.abc import Iterable

from bot.messages import Address, Content, Post, Writer
from bot.storage.outbox_rows import OutboxRow

# A line shows within 15 s, or its writer is told; the telling takes a moment too.
LATE_SECONDS = 13
# A writer is told at most this often, which still covers each of his late lines.
_REPEAT_SECONDS = 15


class LateLines:
    """The waiting lines that people have written, by the chat that they wait for."""

    def __init__(self, now: float) -> None:
        self._started = now
        self._waiting: dict[int, dict[tuple[Writer, str | None], float]] = {}
        self._lost: set[tuple[Writer, str | None]] = set()
        self._quiet_until: dict[int, float] = {}

    def watch(self, chat: int, rows: Iterable[OutboxRow], dropped: Iterable[OutboxRow]) -> None:
        """Takes all of a chat's rows, and those of them that will never be sent."""
        for row in dropped:
            if isinstance(post := row.message, Post) and post.writer:
                self._lost.add((post.writer, post.game))
        late_at: dict[tuple[Writer, str | None], float] = {}
        for row in rows:
            if isinstance(post := row.message, Post) and post.writer and row.parked_until is None:
                # The time for which the bot was down is not the writer's doing.
                since = max(row.since, self._started)
                late_at.setdefault((post.writer, post.game), since + LATE_SECONDS)
        if late_at:
            self._waiting[chat] = late_at
        else:
            self._waiting.pop(chat, None)

    def next_warning(self) -> float | None:
        return min((at for at, _, _ in self._warnings()), default=None)

    def take_warnings(self, now: float) -> list[Post]:
        self._quiet_until = {chat: at for chat, at in self._quiet_until.items() if at > now}
        due = {writer.chat: (writer, game) for at, writer, game in self._warnings() if at <= now}
        due |= {w.chat: (w, game) for w, game in self._lost if w.chat not in self._quiet_until}
        self._lost.clear()
        self._quiet_until |= dict.fromkeys(due, now + _REPEAT_SECONDS)
        return [
            Post(to=Address(chat), game=game, content=Content(writer.slow_down, protected=True))
            for chat, (writer, game) in due.items()
        ]

    def _warnings(self) -> Iterable[tuple[float, Writer, str | None]]:
        for late_at in self._waiting.values():
            for (writer, game), at in late_at.items():
                yield max(at, self._quiet_until.get(writer.chat, at)), writer, game
