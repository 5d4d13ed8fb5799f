"""A campaign notes when its GM was told that the bot's user is missing"""

import sqlalchemy as sa
from alembic import op

revision = "0002_discord1"
down_revision = "0002_bbow1"


def upgrade() -> None:
    op.add_column("campaigns", sa.Column("warned_at", sa.DateTime(timezone=True), nullable=True))


def downgrade() -> None:
    op.drop_column("campaigns", "warned_at")
