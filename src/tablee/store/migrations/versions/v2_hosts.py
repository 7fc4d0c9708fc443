"""The host's keys, and the mark that commands leave for a running server."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table("hosts", sa.Column("hash", sa.Text, primary_key=True))
    op.create_table("notices", sa.Column("id", sa.Text, primary_key=True))
