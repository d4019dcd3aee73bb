"""Jobs, bans, flags, usage counts, plans and standing `/nextgame` requests."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_GAMES_AT_A_TIME = 500


def upgrade() -> None:
    for name, kind, default in (
        ("standing", sa.Boolean(), sa.false()),
        ("calls", sa.Integer(), "0"),
        ("first_call_at", sa.Double(), "0"),
    ):
        op.add_column("waiting_list", _column(name, kind, server_default=default))
    op.create_index("waiting_list_by_person", "waiting_list", ["person"])
    op.create_table(
        "plans",
        _key("id", sa.String()),
        _column("chat", sa.BigInteger()),
        sa.Column("host", sa.BigInteger()),
        _column("state", sa.Text()),
        sa.Index("plans_by_chat", "chat"),
        sa.Index("plans_by_host", "host"),
    )
    op.create_table(
        "sign_ups",
        _key("plan", sa.String()),
        _key("person", sa.BigInteger()),
        _column("name", sa.Text()),
        _column("since", sa.Double()),
        sa.Index("sign_ups_by_person", "person"),
    )
    op.create_table(
        "jobs",
        _key("chat", sa.BigInteger()),
        _key("kind", sa.String()),
        _key("subject", sa.String()),
        _column("due_at", sa.Double()),
        _column("data", sa.Text()),
        _column("failures", sa.Integer()),
        sa.Index("jobs_by_due", "due_at"),
    )
    op.create_table("access", _key("id", sa.BigInteger()), _column("banned", sa.Boolean()))
    op.create_table("flags", _key("name", sa.String()), _column("value", sa.Text()))
    op.create_table(
        "usage",
        _key("day", sa.Integer()),
        _key("mode", sa.String()),
        _key("language", sa.String()),
        *(_column(name, sa.Integer()) for name in ("games", "groups", "players")),
    )
    log = op.create_table(
        "usage_log",
        _key("game", sa.String()),
        _key("person", sa.BigInteger()),
        _column("chat", sa.BigInteger()),
        _column("day", sa.Integer()),
        _column("mode", sa.String()),
        _column("language", sa.String()),
    )
    _log_past_games(log)


def _log_past_games(log: sa.Table) -> None:
    connection, last = op.get_bind(), ""
    query = sa.text(
        "SELECT id, chat, mode, ended_at, state FROM games WHERE id > :last"
        " AND ended_at IS NOT NULL AND phase IS NOT NULL AND status != 'unreadable'"
        " ORDER BY id LIMIT :most"
    )
    while games := connection.execute(query, {"last": last, "most": _GAMES_AT_A_TIME}).all():
        rows = []
        for game in games:
            language, players = _language_and_players(game.state)
            shared = {"game": game.id, "chat": game.chat, "mode": game.mode, "language": language}
            day = int(game.ended_at // 86400)
            rows += [shared | {"day": day, "person": person} for person in {0, *players}]
        connection.execute(log.insert(), rows)
        last = games[-1].id


def _language_and_players(state: str) -> tuple[str, list[int]]:
    try:
        table = json.loads(state)
        people = [each for chair in table["chairs"] for each in (chair["person"], *chair["former"])]
        return table["setup"]["language"], [person["id"] for person in people if person]
    except (ValueError, KeyError, TypeError):
        # One damaged game must not keep the bot from starting.
        return "en", []


def _column(name: str, kind: Any, **more: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, **more)


def _key(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)
