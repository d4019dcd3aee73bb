"""A referee's draft keeps its formatting and its photo."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("drafts", sa.Column("html", sa.Text()))
    op.add_column("drafts", sa.Column("photo", sa.Text()))
