"""Who opened each open game. Games that are open already count towards nobody's share."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("games", sa.Column("opener", sa.BigInteger()))
    op.create_index("games_by_opener", "games", ["opener"])
