"""The bounds of a chat's queue: which waiting rows are dropped unsent."""

from collections import defaultdict
from collections.abc import Sequence

from bot.messages import Document, Edit, Photo, Picture, Post, Priority, Reaction
from bot.storage.outbox import Queued
from bot.storage.outbox_rows import OutboxRow

# A message to an address at which the bot may not write is kept this long.
MAX_PARKED_SECONDS = 86400
# Whoever asked has given up by then.
MAX_REPLY_SECONDS = 60
# For a group and for a private chat: about what can be sent before it is stale.
MAX_REPLIES = {"group": 10, "private": 30}
MAX_REACTIONS = 10
# Of relayed lines, and of each other priority.
MAX_MESSAGES = 200


def surplus(rows: Sequence[OutboxRow], last_reply: Queued | None, now: float) -> set[OutboxRow]:
    """The rows that are stale, repeat another, or are the oldest of too many.

    `last_reply` is one that the chat has only just got. Panels need no bound, since only the
    newest version of each is kept, and nothing that a game's clock waits for is counted.
    """
    dropped = set()
    asked_for = {last_reply}
    by_class: defaultdict[tuple[Priority, bool], list[OutboxRow]] = defaultdict(list)
    for row in rows:
        message = row.message
        if has_expired(row, now):
            dropped.add(row)
        elif isinstance(message, Post | Edit | Document | Photo | Picture) and not row.holds_clock:
            is_relayed = isinstance(message, Post) and message.relayed
            if _is_stale(row, message.priority, now):
                dropped.add(row)
                continue
            if message.priority >= Priority.REPLY and not (is_relayed or isinstance(message, Edit)):
                if message in asked_for:
                    dropped.add(row)
                    continue
                asked_for.add(message)
            by_class[message.priority, is_relayed].append(row)
    for (priority, _), alike in by_class.items():
        replies = MAX_REPLIES["private" if alike[0].to.is_private else "group"]
        dropped.update(alike[: -(replies if priority is Priority.REPLY else MAX_MESSAGES)])
    reactions = [row for row in rows if isinstance(row.message, Reaction)]
    dropped.update(reactions[:-MAX_REACTIONS])
    dropped.update(row for row in reactions if now > row.since + MAX_REPLY_SECONDS)
    return dropped


def has_expired(row: OutboxRow, now: float) -> bool:
    return row.parked_until is not None and now > row.since + MAX_PARKED_SECONDS


def _is_stale(row: OutboxRow, priority: Priority, now: float) -> bool:
    is_reply = priority is Priority.REPLY and row.parked_until is None
    return is_reply and now > row.since + MAX_REPLY_SECONDS
