"""Stored campaigns of published Blades keep resistance that avoids"""

from alembic import op

revision = "0002_score1"
down_revision = "0002_lead2"


def upgrade() -> None:
    op.execute("UPDATE campaigns SET last_id = last_id + 1 WHERE game = 'blades'")
    op.execute(
        "INSERT INTO settings (campaign_id, id, name, value) "
        "SELECT id, last_id, 'resistance', 'avoid' FROM campaigns WHERE game = 'blades'"
    )


def downgrade() -> None:
    op.execute("DELETE FROM settings WHERE name = 'resistance'")
