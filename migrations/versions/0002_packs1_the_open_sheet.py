"""Ratings, abilities, items and counters are rows, and each Blades campaign has its packs"""

from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002_packs1"
down_revision = "0002_lead1"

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


def upgrade() -> None:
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
        *_of_a_character("ratings"),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Integer(), nullable=False),
        sa.CheckConstraint("value BETWEEN 0 AND 2147483647", name=op.f("ck_ratings_value")),
        unique=["character_id", "name"],
    )
    _table_of_rows(
        "abilities",
        *_name_columns(),
        *_of_a_character("abilities"),
        sa.Column("text", sa.Text(), nullable=False),
        unique=["character_id", "folded"],
    )
    _table_of_rows(
        "items",
        *_name_columns(),
        *_of_a_character("items"),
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


def _table_of_rows(name: str, *parts: Any, unique: list[str]) -> sa.Table:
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
        sa.UniqueConstraint(
            "campaign_id", *unique, name=op.f(f"uq_{name}_campaign_id_{'_'.join(unique)}")
        ),
    )


def _name_columns() -> Iterator[Any]:
    yield sa.Column("name", sa.String(length=80), nullable=False)
    yield sa.Column("folded", sa.Text(), nullable=False)


def _of_a_character(table: str) -> Iterator[Any]:
    yield sa.Column("character_id", sa.Integer(), nullable=False)
    yield sa.ForeignKeyConstraint(
        ["campaign_id", "character_id"],
        ["characters.campaign_id", "characters.id"],
        name=op.f(f"fk_{table}_campaign_id_character_id"),
        initially="DEFERRED",
        deferrable=True,
    )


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


def downgrade() -> None:
    """Fails, and changes nothing, if a sheet has outgrown the old tables."""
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
