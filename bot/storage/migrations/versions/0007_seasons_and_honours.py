"""Seasons with their own ratings, and the honours of each result."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("results", sa.Column("honours", sa.Text()))
    op.create_table(
        "seasons",
        sa.Column("chat", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("number", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("started_at", sa.Double(), nullable=False),
        sa.Column("ends_on", sa.Date()),
        sa.Column("ended_at", sa.Double()),
        sa.Column("topic", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "season_ratings",
        sa.Column("chat", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("season", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("mode", sa.String(), primary_key=True),
        sa.Column("person", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("mu", sa.Double(), nullable=False),
        sa.Column("sigma", sa.Double(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("final_place", sa.Integer()),
    )
    op.create_index("season_ratings_by_person", "season_ratings", ["person"])
