"""Packs and the open sheet, people and notes, pins, and waits"""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from importlib.resources import files
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_SHEETS = "blades_characters"
# The columns that become rows of `ratings`, under the same names.
_RATED = (
    *("hunt", "study", "survey", "tinker", "finesse", "prowl", "skirmish", "wreck"),
    *("attune", "command", "consort", "sway", "insight_xp", "prowess_xp", "resolve_xp"),
)
_EXTRAS = ("extra_stress_boxes", "extra_trauma_boxes", "extra_load")
_WIDENED = ("stress", "traumas", "healing", "vice_level", "carried")

_campaigns = sa.table("campaigns", sa.column("id"), sa.column("game"), sa.column("last_id"))
_sheets = sa.table(_SHEETS, *map(sa.column, ("campaign_id", "id", *_RATED)))
_entries = sa.table(
    "entries", sa.column("campaign_id"), sa.column("number"), sa.column("changes", sa.JSON())
)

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
    ("clocks", "veiled", sa.Boolean(), sa.false()),
)
_FIRST_ACTIVITIES = "'vice', 'recover', 'acquire', 'gather', 'heat', 'project', 'train'"
_ALREADY_APPLIED = (
    "'insighttraining', 'prowesstraining', 'resolvetraining', 'playbooktraining', "
    "'vault', 'secondvault', 'mastery'"
)
_WAIT_TIMES = ("awaited_at", "nudged_at", "reminded_at")


def upgrade() -> None:
    _add_people_and_notes()
    _add_pins_and_waits()
    _add_packs()
    _extend_older_tables()
    op.add_column("bbow_characters", sa.Column("packed_ranks", sa.Text(), nullable=True))
    # Stored campaigns of published Blades keep the resistance that they have played with.
    op.execute("UPDATE campaigns SET last_id = last_id + 1 WHERE game = 'blades'")
    op.execute(
        "INSERT INTO settings (campaign_id, id, name, value) "
        "SELECT id, last_id, 'resistance', 'avoid' FROM campaigns WHERE game = 'blades'"
    )


def downgrade() -> None:
    """Fails, and changes nothing, if a sheet has outgrown the old tables."""
    packed = sa.text("SELECT 1 FROM bbow_characters WHERE packed_ranks IS NOT NULL LIMIT 1")
    if op.get_bind().scalar(packed):
        raise RuntimeError("Some NPCs would lose their ranks. Restore a backup instead.")
    op.drop_column("bbow_characters", "packed_ranks")
    op.execute("DELETE FROM settings WHERE name = 'resistance'")
    _narrow_older_tables()
    _drop_packs()
    for column in ("awaited", *_WAIT_TIMES):
        op.drop_column("cards", column)
    op.drop_column("campaigns", "warned_at")
    op.drop_column("campaigns", "unheard_from")
    op.add_column("campaigns", sa.Column("board_channel_id", sa.BigInteger(), nullable=True))
    op.add_column("campaigns", sa.Column("board_message_id", sa.BigInteger(), nullable=True))
    op.drop_table("pins")
    op.drop_index(op.f("ix_entries_campaign_id_act_number"), "entries")
    for table in ("ties", "npcs", "notes"):
        op.drop_table(table)


