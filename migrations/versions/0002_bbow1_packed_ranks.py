"""A BBOW character may keep their ranks in one text"""

import sqlalchemy as sa
from alembic import op

revision = "0002_bbow1"
down_revision = "0002_score1"


def upgrade() -> None:
    op.add_column("bbow_characters", sa.Column("packed_ranks", sa.Text(), nullable=True))


def downgrade() -> None:
    packed = sa.text("SELECT 1 FROM bbow_characters WHERE packed_ranks IS NOT NULL LIMIT 1")
    if op.get_bind().scalar(packed):
        raise RuntimeError("Some NPCs would lose their ranks. Restore a backup instead.")
    op.drop_column("bbow_characters", "packed_ranks")
