"""Filling a database quickly, with copies of a game that was really played."""

import sqlite3
from collections.abc import Sequence

from benchmarks.rig.world import World
from bot.playground.scripted import Party
from bot.storage.packing import is_packed, pack, unpack

# Each table that holds something of a game, and the column that says which game.
_OWNERS = {"games": "id"} | dict.fromkeys(("events", "parts", "results", "panels"), "game")
_COUNTED_UP = ("events",)
# Beyond the ids that the stand-in gives out, and of as many digits.
_FIRST_PERSON, _FIRST_GROUP = 6_000_000_000, -1_007_000_000_000


def copy_game(world: World, party: Party, copies: int) -> None:
    """Each copy has its own id, group and players."""
    game = world.table(party.group).id
    people = [user.person.id for user in party.users]
    with world.sql() as database:
        rows = {table: _rows(database, table, game) for table in _OWNERS}
        (first,) = database.execute("SELECT count(*) FROM games").fetchone()
        for number in range(first, first + copies):
            ids = {old: _FIRST_PERSON + 30 * number + seat for seat, old in enumerate(people)}
            known = [(person,) for person in ids.values()]
            database.executemany("INSERT INTO people (id, reachable) VALUES (?, 1)", known)
            changes: dict[object, object] = {game: f"{number:09}"}
            changes.update([*ids.items(), (party.group.id, _FIRST_GROUP - number)])
            for table, originals in rows.items():
                _insert(database, table, [_changed(row, changes) for row in originals])


def add_chat_lines(world: World, lines_a_game: int) -> None:
    """Of the secret chat, which is the only chat that the bot keeps."""
    line = "I think we should leave the doctor alone tonight and go for the quiet one instead."
    adding = "INSERT INTO link_lines (game, link, speaker, text) SELECT id, 'mafia', 'Ann', ?"
    with world.sql() as database:
        database.executemany(f"{adding} FROM games WHERE ended_at IS NULL", [[line]] * lines_a_game)


def _rows(database: sqlite3.Connection, table: str, game: str) -> list[dict[str, object]]:
    found = database.execute(f"SELECT * FROM {table} WHERE {_OWNERS[table]} = ?", [game])
    names = [column[0] for column in found.description]
    rows = [dict(zip(names, row, strict=True)) for row in found]
    return [row | {"id": None} for row in rows] if table in _COUNTED_UP else rows


def _changed(row: dict[str, object], changes: dict[object, object]) -> list[object]:
    values = []
    for name, value in row.items():
        if isinstance(value, str) and name in ("state", "payload", "key"):
            text = unpack(value)
            for old, new in changes.items():
                text = text.replace(str(old), str(new))
            value = pack(text) if is_packed(value) else text
        values.append(changes.get(value, value))
    return values


def _insert(database: sqlite3.Connection, table: str, rows: Sequence[Sequence[object]]) -> None:
    if rows:
        database.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(rows[0]))})", rows)