def _add_people_and_notes() -> None:
    _table_of_rows(
        "notes",
        sa.Column("title", sa.String(length=80), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.Column("author_id", sa.BigInteger(), nullable=False),
        sa.Column("quoted_id", sa.BigInteger(), nullable=True),
        sa.Column("session", sa.Integer(), nullable=True),
    )
    _table_of_rows(
        "npcs",
        *_name_columns(),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("secret", sa.Text(), nullable=False),
        *_pointer("npcs", "faction_id", "factions", nullable=True),
        sa.Column("contact", sa.Boolean(), nullable=False),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        unique=["folded", "hidden"],
    )
    _table_of_rows(
        "ties",
        *_pointer("ties", "npc_id", "npcs"),
        *_pointer("ties", "character_id", "characters"),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.CheckConstraint("kind IN ('friend', 'rival', 'purveyor')", name=op.f("ck_ties_kind")),
        unique=["character_id", "npc_id", "kind"],
    )
    op.create_index(
        op.f("ix_entries_campaign_id_act_number"), "entries", ["campaign_id", "act", "number"]
    )


def _add_pins_and_waits() -> None:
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
    op.add_column("campaigns", sa.Column("warned_at", sa.DateTime(timezone=True), nullable=True))
    op.add_column("cards", sa.Column("awaited", sa.Text(), nullable=True))
    for column in _WAIT_TIMES:
        op.add_column("cards", sa.Column(column, sa.BigInteger(), nullable=True))


def _add_packs() -> None:
    packs = _table_of_rows(
        "packs",
        *_name_columns(),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("text", sa.String(length=524288), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.CheckConstraint("place BETWEEN 0 AND 2147483647", name=op.f("ck_packs_place")),
        unique=["folded"],
    )
    _table_of_rows(
        "crew_counters",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Integer(), nullable=False),
        sa.CheckConstraint("value BETWEEN 0 AND 9999", name=op.f("ck_crew_counters_value")),
        unique=["name"],
    )
    ratings = _table_of_rows(
        "ratings",
        *_pointer("ratings", "character_id", "characters"),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Integer(), nullable=False),
        sa.CheckConstraint("value BETWEEN 0 AND 2147483647", name=op.f("ck_ratings_value")),
        unique=["character_id", "name"],
    )
    _table_of_rows(
        "abilities",
        *_name_columns(),
        *_pointer("abilities", "character_id", "characters"),
        sa.Column("text", sa.Text(), nullable=False),
        unique=["character_id", "folded"],
    )
    _table_of_rows(
        "items",
        *_name_columns(),
        *_pointer("items", "character_id", "characters"),
        sa.Column("load", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.CheckConstraint("load BETWEEN 0 AND 9999", name=op.f("ck_items_load")),
        unique=["character_id", "folded"],
    )
    _open_the_sheets(packs, ratings)

    for name in _EXTRAS:
        op.add_column(_SHEETS, sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
    op.add_column(_SHEETS, sa.Column("opening_position", sa.Text(), nullable=True))
    with op.batch_alter_table(_SHEETS) as batch:
        for name in (*_RATED, *_WIDENED, "load"):
            batch.drop_constraint(op.f(f"ck_{_SHEETS}_{name}"), type_="check")
        for name in _RATED:
            batch.drop_column(name)
        checks = {name: f"{name} BETWEEN 0 AND 9999" for name in _WIDENED}
        checks["load"] = "load IN ('light', 'normal', 'heavy', 'encumbered')"
        checks["opening_position"] = "opening_position IN ('controlled', 'risky', 'desperate')"
        for name in _EXTRAS:
            batch.alter_column(name, server_default=None)
            checks[name] = f"{name} BETWEEN -9999 AND 9999"
        for name, condition in checks.items():
            batch.create_check_constraint(op.f(f"ck_{_SHEETS}_{name}"), condition)
    with op.batch_alter_table("set_ups") as batch:
        batch.drop_constraint(op.f("ck_set_ups_action"), type_="check")


def _open_the_sheets(packs: sa.Table, ratings: sa.Table) -> None:
    """Gives each Blades campaign the core pack, and moves its ratings into rows."""
    database = op.get_bind()
    core = (files("bot.packs") / "core.toml").read_text(encoding="utf-8")
    pack = {"name": "Core", "folded": "core", "place": 0, "text": core}
    pack["digest"] = sha256(core.encode()).hexdigest()
    blades = sa.select(_campaigns).where(_campaigns.c.game.in_(["blades", "blades-0.3"]))
    for campaign, _, last_id in database.execute(blades).all():
        database.execute(packs.insert().values(campaign_id=campaign, id=last_id + 1, **pack))
        theirs = sa.select(_sheets).where(_sheets.c.campaign_id == campaign).order_by(_sheets.c.id)
        sheets = {sheet["id"]: sheet for sheet in database.execute(theirs).mappings()}
        entries = database.execute(
            sa.select(_entries.c.number, _entries.c.changes).where(
                _entries.c.campaign_id == campaign,
                sa.cast(_entries.c.changes, sa.Text).contains(_SHEETS),
            )
        ).all()

        # A rating that was ever above 0 has a row for as long as its character does, so that
        # any old entry can still be undone.
        states: list[tuple[int, Any]] = list(sheets.items())
        for change in (c for _, changes in entries for c in changes if c["table"] == _SHEETS):
            states += [(change["id"], change[side] or {}) for side in ("before", "after")]
        rated = dict.fromkeys((who, n) for who, state in states for n in _RATED if state.get(n))
        ids = {rating: row_id for row_id, rating in enumerate(rated, last_id + 2)}

        rows = [
            {"id": row_id, "character_id": who, "name": name, "value": sheets[who][name]}
            for (who, name), row_id in ids.items()
            if who in sheets
        ]
        if rows:
            database.execute(ratings.insert().values(campaign_id=campaign), rows)
        for number, changes in entries:
            if (moved := [each for change in changes for each in _moved(change, ids)]) != changes:
                entry = (_entries.c.campaign_id == campaign, _entries.c.number == number)
                database.execute(_entries.update().where(*entry).values(changes=moved))
        spent = _campaigns.update().values(last_id=last_id + 1 + len(ids))
        database.execute(spent.where(_campaigns.c.id == campaign))


def _moved(change: dict[str, Any], ids: dict[tuple[int, str], int]) -> Iterator[dict[str, Any]]:
    """One change in the journal, as it would have been recorded with ratings in rows."""
    if change["table"] != _SHEETS:
        yield change
        return
    sides = {side: change[side] for side in ("before", "after") if change[side] is not None}
    whole_row = len(sides) == 1
    rest = {s: {k: v for k, v in values.items() if k not in _RATED} for s, values in sides.items()}
    if any(rest.values()):
        yield change | rest
    for name in _RATED:
        row_id = ids.get((change["id"], name))
        if row_id and all(name in values for values in sides.values()):
            fixed = {"character_id": change["id"], "name": name} if whole_row else {}
            moved = {side: {**fixed, "value": values[name]} for side, values in sides.items()}
            yield {"table": "ratings", "id": row_id, "before": None, "after": None, **moved}


def _extend_older_tables() -> None:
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

    _table_of_rows(
        "boons_taken",
        sa.Column("boon", sa.Text(), nullable=False),
        *_pointer("boons_taken", "character_id", "characters", nullable=True),
    )


def _narrow_older_tables() -> None:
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


def _drop_packs() -> None:
    with op.batch_alter_table("set_ups") as batch:
        actions = ", ".join(f"'{name}'" for name in _RATED if "_" not in name)
        batch.create_check_constraint(op.f("ck_set_ups_action"), f"action IN ({actions})")
    for name in _RATED:
        op.add_column(_SHEETS, sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
        op.execute(
            f"UPDATE {_SHEETS} SET {name} = COALESCE((SELECT value FROM ratings WHERE name = '{name}' "
            f"AND campaign_id = {_SHEETS}.campaign_id AND character_id = {_SHEETS}.id), 0)"
        )
    tops = {"stress": 8, "traumas": 4, "healing": 3, "vice_level": 9, "carried": 6}
    tops |= {name: 2147483647 if "_" in name else 4 for name in _RATED}
    with op.batch_alter_table(_SHEETS) as batch:
        for name in (*_WIDENED, *_EXTRAS, "load", "opening_position"):
            batch.drop_constraint(op.f(f"ck_{_SHEETS}_{name}"), type_="check")
        for name in (*_EXTRAS, "opening_position"):
            batch.drop_column(name)
        for name in _RATED:
            batch.alter_column(name, server_default=None)
        for name, top in tops.items():
            batch.create_check_constraint(
                op.f(f"ck_{_SHEETS}_{name}"), f"{name} BETWEEN 0 AND {top}"
            )
        loads = "load IN ('light', 'normal', 'heavy')"
        batch.create_check_constraint(op.f(f"ck_{_SHEETS}_load"), loads)
    for table in ("items", "abilities", "ratings", "crew_counters", "packs"):
        op.drop_table(table)
    # Their changes name tables that are gone.
    op.execute(
        "UPDATE entries SET changes = '[]', status = CASE status WHEN 'live' THEN 'final' ELSE status END "
        "WHERE campaign_id IN (SELECT id FROM campaigns WHERE game <> 'bbow')"
    )


def _table_of_rows(name: str, *parts: Any, unique: Sequence[str] = ()) -> sa.Table:
    if unique:
        label = op.f(f"uq_{name}_campaign_id_{'_'.join(unique)}")
        parts = (*parts, sa.UniqueConstraint("campaign_id", *unique, name=label))
    return op.create_table(
        name,
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        *parts,
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f(f"fk_{name}_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f(f"pk_{name}")),
    )


def _name_columns() -> Iterator[Any]:
    yield sa.Column("name", sa.String(length=80), nullable=False)
    yield sa.Column("folded", sa.Text(), nullable=False)


def _pointer(table: str, column: str, to: str, *, nullable: bool = False) -> Iterator[Any]:
    yield sa.Column(column, sa.Integer(), nullable=nullable)
    yield sa.ForeignKeyConstraint(
        ["campaign_id", column],
        [f"{to}.campaign_id", f"{to}.id"],
        name=op.f(f"fk_{table}_campaign_id_{column}"),
        initially="DEFERRED",
        deferrable=True,
    )
