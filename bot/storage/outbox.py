"""Putting messages in the outbox, in the transaction that caused them, and taking them back.

The sender's side of these tables is in `outbox_rows`. Both sides change `outbox` before `panels`.
In the other order they could deadlock on PostgreSQL, or keep a panel that was just being sent.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Delete, Table, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.messages import (
    Address,
    BaseMessage,
    Deletion,
    Document,
    Edit,
    Outgoing,
    Panel,
    Photo,
    Picture,
    Post,
    Reaction,
)
from bot.storage.database import announce_enqueue
from bot.storage.schema import outbox, panels


@dataclass(frozen=True, slots=True, kw_only=True)
class Repost(BaseMessage):
    """Brings an awaited panel back to the foot of its chat, after relayed lines."""

    key: str
    message: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Pin(BaseMessage):
    """Pins or unpins one of the bot's messages. Only the newest for a message is carried out."""

    message: int
    pinned: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Removal(BaseMessage):
    """Deletes the old copy of a panel. One that is too old for that loses its pin and buttons."""

    message: int
    html: str
    pinned: bool


# The last three are the sender's own follow-ups.
Queued = Outgoing | Repost | Pin | Removal

# The stored name of each kind. They outlive releases, so a class may be renamed and these may not.
_STORED_NAMES: dict[type[Queued], str] = {
    Post: "Post",
    Panel: "Panel",
    Edit: "Edit",
    Deletion: "Deletion",
    Reaction: "Reaction",
    Document: "Document",
    Picture: "Picture",
    Photo: "Photo",
    Repost: "Burial",
    Pin: "Pin",
    Removal: "Removal",
}
_KINDS = {name: kind for kind, name in _STORED_NAMES.items()}
# Stands in for a withdrawn message that held a clock, so that the sender lets the clock go.
WITHDRAWN = "Withdrawn"


async def enqueue(connection: AsyncConnection, messages: Sequence[Queued], now: float) -> None:
    """Adds messages to the outbox. Versions of one panel are merged later, by the sender."""
    if not messages:
        return
    rows = [
        {
            "chat": message.to.chat,
            "topic": message.to.topic or 0,
            "game": message.game,
            "kind": _STORED_NAMES[type(message)],
            "payload": dump(message),
            "holds_clock": message.holds_clock,
            "queued_at": now,
            "fresh": True,
        }
        for message in messages
    ]
    await connection.execute(insert(outbox), rows)
    announce_enqueue(connection)


async def move_chat(connection: AsyncConnection, old: int, new: int) -> None:
    """A group became a supergroup: its pending messages follow, and its panels are posted anew."""
    await _readdress(connection, outbox.c.chat == old, chat=new)
    await connection.execute(delete(panels).where(panels.c.chat == old))


async def move_to_general(connection: AsyncConnection, address: Address) -> None:
    """A topic was deleted, and its messages with it."""
    await leave_topic(connection, address, Address(address.chat))


async def leave_topic(connection: AsyncConnection, address: Address, to: Address | None) -> None:
    """Forgets a topic's panels. What waits for it goes to another topic, or is dropped."""
    if to:
        await _readdress(connection, addressed_to(address), topic=to.topic or 0)
    else:
        await _withdraw(connection, addressed_to(address))
    await connection.execute(
        delete(panels).where(panels.c.chat == address.chat, panels.c.topic == address.topic)
    )


async def drop_private_menus(
    connection: AsyncConnection, game: str, sparing: Collection[int] = ()
) -> None:
    """Forgets a game's private panels, sent or not, except those of these people."""

    def dropping(rows: Table) -> Delete:
        spared = (rows.c.chat != person for person in sparing)
        return delete(rows).where(rows.c.game == game, rows.c.chat > 0, *spared)

    await connection.execute(dropping(outbox).where(_of_kind(Panel, Repost)))
    await connection.execute(dropping(panels))


async def forget_game(connection: AsyncConnection, game: str, now: float) -> None:
    """Forgets and unpins all panels of a game that can no longer close them itself."""
    await connection.execute(delete(outbox).where(outbox.c.game == game, _of_kind(Panel, Repost)))
    rows = await connection.execute(delete(panels).where(panels.c.game == game).returning(panels))
    unpins = [
        Pin(to=Address(row.chat, row.topic or None), message=row.message, pinned=False)
        for row in rows
        if '"pinned":true' in row.payload
    ]
    await enqueue(connection, unpins, now)


async def forget_recipient(connection: AsyncConnection, game: str, chat: int) -> None:
    """Drops all that a game has for one person, who was replaced."""
    await _withdraw(connection, (outbox.c.game == game) & (outbox.c.chat == chat))
    await connection.execute(delete(panels).where(panels.c.game == game, panels.c.chat == chat))


async def forget_chat(connection: AsyncConnection, chat: int) -> None:
    """Drops all that waits for a chat, and all that is kept of its panels."""
    await _withdraw(connection, outbox.c.chat == chat)
    await connection.execute(delete(panels).where(panels.c.chat == chat))


async def retry_parked(connection: AsyncConnection, chat: int) -> None:
    """Tries a chat's parked messages at once, since the bot may be able to write there again."""
    parked = (outbox.c.chat == chat) & outbox.c.parked_until.is_not(None)
    await connection.execute(update(outbox).where(parked).values(parked_until=0, fresh=True))
    announce_enqueue(connection)


async def unpark(connection: AsyncConnection, address: Address) -> None:
    """Makes an address's parked messages ordinary ones again."""
    parked = addressed_to(address) & outbox.c.parked_until.is_not(None)
    await connection.execute(update(outbox).where(parked).values(parked_until=None, fresh=True))
    announce_enqueue(connection)


async def message_of_panel(connection: AsyncConnection, chat: int, key: str) -> int | None:
    """The id of a panel's message: None until it has been sent, and after it has closed."""
    query = select(panels.c.message).where(panels.c.chat == chat, panels.c.key == key)
    message: int | None = await connection.scalar(query)
    return message


def addressed_to(address: Address) -> ColumnElement[bool]:
    return (outbox.c.chat == address.chat) & (outbox.c.topic == (address.topic or 0))


def dump(message: Queued) -> str:
    return _adapter(_STORED_NAMES[type(message)]).dump_json(message, exclude_defaults=True).decode()


# A row is read again at each plan of its chat, and a panel for as long as it is open.
@lru_cache(maxsize=512)
def load(kind: str, payload: str) -> Queued:
    message: Queued = _adapter(kind).validate_json(payload)
    return message


@cache
def _adapter(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(_KINDS[kind])


def _of_kind(*kinds: type[Queued]) -> ColumnElement[bool]:
    return outbox.c.kind.in_([_STORED_NAMES[kind] for kind in kinds])


async def _readdress(connection: AsyncConnection, rows: ColumnElement[bool], **to: int) -> None:
    # A message's number means another message, or none, at the new address.
    await _withdraw(connection, rows & _of_kind(Edit, Deletion, Reaction, Repost, Pin, Removal))
    await connection.execute(update(outbox).where(rows).values(**to, fresh=True, parked_until=None))


async def _withdraw(connection: AsyncConnection, rows: ColumnElement[bool]) -> None:
    await connection.execute(delete(outbox).where(rows, ~outbox.c.holds_clock))
    await connection.execute(
        update(outbox).where(rows).values(kind=WITHDRAWN, payload="", fresh=True, parked_until=None)
    )
    announce_enqueue(connection)
