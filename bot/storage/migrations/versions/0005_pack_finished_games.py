"""Compresses the state and the events of games that are over."""

import base64
import zlib

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_GAMES_AT_A_TIME = 200


def upgrade() -> None:
    op.add_column("games", sa.Column("packed_events", sa.Text()))
    connection, last = op.get_bind(), ""
    games = sa.table(
        "games", *map(sa.column, ("id", "ended_at", "status", "state", "packed_events"))
    )
    events = sa.table("events", *map(sa.column, ("id", "game", "event")))
    # A game that was closed as unreadable is kept as it is, for whoever wants to repair it.
    is_over = (games.c.ended_at.is_not(None), games.c.status != "unreadable")
    some = sa.select(games.c.id, games.c.state).where(*is_over).order_by(games.c.id)
    while rows := connection.execute(some.where(games.c.id > last).limit(_GAMES_AT_A_TIME)).all():
        last, theirs = rows[-1].id, events.c.game.in_([row.id for row in rows])
        histories: dict[str, list[str]] = {row.id: [] for row in rows}
        stored = sa.select(events.c.game, events.c.event).where(theirs).order_by(events.c.id)
        for game, event in connection.execute(stored):
            histories[game].append(event)
        connection.execute(events.delete().where(theirs))
        packed = [
            {"game": id_, "state": _pack(state), "packed_events": _pack("\n".join(histories[id_]))}
            for id_, state in rows
        ]
        connection.execute(games.update().where(games.c.id == sa.bindparam("game")), packed)


def _pack(text: str) -> str:
    return text and "zlib:" + base64.b64encode(zlib.compress(text.encode())).decode()
