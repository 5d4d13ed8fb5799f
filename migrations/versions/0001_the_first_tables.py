"""The first tables"""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "campaigns",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.String(length=80), nullable=False),
        sa.Column("folded", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("creator_id", sa.BigInteger(), nullable=True),
        sa.Column("last_id", sa.Integer(), nullable=False),
        sa.Column("board_channel_id", sa.BigInteger(), nullable=True),
        sa.Column("board_message_id", sa.BigInteger(), nullable=True),
        sa.Column("left_at", sa.DateTime(timezone=True), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_campaigns")),
        sa.UniqueConstraint("guild_id", "folded", name=op.f("uq_campaigns_guild_id_folded")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "bbow_bloodlines",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.String(length=80), nullable=False),
        sa.Column("folded", sa.Text(), nullable=False),
        sa.Column("swiftness_bonus", sa.Integer(), nullable=False),
        sa.Column("dexterity_bonus", sa.Integer(), nullable=False),
        sa.Column("force_bonus", sa.Integer(), nullable=False),
        sa.Column("physique_bonus", sa.Integer(), nullable=False),
        sa.Column("willpower_bonus", sa.Integer(), nullable=False),
        sa.Column("cognition_bonus", sa.Integer(), nullable=False),
        sa.Column("personality_bonus", sa.Integer(), nullable=False),
        sa.Column("powers", sa.Text(), nullable=False),
        sa.CheckConstraint(
            "cognition_bonus BETWEEN -100 AND 100", name=op.f("ck_bbow_bloodlines_cognition_bonus")
        ),
        sa.CheckConstraint(
            "dexterity_bonus BETWEEN -100 AND 100", name=op.f("ck_bbow_bloodlines_dexterity_bonus")
        ),
        sa.CheckConstraint(
            "force_bonus BETWEEN -100 AND 100", name=op.f("ck_bbow_bloodlines_force_bonus")
        ),
        sa.CheckConstraint(
            "personality_bonus BETWEEN -100 AND 100",
            name=op.f("ck_bbow_bloodlines_personality_bonus"),
        ),
        sa.CheckConstraint(
            "physique_bonus BETWEEN -100 AND 100", name=op.f("ck_bbow_bloodlines_physique_bonus")
        ),
        sa.CheckConstraint(
            "swiftness_bonus BETWEEN -100 AND 100", name=op.f("ck_bbow_bloodlines_swiftness_bonus")
        ),
        sa.CheckConstraint(
            "willpower_bonus BETWEEN -100 AND 100", name=op.f("ck_bbow_bloodlines_willpower_bonus")
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_bbow_bloodlines_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_bbow_bloodlines")),
        sa.UniqueConstraint(
            "campaign_id", "folded", name=op.f("uq_bbow_bloodlines_campaign_id_folded")
        ),
    )
    op.create_table(
        "cards",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("state", sa.JSON(), nullable=False),
        sa.Column("author_id", sa.BigInteger(), nullable=True),
        sa.Column("channel_id", sa.BigInteger(), nullable=True),
        sa.Column("message_id", sa.BigInteger(), nullable=True),
        sa.CheckConstraint("status IN ('open', 'done', 'cancelled')", name=op.f("ck_cards_status")),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("fk_cards_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_cards")),
    )
    with op.batch_alter_table("cards", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_cards_campaign_id_status_kind"),
            ["campaign_id", "status", "kind"],
            unique=False,
        )

    op.create_table(
        "characters",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.String(length=80), nullable=False),
        sa.Column("folded", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("owner_id", sa.BigInteger(), nullable=True),
        sa.Column("npc", sa.Boolean(), nullable=False),
        sa.Column("picked", sa.Integer(), nullable=False),
        sa.Column("retired", sa.Boolean(), nullable=False),
        sa.Column("look", sa.Text(), nullable=False),
        sa.Column("background", sa.Text(), nullable=False),
        sa.Column("contacts", sa.Text(), nullable=False),
        sa.Column("abilities", sa.Text(), nullable=False),
        sa.Column("items", sa.Text(), nullable=False),
        sa.Column("portrait", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_characters_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_characters")),
        sa.UniqueConstraint("campaign_id", "folded", name=op.f("uq_characters_campaign_id_folded")),
    )
    with op.batch_alter_table("characters", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_characters_campaign_id_owner_id"),
            ["campaign_id", "owner_id"],
            unique=False,
        )

    op.create_table(
        "cohorts",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.String(length=80), nullable=False),
        sa.Column("folded", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("elite", sa.Boolean(), nullable=False),
        sa.Column("harm", sa.Integer(), nullable=False),
        sa.CheckConstraint("kind IN ('gang', 'expert')", name=op.f("ck_cohorts_kind")),
        sa.CheckConstraint("harm BETWEEN 0 AND 4", name=op.f("ck_cohorts_harm")),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_cohorts_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_cohorts")),
        sa.UniqueConstraint("campaign_id", "folded", name=op.f("uq_cohorts_campaign_id_folded")),
    )
    op.create_table(
        "crew_awards",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("item", sa.Integer(), nullable=False),
        sa.CheckConstraint("item BETWEEN 0 AND 9999", name=op.f("ck_crew_awards_item")),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_crew_awards_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_crew_awards")),
    )
    op.create_table(
        "crews",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.String(length=80), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("reputation", sa.Text(), nullable=False),
        sa.Column("lair", sa.Text(), nullable=False),
        sa.Column("contacts", sa.Text(), nullable=False),
        sa.Column("notes", sa.Text(), nullable=False),
        sa.Column("xp_items", sa.Text(), nullable=False),
        sa.Column("tier", sa.Integer(), nullable=False),
        sa.Column("strong", sa.Boolean(), nullable=False),
        sa.Column("rep", sa.Integer(), nullable=False),
        sa.Column("hold_lost", sa.Integer(), nullable=False),
        sa.Column("coin", sa.Integer(), nullable=False),
        sa.Column("heat", sa.Integer(), nullable=False),
        sa.Column("wanted", sa.Integer(), nullable=False),
        sa.Column("xp", sa.Integer(), nullable=False),
        sa.Column("advances", sa.Integer(), nullable=False),
        sa.CheckConstraint("advances BETWEEN 0 AND 2147483647", name=op.f("ck_crews_advances")),
        sa.CheckConstraint("coin BETWEEN 0 AND 2147483647", name=op.f("ck_crews_coin")),
        sa.CheckConstraint("heat BETWEEN 0 AND 9", name=op.f("ck_crews_heat")),
        sa.CheckConstraint("hold_lost BETWEEN 0 AND 2147483647", name=op.f("ck_crews_hold_lost")),
        sa.CheckConstraint("rep BETWEEN 0 AND 2147483647", name=op.f("ck_crews_rep")),
        sa.CheckConstraint("tier BETWEEN 0 AND 2147483647", name=op.f("ck_crews_tier")),
        sa.CheckConstraint("wanted BETWEEN 0 AND 4", name=op.f("ck_crews_wanted")),
        sa.CheckConstraint("xp BETWEEN 0 AND 2147483647", name=op.f("ck_crews_xp")),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name=op.f("fk_crews_campaign_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_crews")),
        sa.UniqueConstraint("campaign_id", name=op.f("uq_crews_campaign_id")),
    )
    op.create_table(
        "downtimes",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("under_way", sa.Boolean(), nullable=False),
        sa.Column("ended_at_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_downtimes_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_downtimes")),
        sa.UniqueConstraint("campaign_id", name=op.f("uq_downtimes_campaign_id")),
    )
    op.create_table(
        "entries",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("interaction_id", sa.BigInteger(), nullable=True),
        sa.Column("user_id", sa.BigInteger(), nullable=True),
        sa.Column("by_gm", sa.Boolean(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("act", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.Column("secret_summary", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("dice", sa.Text(), nullable=False),
        sa.Column("secret_dice", sa.Boolean(), nullable=False),
        sa.Column("changes", sa.JSON(), nullable=False),
        sa.Column("relied_on", sa.Text(), nullable=False),
        sa.CheckConstraint(
            "status IN ('live', 'undone', 'undo', 'final')", name=op.f("ck_entries_status")
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_entries_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "number", name=op.f("pk_entries")),
        sa.UniqueConstraint("interaction_id", name=op.f("uq_entries_interaction_id")),
    )
    with op.batch_alter_table("entries", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_entries_campaign_id_user_id_number"),
            ["campaign_id", "user_id", "number"],
            unique=False,
        )

    op.create_table(
        "factions",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.String(length=80), nullable=False),
        sa.Column("folded", sa.Text(), nullable=False),
        sa.Column("tier", sa.Integer(), nullable=False),
        sa.Column("hold", sa.Integer(), nullable=False),
        sa.Column("strong", sa.Boolean(), nullable=False),
        sa.Column("status", sa.Integer(), nullable=False),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.CheckConstraint("status BETWEEN -3 AND 3", name=op.f("ck_factions_status")),
        sa.CheckConstraint("tier BETWEEN 0 AND 9999", name=op.f("ck_factions_tier")),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_factions_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_factions")),
        sa.UniqueConstraint(
            "campaign_id", "folded", "hidden", name=op.f("uq_factions_campaign_id_folded_hidden")
        ),
    )
    op.create_table(
        "members",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("discord_id", sa.BigInteger(), nullable=False),
        sa.Column("standing", sa.Text(), nullable=False),
        sa.CheckConstraint(
            "standing IN ('gm', 'gm-role', 'barred')", name=op.f("ck_members_standing")
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_members_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_members")),
        sa.UniqueConstraint(
            "campaign_id", "discord_id", name=op.f("uq_members_campaign_id_discord_id")
        ),
    )
    op.create_table(
        "places",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("place_id", sa.BigInteger(), nullable=False),
        sa.Column("scope", sa.Text(), nullable=False),
        sa.CheckConstraint(
            "scope IN ('server', 'category', 'channel')", name=op.f("ck_places_scope")
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_places_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_places")),
        sa.UniqueConstraint(
            "guild_id", "place_id", "scope", name=op.f("uq_places_guild_id_place_id_scope")
        ),
    )
    op.create_table(
        "settings",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_settings_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_settings")),
        sa.UniqueConstraint("campaign_id", "name", name=op.f("uq_settings_campaign_id_name")),
    )
    op.create_table(
        "upgrades",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.String(length=80), nullable=False),
        sa.Column("folded", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.CheckConstraint("kind IN ('upgrade', 'ability')", name=op.f("ck_upgrades_kind")),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_upgrades_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_upgrades")),
        sa.UniqueConstraint("campaign_id", "folded", name=op.f("uq_upgrades_campaign_id_folded")),
    )
    op.create_table(
        "activities_taken",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("activity", sa.Text(), nullable=False),
        sa.Column("paid", sa.Text(), nullable=True),
        sa.Column("track", sa.Text(), nullable=True),
        sa.CheckConstraint(
            "activity IN ('vice', 'recover', 'acquire', 'gather', 'heat', 'project', 'train')",
            name=op.f("ck_activities_taken_activity"),
        ),
        sa.CheckConstraint(
            "paid IN ('coin', 'crew-coin', 'rep')", name=op.f("ck_activities_taken_paid")
        ),
        sa.CheckConstraint(
            "track IN ('insight', 'prowess', 'resolve', 'playbook')",
            name=op.f("ck_activities_taken_track"),
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character_id"],
            ["characters.campaign_id", "characters.id"],
            name=op.f("fk_activities_taken_campaign_id_character_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_activities_taken_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_activities_taken")),
    )
    op.create_table(
        "assets",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.String(length=80), nullable=False),
        sa.Column("folded", sa.Text(), nullable=False),
        sa.Column("quality", sa.Text(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=True),
        sa.Column("spent", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character_id"],
            ["characters.campaign_id", "characters.id"],
            name=op.f("fk_assets_campaign_id_character_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_assets_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_assets")),
        sa.UniqueConstraint("campaign_id", "folded", name=op.f("uq_assets_campaign_id_folded")),
    )
    op.create_table(
        "awards",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("track", sa.Text(), nullable=False),
        sa.Column("item", sa.Integer(), nullable=True),
        sa.CheckConstraint("reason IN ('vote', 'pick', 'item')", name=op.f("ck_awards_reason")),
        sa.CheckConstraint(
            "track IN ('insight', 'prowess', 'resolve', 'playbook')", name=op.f("ck_awards_track")
        ),
        sa.CheckConstraint("item BETWEEN 0 AND 9999", name=op.f("ck_awards_item")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character_id"],
            ["characters.campaign_id", "characters.id"],
            name=op.f("fk_awards_campaign_id_character_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_awards_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_awards")),
    )
    op.create_table(
        "ballots",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("voter_id", sa.Integer(), nullable=False),
        sa.Column("attribute", sa.Text(), nullable=False),
        sa.CheckConstraint(
            "attribute IN ('insight', 'prowess', 'resolve')", name=op.f("ck_ballots_attribute")
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character_id"],
            ["characters.campaign_id", "characters.id"],
            name=op.f("fk_ballots_campaign_id_character_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "voter_id"],
            ["characters.campaign_id", "characters.id"],
            name=op.f("fk_ballots_campaign_id_voter_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_ballots_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_ballots")),
        sa.UniqueConstraint(
            "campaign_id",
            "character_id",
            "voter_id",
            name=op.f("uq_ballots_campaign_id_character_id_voter_id"),
        ),
    )
    op.create_table(
        "bbow_characters",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("swiftness", sa.Integer(), nullable=False),
        sa.Column("dexterity", sa.Integer(), nullable=False),
        sa.Column("force", sa.Integer(), nullable=False),
        sa.Column("physique", sa.Integer(), nullable=False),
        sa.Column("willpower", sa.Integer(), nullable=False),
        sa.Column("cognition", sa.Integer(), nullable=False),
        sa.Column("personality", sa.Integer(), nullable=False),
        sa.Column("bloodline", sa.Text(), nullable=True),
        sa.Column("own_bloodline_id", sa.Integer(), nullable=True),
        sa.Column("cain_1", sa.Text(), nullable=True),
        sa.Column("cain_2", sa.Text(), nullable=True),
        sa.Column("cain_3", sa.Text(), nullable=True),
        sa.Column("clarity_victim", sa.Text(), nullable=True),
        sa.Column("clarity_from_npc", sa.Boolean(), nullable=False),
        sa.Column("technique", sa.Text(), nullable=True),
        sa.Column("gazes_at_id", sa.Integer(), nullable=True),
        sa.Column("armour", sa.Integer(), nullable=False),
        sa.Column("set_limit", sa.Integer(), nullable=True),
        sa.Column("wounds", sa.Integer(), nullable=False),
        sa.Column("dire_wounds", sa.Integer(), nullable=False),
        sa.Column("auto_defence", sa.Boolean(), nullable=True),
        sa.Column("attack_skill", sa.Text(), nullable=True),
        sa.CheckConstraint(
            "bloodline IN ('Jumper', 'Vamp', 'Son of Cain', 'Son of Joseph', 'Son of Moses')",
            name=op.f("ck_bbow_characters_bloodline"),
        ),
        sa.CheckConstraint(
            "cain_1 IN ('Swiftness', 'Dexterity', 'Force', 'Physique', 'Willpower', 'Cognition', 'Personality')",
            name=op.f("ck_bbow_characters_cain_1"),
        ),
        sa.CheckConstraint(
            "cain_2 IN ('Swiftness', 'Dexterity', 'Force', 'Physique', 'Willpower', 'Cognition', 'Personality')",
            name=op.f("ck_bbow_characters_cain_2"),
        ),
        sa.CheckConstraint(
            "cain_3 IN ('Swiftness', 'Dexterity', 'Force', 'Physique', 'Willpower', 'Cognition', 'Personality')",
            name=op.f("ck_bbow_characters_cain_3"),
        ),
        sa.CheckConstraint(
            "technique IN ('Dancing Viper', 'Iron Gaze', 'Steel Wall', 'Returning Blades', 'Turning Page', 'Fleeting Spark', 'Inward Light')",
            name=op.f("ck_bbow_characters_technique"),
        ),
        sa.CheckConstraint(
            '"cognition" IN (4, 6, 8, 10, 12)', name=op.f("ck_bbow_characters_cognition")
        ),
        sa.CheckConstraint(
            '"dexterity" IN (4, 6, 8, 10, 12)', name=op.f("ck_bbow_characters_dexterity")
        ),
        sa.CheckConstraint('"force" IN (4, 6, 8, 10, 12)', name=op.f("ck_bbow_characters_force")),
        sa.CheckConstraint(
            '"personality" IN (4, 6, 8, 10, 12)', name=op.f("ck_bbow_characters_personality")
        ),
        sa.CheckConstraint(
            '"physique" IN (4, 6, 8, 10, 12)', name=op.f("ck_bbow_characters_physique")
        ),
        sa.CheckConstraint(
            '"swiftness" IN (4, 6, 8, 10, 12)', name=op.f("ck_bbow_characters_swiftness")
        ),
        sa.CheckConstraint(
            '"willpower" IN (4, 6, 8, 10, 12)', name=op.f("ck_bbow_characters_willpower")
        ),
        sa.CheckConstraint("armour BETWEEN 0 AND 9999", name=op.f("ck_bbow_characters_armour")),
        sa.CheckConstraint(
            "bloodline IS NULL OR own_bloodline_id IS NULL",
            name=op.f("ck_bbow_characters_one_bloodline"),
        ),
        sa.CheckConstraint(
            "dire_wounds BETWEEN 0 AND 9999", name=op.f("ck_bbow_characters_dire_wounds")
        ),
        sa.CheckConstraint(
            "set_limit BETWEEN 1 AND 9999", name=op.f("ck_bbow_characters_set_limit")
        ),
        sa.CheckConstraint("wounds BETWEEN 0 AND 9999", name=op.f("ck_bbow_characters_wounds")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "gazes_at_id"],
            ["bbow_characters.campaign_id", "bbow_characters.id"],
            name=op.f("fk_bbow_characters_campaign_id_gazes_at_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "id"],
            ["characters.campaign_id", "characters.id"],
            name=op.f("fk_bbow_characters_campaign_id_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "own_bloodline_id"],
            ["bbow_bloodlines.campaign_id", "bbow_bloodlines.id"],
            name=op.f("fk_bbow_characters_campaign_id_own_bloodline_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_bbow_characters")),
    )
    op.create_table(
        "blades_characters",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("playbook", sa.Text(), nullable=False),
        sa.Column("vice", sa.Text(), nullable=False),
        sa.Column("xp_items", sa.Text(), nullable=False),
        sa.Column("away", sa.Text(), nullable=False),
        sa.Column("hunt", sa.Integer(), nullable=False),
        sa.Column("study", sa.Integer(), nullable=False),
        sa.Column("survey", sa.Integer(), nullable=False),
        sa.Column("tinker", sa.Integer(), nullable=False),
        sa.Column("finesse", sa.Integer(), nullable=False),
        sa.Column("prowl", sa.Integer(), nullable=False),
        sa.Column("skirmish", sa.Integer(), nullable=False),
        sa.Column("wreck", sa.Integer(), nullable=False),
        sa.Column("attune", sa.Integer(), nullable=False),
        sa.Column("command", sa.Integer(), nullable=False),
        sa.Column("consort", sa.Integer(), nullable=False),
        sa.Column("sway", sa.Integer(), nullable=False),
        sa.Column("stress", sa.Integer(), nullable=False),
        sa.Column("traumas", sa.Integer(), nullable=False),
        sa.Column("trauma_names", sa.Text(), nullable=False),
        sa.Column("new_trauma", sa.Boolean(), nullable=False),
        sa.Column("vice_level", sa.Integer(), nullable=True),
        sa.Column("lesser_harm_1", sa.Text(), nullable=True),
        sa.Column("lesser_harm_2", sa.Text(), nullable=True),
        sa.Column("standard_harm_1", sa.Text(), nullable=True),
        sa.Column("standard_harm_2", sa.Text(), nullable=True),
        sa.Column("severe_harm", sa.Text(), nullable=True),
        sa.Column("healing", sa.Integer(), nullable=False),
        sa.Column("armour", sa.Integer(), nullable=False),
        sa.Column("armour_used", sa.Integer(), nullable=False),
        sa.Column("special_armour_used", sa.Integer(), nullable=False),
        sa.Column("coin", sa.Integer(), nullable=False),
        sa.Column("stash", sa.Integer(), nullable=False),
        sa.Column("insight_xp", sa.Integer(), nullable=False),
        sa.Column("prowess_xp", sa.Integer(), nullable=False),
        sa.Column("resolve_xp", sa.Integer(), nullable=False),
        sa.Column("playbook_xp", sa.Integer(), nullable=False),
        sa.Column("desperate_xp", sa.Integer(), nullable=False),
        sa.Column("load", sa.Text(), nullable=True),
        sa.Column("carried", sa.Integer(), nullable=False),
        sa.Column("declared", sa.Text(), nullable=False),
        sa.Column("engagement_die", sa.Boolean(), nullable=False),
        sa.Column("worse_position", sa.Boolean(), nullable=False),
        sa.CheckConstraint(
            "load IN ('light', 'normal', 'heavy')", name=op.f("ck_blades_characters_load")
        ),
        sa.CheckConstraint("armour BETWEEN 0 AND 9", name=op.f("ck_blades_characters_armour")),
        sa.CheckConstraint(
            "armour_used BETWEEN 0 AND armour", name=op.f("ck_blades_characters_armour_used")
        ),
        sa.CheckConstraint("attune BETWEEN 0 AND 4", name=op.f("ck_blades_characters_attune")),
        sa.CheckConstraint("carried BETWEEN 0 AND 6", name=op.f("ck_blades_characters_carried")),
        sa.CheckConstraint("coin BETWEEN 0 AND 2147483647", name=op.f("ck_blades_characters_coin")),
        sa.CheckConstraint("command BETWEEN 0 AND 4", name=op.f("ck_blades_characters_command")),
        sa.CheckConstraint("consort BETWEEN 0 AND 4", name=op.f("ck_blades_characters_consort")),
        sa.CheckConstraint(
            "desperate_xp BETWEEN 0 AND 2147483647", name=op.f("ck_blades_characters_desperate_xp")
        ),
        sa.CheckConstraint("finesse BETWEEN 0 AND 4", name=op.f("ck_blades_characters_finesse")),
        sa.CheckConstraint("healing BETWEEN 0 AND 3", name=op.f("ck_blades_characters_healing")),
        sa.CheckConstraint("hunt BETWEEN 0 AND 4", name=op.f("ck_blades_characters_hunt")),
        sa.CheckConstraint(
            "insight_xp BETWEEN 0 AND 2147483647", name=op.f("ck_blades_characters_insight_xp")
        ),
        sa.CheckConstraint(
            "playbook_xp BETWEEN 0 AND 2147483647", name=op.f("ck_blades_characters_playbook_xp")
        ),
        sa.CheckConstraint(
            "prowess_xp BETWEEN 0 AND 2147483647", name=op.f("ck_blades_characters_prowess_xp")
        ),
        sa.CheckConstraint("prowl BETWEEN 0 AND 4", name=op.f("ck_blades_characters_prowl")),
        sa.CheckConstraint(
            "resolve_xp BETWEEN 0 AND 2147483647", name=op.f("ck_blades_characters_resolve_xp")
        ),
        sa.CheckConstraint("skirmish BETWEEN 0 AND 4", name=op.f("ck_blades_characters_skirmish")),
        sa.CheckConstraint(
            "special_armour_used BETWEEN 0 AND 1",
            name=op.f("ck_blades_characters_special_armour_used"),
        ),
        sa.CheckConstraint(
            "stash BETWEEN 0 AND 2147483647", name=op.f("ck_blades_characters_stash")
        ),
        sa.CheckConstraint("stress BETWEEN 0 AND 8", name=op.f("ck_blades_characters_stress")),
        sa.CheckConstraint("study BETWEEN 0 AND 4", name=op.f("ck_blades_characters_study")),
        sa.CheckConstraint("survey BETWEEN 0 AND 4", name=op.f("ck_blades_characters_survey")),
        sa.CheckConstraint("sway BETWEEN 0 AND 4", name=op.f("ck_blades_characters_sway")),
        sa.CheckConstraint("tinker BETWEEN 0 AND 4", name=op.f("ck_blades_characters_tinker")),
        sa.CheckConstraint("traumas BETWEEN 0 AND 4", name=op.f("ck_blades_characters_traumas")),
        sa.CheckConstraint(
            "vice_level BETWEEN 0 AND 9", name=op.f("ck_blades_characters_vice_level")
        ),
        sa.CheckConstraint("wreck BETWEEN 0 AND 4", name=op.f("ck_blades_characters_wreck")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "id"],
            ["characters.campaign_id", "characters.id"],
            name=op.f("fk_blades_characters_campaign_id_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_blades_characters")),
    )
    op.create_table(
        "claims",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.String(length=80), nullable=False),
        sa.Column("folded", sa.Text(), nullable=False),
        sa.Column("benefit", sa.Text(), nullable=False),
        sa.Column("hold", sa.Integer(), nullable=False),
        sa.Column("turf", sa.Boolean(), nullable=False),
        sa.Column("held", sa.Boolean(), nullable=False),
        sa.Column("faction_id", sa.Integer(), nullable=True),
        sa.Column("grid_row", sa.Integer(), nullable=True),
        sa.Column("grid_column", sa.Integer(), nullable=True),
        sa.CheckConstraint("grid_column BETWEEN 0 AND 100", name=op.f("ck_claims_grid_column")),
        sa.CheckConstraint("grid_row BETWEEN 0 AND 100", name=op.f("ck_claims_grid_row")),
        sa.CheckConstraint("hold BETWEEN 0 AND 9999", name=op.f("ck_claims_hold")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "faction_id"],
            ["factions.campaign_id", "factions.id"],
            name=op.f("fk_claims_campaign_id_faction_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_claims_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_claims")),
        sa.UniqueConstraint("campaign_id", "folded", name=op.f("uq_claims_campaign_id_folded")),
    )
    op.create_table(
        "clocks",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.String(length=80), nullable=False),
        sa.Column("folded", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("segments", sa.Integer(), nullable=False),
        sa.Column("filled", sa.Integer(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.Column("after_id", sa.Integer(), nullable=True),
        sa.Column("race", sa.Integer(), nullable=True),
        sa.Column("character_id", sa.Integer(), nullable=True),
        sa.Column("faction_id", sa.Integer(), nullable=True),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.CheckConstraint(
            "kind IN ('progress', 'danger', 'mission', 'project', 'race', 'tug-of-war')",
            name=op.f("ck_clocks_kind"),
        ),
        sa.CheckConstraint("filled BETWEEN 0 AND segments", name=op.f("ck_clocks_filled")),
        sa.CheckConstraint("segments BETWEEN 2 AND 24", name=op.f("ck_clocks_segments")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "after_id"],
            ["clocks.campaign_id", "clocks.id"],
            name=op.f("fk_clocks_campaign_id_after_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character_id"],
            ["characters.campaign_id", "characters.id"],
            name=op.f("fk_clocks_campaign_id_character_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "faction_id"],
            ["factions.campaign_id", "factions.id"],
            name=op.f("fk_clocks_campaign_id_faction_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_clocks_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_clocks")),
        sa.UniqueConstraint(
            "campaign_id", "folded", "hidden", name=op.f("uq_clocks_campaign_id_folded_hidden")
        ),
    )
    op.create_table(
        "playbook_advances",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character_id"],
            ["characters.campaign_id", "characters.id"],
            name=op.f("fk_playbook_advances_campaign_id_character_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_playbook_advances_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_playbook_advances")),
    )
    op.create_table(
        "scores",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("target", sa.Text(), nullable=False),
        sa.Column("faction_id", sa.Integer(), nullable=True),
        sa.Column("plan", sa.Text(), nullable=True),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.CheckConstraint(
            "plan IN ('assault', 'deception', 'stealth', 'occult', 'social', 'transport')",
            name=op.f("ck_scores_plan"),
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "faction_id"],
            ["factions.campaign_id", "factions.id"],
            name=op.f("fk_scores_campaign_id_faction_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_scores_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_scores")),
        sa.UniqueConstraint("campaign_id", name=op.f("uq_scores_campaign_id")),
    )
    op.create_table(
        "set_ups",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("gives", sa.Text(), nullable=False),
        sa.CheckConstraint(
            "action IN ('hunt', 'study', 'survey', 'tinker', 'finesse', 'prowl', 'skirmish', 'wreck', 'attune', 'command', 'consort', 'sway')",
            name=op.f("ck_set_ups_action"),
        ),
        sa.CheckConstraint("gives IN ('effect', 'position')", name=op.f("ck_set_ups_gives")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character_id"],
            ["characters.campaign_id", "characters.id"],
            name=op.f("fk_set_ups_campaign_id_character_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_set_ups_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_set_ups")),
    )
    op.create_table(
        "bbow_fights",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("turn_id", sa.Integer(), nullable=True),
        sa.Column("halted", sa.Boolean(), nullable=False),
        sa.CheckConstraint("round BETWEEN 1 AND 2147483647", name=op.f("ck_bbow_fights_round")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "turn_id"],
            ["bbow_characters.campaign_id", "bbow_characters.id"],
            name=op.f("fk_bbow_fights_campaign_id_turn_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_bbow_fights_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_bbow_fights")),
        sa.UniqueConstraint("campaign_id", name=op.f("uq_bbow_fights_campaign_id")),
    )
    op.create_table(
        "bbow_ranks",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("folded", sa.Text(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.CheckConstraint(
            "kind IN ('skill', 'technique', 'school', 'power', 'borrowed', 'lent', 'tried')",
            name=op.f("ck_bbow_ranks_kind"),
        ),
        sa.CheckConstraint("rank BETWEEN 0 AND 100", name=op.f("ck_bbow_ranks_rank")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character_id"],
            ["bbow_characters.campaign_id", "bbow_characters.id"],
            name=op.f("fk_bbow_ranks_campaign_id_character_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_bbow_ranks_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_bbow_ranks")),
        sa.UniqueConstraint(
            "campaign_id",
            "character_id",
            "kind",
            "folded",
            name=op.f("uq_bbow_ranks_campaign_id_character_id_kind_folded"),
        ),
    )
    op.create_table(
        "bbow_spells",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("mix", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("effect", sa.Text(), nullable=False),
        sa.Column("formula", sa.Text(), nullable=False),
        sa.Column("does", sa.Text(), nullable=False),
        sa.Column("armour_applies", sa.Boolean(), nullable=False),
        sa.CheckConstraint(
            "does IN ('wound', 'heal', 'heal-dire')", name=op.f("ck_bbow_spells_does")
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character_id"],
            ["bbow_characters.campaign_id", "bbow_characters.id"],
            name=op.f("fk_bbow_spells_campaign_id_character_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_bbow_spells_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_bbow_spells")),
        sa.UniqueConstraint(
            "campaign_id",
            "character_id",
            "mix",
            name=op.f("uq_bbow_spells_campaign_id_character_id_mix"),
        ),
    )
    op.create_table(
        "bbow_splits",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("folded", sa.Text(), nullable=False),
        sa.Column("hit", sa.Integer(), nullable=False),
        sa.CheckConstraint("hit BETWEEN 0 AND 100", name=op.f("ck_bbow_splits_hit")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character_id"],
            ["bbow_characters.campaign_id", "bbow_characters.id"],
            name=op.f("fk_bbow_splits_campaign_id_character_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_bbow_splits_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_bbow_splits")),
        sa.UniqueConstraint(
            "campaign_id",
            "character_id",
            "folded",
            name=op.f("uq_bbow_splits_campaign_id_character_id_folded"),
        ),
    )
    op.create_table(
        "claim_links",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("first_id", sa.Integer(), nullable=False),
        sa.Column("second_id", sa.Integer(), nullable=False),
        sa.CheckConstraint("first_id < second_id", name=op.f("ck_claim_links_ordered")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "first_id"],
            ["claims.campaign_id", "claims.id"],
            name=op.f("fk_claim_links_campaign_id_first_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "second_id"],
            ["claims.campaign_id", "claims.id"],
            name=op.f("fk_claim_links_campaign_id_second_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_claim_links_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_claim_links")),
        sa.UniqueConstraint(
            "campaign_id",
            "first_id",
            "second_id",
            name=op.f("uq_claim_links_campaign_id_first_id_second_id"),
        ),
    )
    op.create_table(
        "bbow_fighters",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("fight_id", sa.Integer(), nullable=False),
        sa.Column("character_id", sa.Integer(), nullable=False),
        sa.Column("side", sa.Text(), nullable=False),
        sa.Column("left_by", sa.Text(), nullable=True),
        sa.Column("owes_action", sa.Boolean(), nullable=False),
        sa.Column("drought_round", sa.Integer(), nullable=True),
        sa.Column("points", sa.Integer(), nullable=True),
        sa.Column("acted", sa.Boolean(), nullable=False),
        sa.Column("dodged", sa.Boolean(), nullable=False),
        sa.Column("parried", sa.Boolean(), nullable=False),
        sa.Column("switched", sa.Boolean(), nullable=False),
        sa.CheckConstraint("left_by IN ('flee', 'yield')", name=op.f("ck_bbow_fighters_left_by")),
        sa.CheckConstraint("points BETWEEN 0 AND 20", name=op.f("ck_bbow_fighters_points")),
        sa.ForeignKeyConstraint(
            ["campaign_id", "character_id"],
            ["bbow_characters.campaign_id", "bbow_characters.id"],
            name=op.f("fk_bbow_fighters_campaign_id_character_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "fight_id"],
            ["bbow_fights.campaign_id", "bbow_fights.id"],
            name=op.f("fk_bbow_fighters_campaign_id_fight_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_bbow_fighters_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_bbow_fighters")),
        sa.UniqueConstraint(
            "campaign_id", "character_id", name=op.f("uq_bbow_fighters_campaign_id_character_id")
        ),
    )
    op.create_table(
        "bbow_specialisations",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("skill_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("folded", sa.Text(), nullable=False),
        sa.Column("within_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["campaign_id", "skill_id"],
            ["bbow_ranks.campaign_id", "bbow_ranks.id"],
            name=op.f("fk_bbow_specialisations_campaign_id_skill_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id", "within_id"],
            ["bbow_specialisations.campaign_id", "bbow_specialisations.id"],
            name=op.f("fk_bbow_specialisations_campaign_id_within_id"),
            initially="DEFERRED",
            deferrable=True,
        ),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_bbow_specialisations_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_bbow_specialisations")),
        sa.UniqueConstraint(
            "campaign_id",
            "skill_id",
            "folded",
            name=op.f("uq_bbow_specialisations_campaign_id_skill_id_folded"),
        ),
    )
    with op.batch_alter_table("bbow_specialisations", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_bbow_specialisations_campaign_id_within_id"),
            ["campaign_id", "within_id"],
            unique=False,
        )


def downgrade() -> None:
    with op.batch_alter_table("bbow_specialisations", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_bbow_specialisations_campaign_id_within_id"))

    op.drop_table("bbow_specialisations")
    op.drop_table("bbow_fighters")
    op.drop_table("claim_links")
    op.drop_table("bbow_splits")
    op.drop_table("bbow_spells")
    op.drop_table("bbow_ranks")
    op.drop_table("bbow_fights")
    op.drop_table("set_ups")
    op.drop_table("scores")
    op.drop_table("playbook_advances")
    op.drop_table("clocks")
    op.drop_table("claims")
    op.drop_table("blades_characters")
    op.drop_table("bbow_characters")
    op.drop_table("ballots")
    op.drop_table("awards")
    op.drop_table("assets")
    op.drop_table("activities_taken")
    op.drop_table("upgrades")
    op.drop_table("settings")
    op.drop_table("places")
    op.drop_table("members")
    op.drop_table("factions")
    with op.batch_alter_table("entries", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_entries_campaign_id_user_id_number"))

    op.drop_table("entries")
    op.drop_table("downtimes")
    op.drop_table("crews")
    op.drop_table("crew_awards")
    op.drop_table("cohorts")
    with op.batch_alter_table("characters", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_characters_campaign_id_owner_id"))

    op.drop_table("characters")
    with op.batch_alter_table("cards", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_cards_campaign_id_status_kind"))

    op.drop_table("cards")
    op.drop_table("bbow_bloodlines")
    op.drop_table("campaigns")
