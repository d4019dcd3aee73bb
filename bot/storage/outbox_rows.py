"""The sender's side of the outbox: a chat's waiting messages, and what became of them."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError
from sqlalchemy import BindParameter, Row, bindparam, delete, func, select, true, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.messages import Address, Panel
from bot.storage.outbox import WITHDRAWN, Queued, addressed_to, dump, load
from bot.storage.schema import outbox, panels
from bot.storage.upserts import overwrite

log = logging.getLogger(__name__)

# Both databases limit the number of values in a statement.
_MOST_VALUES = 2000

_FRESH = outbox.c.fresh == true()
_TAKE_FRESH = update(outbox).where(_FRESH).values(fresh=False).returning(outbox.c.chat)
_ANY_FRESH = select(outbox.c.id).where(_FRESH).limit(1)
_CHATS: BindParameter[Any] = bindparam("chats", expanding=True)
_ROWS = select(outbox).where(outbox.c.chat.in_(_CHATS)).order_by(outbox.c.chat, outbox.c.id)
_PANELS = select(panels).where(panels.c.chat.in_(_CHATS))
_REMOVE = (
    delete(outbox)
    .where(outbox.c.id.in_(bindparam("ids", expanding=True)))
    # Adding 0 keeps the planner on the ids, however long the chats' queues are.
    .where((outbox.c.chat + 0).in_(_CHATS))
    .returning(outbox.c.id, outbox.c.kind)
)


@dataclass(slots=True, eq=False)
class OutboxRow:
    """A row of the outbox. `to` is where it goes now; a group can move after it was written."""

    id: int
    to: Address
    game: str | None
    holds_clock: bool
    queued_at: float
    parked_until: float | None
    # None if it was withdrawn, or cannot be read.
    message: Queued | None
    # `queued_at` on the steady clock. The chat's queue fills it in.
    since: float = 0


@dataclass(frozen=True, slots=True)
class ShownPanel:
    """A panel as it stands in its chat."""

    message: int
    panel: Panel


@dataclass(slots=True)
class ChatOutbox:
    """One chat's waiting rows, oldest first, and its panels by key."""

    rows: list[OutboxRow] = field(default_factory=list)
    panels: dict[str, ShownPanel] = field(default_factory=dict)


async def take_fresh(connection: AsyncConnection) -> set[int]:
    """The chats that have got rows since the last call."""
    return set(await connection.scalars(_TAKE_FRESH))


async def has_fresh(connection: AsyncConnection) -> bool:
    return await connection.scalar(_ANY_FRESH) is not None


async def chats_already_noticed(connection: AsyncConnection) -> set[int]:
    """The chats whose rows an earlier sender had seen, and so may have sent."""
    return set(await connection.scalars(select(outbox.c.chat).where(~_FRESH).distinct()))


async def read_chats(connection: AsyncConnection, chats: Collection[int]) -> dict[int, ChatOutbox]:
    boxes = {chat: ChatOutbox() for chat in sorted(chats)}
    for some in _batches(list(boxes)):
        for row in await connection.execute(_ROWS, {"chats": some}):
            boxes[row.chat].rows.append(_outbox_row(row))
    for some in _batches([chat for chat, box in boxes.items() if box.rows]):
        for row in await connection.execute(_PANELS, {"chats": some}):
            if isinstance(panel := _read("Panel", row.payload), Panel):
                boxes[row.chat].panels[row.key] = ShownPanel(row.message, panel)
    return boxes


async def remove(connection: AsyncConnection, rows: Sequence[OutboxRow]) -> set[int]:
    """Returns the ids of those that were still wanted. One that moved to another chat stays."""
    wanted: set[int] = set()
    for some in _batches(rows):
        values = {"ids": [each.id for each in some], "chats": [each.to.chat for each in some]}
        removed = await connection.execute(_REMOVE, values)
        wanted.update(row.id for row in removed if row.kind != WITHDRAWN)
    return wanted


async def rewrite(connection: AsyncConnection, row: OutboxRow, message: Queued) -> None:
    wanted = (outbox.c.id == row.id) & (outbox.c.kind != WITHDRAWN)
    await connection.execute(update(outbox).where(wanted).values(payload=dump(message)))


async def park(connection: AsyncConnection, address: Address, until: float | None) -> None:
    await connection.execute(update(outbox).where(addressed_to(address)).values(parked_until=until))


async def is_parked(connection: AsyncConnection, address: Address) -> bool:
    query = select(outbox.c.id).where(addressed_to(address), outbox.c.parked_until.is_not(None))
    return await connection.scalar(query.limit(1)) is not None


async def release_holds(connection: AsyncConnection, chat: int) -> set[str]:
    """Lets no game's clock wait for this chat any longer, and returns the games that did."""
    holding = update(outbox).where(outbox.c.chat == chat, outbox.c.holds_clock == true())
    return set(await connection.scalars(holding.values(holds_clock=False).returning(outbox.c.game)))


async def games_holding(connection: AsyncConnection, games: Collection[str]) -> set[str]:
    """Those of the games whose clock still waits for a message."""
    query = select(outbox.c.game).where(outbox.c.game.in_(games), outbox.c.holds_clock == true())
    return set(await connection.scalars(query.distinct()))


async def save_panels(
    connection: AsyncConnection, shown: Sequence[tuple[Address, ShownPanel]]
) -> None:
    if not shown:
        return
    rows = [
        {
            "chat": to.chat,
            "key": each.panel.key,
            "topic": to.topic or 0,
            "game": each.panel.game,
            "message": each.message,
            "payload": dump(each.panel),
        }
        for to, each in shown
    ]
    await connection.execute(overwrite(connection, panels), rows)


async def forget_panel(connection: AsyncConnection, chat: int, key: str) -> None:
    await connection.execute(delete(panels).where(panels.c.chat == chat, panels.c.key == key))


async def backlog(connection: AsyncConnection) -> tuple[int, float | None]:
    """How many rows wait, parked ones aside, and when the oldest was queued."""
    query = select(func.count(), func.min(outbox.c.queued_at))
    count, oldest = (await connection.execute(query.where(outbox.c.parked_until.is_(None)))).one()
    return count, oldest


def _outbox_row(row: Row[Any]) -> OutboxRow:
    message = None if row.kind == WITHDRAWN else _read(row.kind, row.payload)
    to = Address(row.chat, row.topic or None)
    return OutboxRow(
        row.id, to, row.game, row.holds_clock, row.queued_at, row.parked_until, message
    )


def _read(kind: str, payload: str) -> Queued | None:
    try:
        return load(kind, payload)
    except (KeyError, ValidationError):
        log.error("A stored message of kind %s cannot be read, and is dropped.", kind)
        return None


def _batches(values: Sequence[Any]) -> list[Sequence[Any]]:
    return [values[at : at + _MOST_VALUES] for at in range(0, len(values), _MOST_VALUES)]
