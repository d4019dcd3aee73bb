"""Games and their events."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, bindparam, delete, func, insert, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.messages import Address
from bot.storage.packing import pack, unpack
from bot.storage.schema import events, games, parts
from bot.table.state import Stage, Table
from engine import Event

# The version of a game's stored state. Raise it, with a migration, when old states need changing.
FORMAT = 1

_TABLE = TypeAdapter(Table)
_EVENT = TypeAdapter(Event)
_WRITTEN_OFF = "unreadable"
# The status of the bare row that a finished game leaves when it is deleted.
DELETED = "deleted"
_GAMES_LOOKED_BACK = 200
_IS_OPEN = games.c.ended_at.is_(None)

# Building a statement costs more than running it, so the commonest are built once.
_GAME = games.c.id == bindparam("game")
_LOCK = (
    select(games.c.id, games.c.state)
    .where(games.c.id.in_(bindparam("ids", expanding=True)))
    .where(games.c.status != _WRITTEN_OFF, games.c.status != DELETED)
    .order_by(games.c.id)
    .with_for_update()
)
_READ = select(games.c.state).where(_GAME)
_SAVE = update(games).where(_GAME)
_CHAT_OF = select(games.c.chat).where(_GAME)
_NEXT_DUE = select(func.min(games.c.due_at))
_ALL_DUE = select(games.c.id).where(games.c.due_at <= bindparam("now")).order_by(games.c.due_at)
_DUE = _ALL_DUE.limit(bindparam("most"))
_CLAIM_DUE = _ALL_DUE.where(games.c.id.in_(bindparam("ids", expanding=True))).with_for_update(
    skip_locked=True
)
_ADD_EVENTS = insert(events)
_PACKED_EVENTS = select(games.c.packed_events).where(_GAME)
_EVENTS_OF = select(events.c.event).where(events.c.game == bindparam("game")).order_by(events.c.id)


@dataclass(frozen=True)
class Summary:
    id: str
    chat: int
    topic: int
    mode: str
    pace: str
    status: str
    phase: str | None
    winner: str | None
    due_at: float | None


def encode(table: Table) -> str:
    """The state as JSON, compressed once the game is over."""
    state = _TABLE.dump_json(table).decode()
    return pack(state) if table.stage == Stage.OVER else state


def decode(state: str) -> Table:
    """Raises ValueError for a damaged state."""
    return _TABLE.validate_json(unpack(state))


async def lock(connection: AsyncConnection, ids: Collection[str]) -> dict[str, str]:
    """The stored states. Locking in one order keeps two workers from waiting for each other."""
    rows = await connection.execute(_LOCK, {"ids": list(ids)})
    return {row.id: row.state for row in rows}


async def read(connection: AsyncConnection, game: str) -> Table | None:
    state = await connection.scalar(_READ, {"game": game})
    return decode(state) if state else None


async def read_if_whole(connection: AsyncConnection, game: str) -> Table | None:
    """None also for a damaged state."""
    with suppress(ValueError):
        return await read(connection, game)
    return None


async def latest_places(
    connection: AsyncConnection, person: int, most: int
) -> list[tuple[str, int]]:
    """The latest game, with its chat, of each topic where he has had a part or has a game open."""
    played = select(games.c.id, games.c.chat, games.c.topic, games.c.opened_at)
    rows = [
        *await connection.execute(played.where(games.c.opener == person, _IS_OPEN)),
        *await connection.execute(
            played.join(parts, parts.c.game == games.c.id)
            .where(parts.c.person == person)
            .order_by(games.c.opened_at.desc())
            .limit(_GAMES_LOOKED_BACK)
        ),
    ]
    latest: dict[tuple[int, int], tuple[str, int]] = {}
    for row in sorted(rows, key=lambda row: -row.opened_at):
        latest.setdefault((row.chat, row.topic), (row.id, row.chat))
    return list(latest.values())[:most]


async def add(connection: AsyncConnection, table: Table, state: str) -> None:
    fixed = {"id": table.id, "opened_at": table.opened_at}
    await connection.execute(insert(games), {**fixed, **_columns(table, state)})


async def save(connection: AsyncConnection, changed: Sequence[tuple[Table, str]]) -> None:
    if changed:
        rows = [{"game": table.id, **_columns(table, state)} for table, state in changed]
        await connection.execute(_SAVE, rows)


async def save_states(connection: AsyncConnection, changed: Sequence[tuple[Table, str]]) -> None:
    """Saves games that were over already. Their rows, and not their states, follow a migration."""
    if changed:
        await connection.execute(_SAVE, [{"game": t.id, "state": state} for t, state in changed])


async def write_off(connection: AsyncConnection, game: str, now: float) -> Address | None:
    """Closes a game whose state cannot be used, and keeps that state. Says where it was open."""
    closing = update(games).where(games.c.id == game, _IS_OPEN)
    closing = closing.values(status=_WRITTEN_OFF, ended_at=now, due_at=None, opener=None)
    row = (await connection.execute(closing.returning(games.c.chat, games.c.topic))).first()
    return Address(row.chat, row.topic or None) if row else None


async def open_at(connection: AsyncConnection, address: Address) -> str | None:
    here = (games.c.chat == address.chat) & (games.c.topic == (address.topic or 0))
    return next(iter(await _ids(connection, here, _IS_OPEN)), None)


async def open_in(connection: AsyncConnection, chat: int) -> list[str]:
    return await _ids(connection, games.c.chat == chat, _IS_OPEN)


async def move_ended(connection: AsyncConnection, old: int, new: int) -> None:
    await connection.execute(update(games).where(games.c.chat == old, ~_IS_OPEN).values(chat=new))


async def chat_of(connection: AsyncConnection, game: str) -> int | None:
    chat: int | None = await connection.scalar(_CHAT_OF, {"game": game})
    return chat


async def count_live(connection: AsyncConnection) -> int:
    """The live games that take capacity: not a paused one, nor a lobby without a player."""
    has_player = select(parts.c.game).where(parts.c.game == games.c.id, parts.c.busy).exists()
    is_ticking = (games.c.status == "running") | ((games.c.status == "lobby") & has_player)
    counted = select(func.count()).where(games.c.pace == "live", _IS_OPEN, is_ticking)
    return await connection.scalar(counted) or 0


async def opened_by(connection: AsyncConnection, person: int) -> list[str]:
    """The open games that count towards his share."""
    return await _ids(connection, games.c.opener == person, _IS_OPEN)


async def due(connection: AsyncConnection, now: float, most: int) -> list[str]:
    """The games whose timers have been due for longest."""
    return list(await connection.scalars(_DUE, {"now": now, "most": most}))


async def claim_due(connection: AsyncConnection, now: float, ids: Collection[str]) -> list[str]:
    """Locks those of these games that are still due, and that no other worker is busy with."""
    return list(await connection.scalars(_CLAIM_DUE, {"now": now, "ids": list(ids)}))


async def next_due(connection: AsyncConnection) -> float | None:
    due: float | None = await connection.scalar(_NEXT_DUE)
    return due


async def hit_by_outage(connection: AsyncConnection, forum_before: float) -> list[str]:
    is_hit = or_((games.c.pace == "live") & _IS_OPEN, games.c.due_at < forum_before)
    return await _ids(connection, is_hit)


async def summaries(connection: AsyncConnection) -> list[Summary]:
    columns = [games.c[name] for name in Summary.__dataclass_fields__]
    rows = await connection.execute(select(*columns).order_by(games.c.opened_at, games.c.id))
    return [Summary(*row) for row in rows]


async def add_events(connection: AsyncConnection, new: Sequence[tuple[str, Event]]) -> None:
    if new:
        rows = [{"game": game, "event": _EVENT.dump_json(event).decode()} for game, event in new]
        await connection.execute(_ADD_EVENTS, rows)


async def history(connection: AsyncConnection, game: str) -> list[Event]:
    stored: Sequence[str] = (await connection.scalars(_EVENTS_OF, {"game": game})).all()
    if not stored and (packed := await connection.scalar(_PACKED_EVENTS, {"game": game})):
        stored = unpack(packed).split("\n")
    return [_EVENT.validate_json(event) for event in stored]


async def pack_events(connection: AsyncConnection, game: str) -> None:
    """Moves a finished game's events into its own row, compressed."""
    if stored := (await connection.scalars(_EVENTS_OF, {"game": game})).all():
        await connection.execute(delete(events).where(events.c.game == game))
        await connection.execute(_SAVE, {"game": game, "packed_events": pack("\n".join(stored))})


async def _ids(connection: AsyncConnection, *conditions: ColumnElement[bool]) -> list[str]:
    return sorted(await connection.scalars(select(games.c.id).where(*conditions)))


def _columns(table: Table, state: str) -> dict[str, object]:
    game, timer = table.dealt, table.timetable.next()
    return {
        "chat": table.place.address.chat,
        "topic": table.place.address.topic or 0,
        "mode": table.setup.mode,
        "pace": table.setup.pace,
        "status": table.status,
        "phase": str(game.phase) if game else None,
        "winner": game.winner if game else None,
        "ended_at": table.ended_at,
        "opener": None if table.ending else table.hosting.opener,
        "due_at": timer[1] if timer else None,
        "format": FORMAT,
        "state": state,
    }
