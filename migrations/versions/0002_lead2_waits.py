"""Cards note whom they wait on, and a clock can hide its progress"""

import sqlalchemy as sa
from alembic import op

revision = "0002_lead2"
down_revision = "0002_between1"

_TIMES = ("awaited_at", "nudged_at", "reminded_at")


def upgrade() -> None:
    op.add_column("cards", sa.Column("awaited", sa.Text(), nullable=True))
    for column in _TIMES:
        op.add_column("cards", sa.Column(column, sa.BigInteger(), nullable=True))
    op.add_column(
        "clocks", sa.Column("veiled", sa.Boolean(), nullable=False, server_default=sa.false())
    )


def downgrade() -> None:
    op.drop_column("clocks", "veiled")
    for column in ("awaited", *_TIMES):
        op.drop_column("cards", column)
