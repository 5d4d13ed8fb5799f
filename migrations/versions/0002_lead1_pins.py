"""Pins take the place of the board's two columns, and the GM gets an inbox"""

import sqlalchemy as sa
from alembic import op

revision = "0002_lead1"
down_revision = "0002_data1"


def upgrade() -> None:
    op.create_table(
        "pins",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("view", sa.Text(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("fk_pins_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "view", name=op.f("pk_pins")),
    )
    op.execute(
        "INSERT INTO pins SELECT id, 'board:all', board_channel_id, board_message_id FROM campaigns "
        "WHERE board_channel_id IS NOT NULL AND board_message_id IS NOT NULL"
    )
    # In place: rebuilding this table would lose SQLite's record of the ids that are spent.
    op.drop_column("campaigns", "board_channel_id")
    op.drop_column("campaigns", "board_message_id")
    op.add_column("campaigns", sa.Column("unheard_from", sa.Integer(), nullable=True))


def downgrade() -> None:
    op.drop_column("campaigns", "unheard_from")
    op.add_column("campaigns", sa.Column("board_channel_id", sa.BigInteger(), nullable=True))
    op.add_column("campaigns", sa.Column("board_message_id", sa.BigInteger(), nullable=True))
    op.drop_table("pins")
