"""Upgrades and claims that work, more of downtime, and words on factions and cohorts"""

import sqlalchemy as sa
from alembic import op

revision = "0002_between1"
down_revision = "0002_packs1"

_NEW_COLUMNS = (
    ("upgrades", "text", sa.Text(), ""),
    ("upgrades", "boxes_left", sa.Integer(), "0"),
    # Their tables add these bonuses by hand, so what is already stored stays words.
    ("upgrades", "words_only", sa.Boolean(), sa.true()),
    ("claims", "words_only", sa.Boolean(), sa.true()),
    ("factions", "text", sa.Text(), ""),
    ("factions", "secret", sa.Text(), ""),
    ("cohorts", "edges", sa.Text(), ""),
    ("cohorts", "flaws", sa.Text(), ""),
    ("crews", "hunting_grounds", sa.Text(), ""),
    ("activities_taken", "spare", sa.Boolean(), sa.false()),
)
_FIRST_ACTIVITIES = "'vice', 'recover', 'acquire', 'gather', 'heat', 'project', 'train'"
_ALREADY_APPLIED = (
    "'insighttraining', 'prowesstraining', 'resolvetraining', 'playbooktraining', "
    "'vault', 'secondvault', 'mastery'"
)


def upgrade() -> None:
    for table, name, kind, value in _NEW_COLUMNS:
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default=value))
    for table in dict.fromkeys(table for table, *_ in _NEW_COLUMNS):
        with op.batch_alter_table(table) as batch:
            for name in (name for owner, name, *_ in _NEW_COLUMNS if owner == table):
                batch.alter_column(name, server_default=None)
    op.execute(f"UPDATE upgrades SET words_only = false WHERE folded IN ({_ALREADY_APPLIED})")
    with op.batch_alter_table("upgrades") as batch:
        batch.create_check_constraint(
            op.f("ck_upgrades_boxes_left"), "boxes_left BETWEEN 0 AND 9999"
        )

    # A campaign's packs now say which attributes and tracks there are.
    for table, column in (("ballots", "attribute"), ("awards", "track")):
        with op.batch_alter_table(table) as batch:
            batch.drop_constraint(op.f(f"ck_{table}_{column}"), type_="check")
    with op.batch_alter_table("activities_taken") as batch:
        batch.drop_constraint(op.f("ck_activities_taken_track"), type_="check")
        batch.drop_constraint(op.f("ck_activities_taken_activity"), type_="check")
        batch.create_check_constraint(
            op.f("ck_activities_taken_activity"),
            f"activity IN ({_FIRST_ACTIVITIES}, 'craft', 'ritual', 'cohort')",
        )

    op.create_table(
        "boons_taken",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("boon", sa.Text(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character_id"],
            ["characters.campaign_id", "characters.id"],
            name=op.f("fk_boons_taken_campaign_id_character_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_boons_taken_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_boons_taken")),
    )


def downgrade() -> None:
    op.drop_table("boons_taken")
    op.execute("DELETE FROM activities_taken WHERE activity IN ('craft', 'ritual', 'cohort')")
    attributes = "'insight', 'prowess', 'resolve'"
    with op.batch_alter_table("activities_taken") as batch:
        batch.drop_constraint(op.f("ck_activities_taken_activity"), type_="check")
    for table, column, values in (
        ("ballots", "attribute", attributes),
        ("awards", "track", f"{attributes}, 'playbook'"),
        ("activities_taken", "track", f"{attributes}, 'playbook'"),
        ("activities_taken", "activity", _FIRST_ACTIVITIES),
    ):
        with op.batch_alter_table(table) as batch:
            batch.create_check_constraint(op.f(f"ck_{table}_{column}"), f"{column} IN ({values})")
    with op.batch_alter_table("upgrades") as batch:
        batch.drop_constraint(op.f("ck_upgrades_boxes_left"), type_="check")
    for table, name, *_ in _NEW_COLUMNS:
        with op.batch_alter_table(table) as batch:
            batch.drop_column(name)
