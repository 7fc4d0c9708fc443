"""Tables, their seats and keys, and their journals."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def _table_id() -> sa.Column[str]:
    return sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("invitation", sa.Text, nullable=False, unique=True),
        sa.Column("archived", sa.Boolean, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
    )
    op.create_table(
        "seats",
        _table_id(),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("is_gm", sa.Boolean, nullable=False),
        sa.Column("real_dice", sa.Boolean, nullable=False),
        sa.Column("joined", sa.Double, nullable=False),
    )
    op.create_table(
        "keys", sa.Column("hash", sa.Text, primary_key=True), _table_id(), sa.Column("seat_id", sa.Text, nullable=False)
    )
    op.create_table(
        "entries",
        _table_id(),
        sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("words", sa.Text, nullable=False),
        sa.UniqueConstraint("table_id", "id", name="one_entry_a_key"),
    )
    op.create_table("snapshots", _table_id(), sa.Column("body", sa.Text, nullable=False))
    op.create_table(
        "files",
        _table_id(),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
