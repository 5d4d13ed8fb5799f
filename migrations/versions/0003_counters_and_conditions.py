"""Counters, conditions, saved rolls and text-only upgrades"""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_NO: dict[str, Any] = {"nullable": False, "server_default": sa.false()}
_EMPTY: dict[str, Any] = {"nullable": False, "server_default": ""}
_NEW_TABLES = ("counters", "party_counters", "bbow_conditions", "saved_rolls", "posted_digests")
# Without an index on these columns, deleting many rows searches their table once for each.
_POINTERS = (("bbow_characters", "gazes_at_id"), ("ties", "npc_id"))
# These commands answered privately, although their entries are public.
_PRIVATE_ACTS = "'npc create', 'npc edit', 'npc.save', 'Keep as a note'"

# These tables had the flag `words_only`.
_FLAGGED = ("upgrades", "claims")
_SUFFIX = " (text only)"
_LONGEST_NAME = 80
_packs = sa.table("packs", sa.column("campaign_id"), sa.column("text"))
_entries = sa.table(
    "entries",
    *map(sa.column, ("campaign_id", "number", "status")),
    sa.column("changes", sa.JSON()),
)

# Each pair is a table's name, and the key of an ability that has effects there.
Working = set[tuple[str, str]]


def upgrade() -> None:
    for table, column in _new_columns():
        op.add_column(table, column)
    op.execute(f"UPDATE entries SET private = true WHERE act IN ({_PRIVATE_ACTS})")
    for table, name in _POINTERS:
        op.create_index(f"ix_{table}_campaign_id_{name}", table, ["campaign_id", name])
    _index_spared_cards()
    _index_marked_entries()
    op.create_index("ix_cards_campaign_id_kind_id", "cards", ["campaign_id", "kind", "id"])
    _add_counters()
    _add_conditions()
    _add_saved_rolls()
    _add_posted_digests()
    _limit_heat(30)
    _allow_any_activity()
    _drop_words_only()


def downgrade() -> None:
    """Drop all that revision 0002 can't hold. Upgrades and claims keep their new names."""
    _restore_words_only()
    _restore_activity_check()
    op.execute("UPDATE crews SET heat = 9 WHERE heat > 9")
    _limit_heat(9)
    for table in _NEW_TABLES:
        op.drop_table(table)
    for table, name in _POINTERS:
        op.drop_index(f"ix_{table}_campaign_id_{name}", table)
    op.drop_index("ix_cards_gm_spared", "cards")
    op.drop_index("ix_cards_campaign_id_kind_id", "cards")
    op.drop_index("ix_entries_campaign_id_number", "entries")
    for table, column in _new_columns():
        op.drop_column(table, column.name)


def _new_columns() -> Iterator[tuple[str, sa.Column[Any]]]:
    # Earlier versions set `left_at` without a removal, so no campaign starts as seen.
    yield "campaigns", sa.Column("bot_seen", sa.Boolean(), **_NO)
    yield "campaigns", sa.Column("version", sa.BigInteger(), nullable=False, server_default="0")
    # env.py fills in the first two, once every revision has run.
    yield "entries", sa.Column("redacted", sa.Text())
    yield "entries", sa.Column("hidden_parts", sa.Text(), **_EMPTY)
    yield "entries", sa.Column("private", sa.Boolean(), **_NO)
    yield "cards", sa.Column("gm_spared", sa.Boolean(), **_NO)
    yield "blades_characters", sa.Column("rituals", sa.Text(), **_EMPTY)
    yield "crews", sa.Column("region", sa.Text(), **_EMPTY)
    yield "crews", sa.Column("on_grounds", sa.Boolean(), **_NO)
    yield "cohorts", sa.Column("armoured", sa.Boolean(), **_NO)
    yield "bbow_fighters", sa.Column("last_target_id", sa.Integer())
    yield "bbow_spells", sa.Column("condition_name", sa.Text(), **_EMPTY)
    yield "bbow_spells", sa.Column("gives", sa.Text(), **_EMPTY)
    yield "bbow_spells", sa.Column("rounds", sa.Integer())


def _index_marked_entries() -> None:
    marked = sa.text("hidden_parts != ''")
    op.create_index(
        "ix_entries_campaign_id_number",
        "entries",
        ["campaign_id", "number"],
        sqlite_where=marked,
        postgresql_where=marked,
    )


def _index_spared_cards() -> None:
    op.create_index(
        "ix_cards_gm_spared",
        "cards",
        ["gm_spared"],
        sqlite_where=sa.text("gm_spared = 1"),
        postgresql_where=sa.text("gm_spared"),
    )


def _add_counters() -> None:
    def columns(table: str) -> Iterator[Any]:
        yield from _name_columns()
        yield sa.Column("value", sa.Integer(), nullable=False)
        yield sa.Column("top", sa.Integer(), nullable=True)
        yield sa.Column("start", sa.Integer(), nullable=False)
        yield sa.Column("resets", sa.Text(), nullable=False)
        for column, low in (("value", 0), ("top", 1), ("start", 0)):
            yield _check(table, column, f"BETWEEN {low} AND 9999")
        moments = "'score', 'downtime', 'fight', 'day', 'session', 'never'"
        yield _check(table, "resets", f"IN ({moments})")

    owner = _character_column("counters", "characters")
    _create_table("counters", *columns("counters"), *owner, unique=["character_id", "folded"])
    _create_table("party_counters", *columns("party_counters"), unique=["folded"])


def _add_conditions() -> None:
    table = "bbow_conditions"
    _create_table(
        table,
        *_name_columns(),
        *_character_column(table, "bbow_characters"),
        sa.Column("gives", sa.Text(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=True),
        sa.Column("imposed", sa.Boolean(), nullable=False),
        _check(table, "rounds", "BETWEEN 1 AND 999"),
        unique=["character_id", "folded"],
    )


def _add_saved_rolls() -> None:
    _create_table(
        "saved_rolls",
        *_name_columns(),
        sa.Column("owner_id", sa.BigInteger(), nullable=False),
        sa.Column("expression", sa.Text(), nullable=False),
        unique=["owner_id", "folded"],
    )


def _add_posted_digests() -> None:
    op.create_table(
        "posted_digests",
        sa.Column("campaign_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("last_entry", sa.Integer(), nullable=False),
        sa.Column("digests", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"],
            ["campaigns.id"],
            name=op.f("fk_posted_digests_campaign_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("campaign_id", name=op.f("pk_posted_digests")),
    )


def _create_table(name: str, *parts: Any, unique: Sequence[str] = ()) -> sa.Table:
    """Create a table whose key is a campaign and a row's number in it."""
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


def _character_column(table: str, sheets: str) -> Iterator[Any]:
    yield sa.Column("character_id", sa.Integer(), nullable=False)
    yield sa.ForeignKeyConstraint(
        ["campaign_id", "character_id"],
        [f"{sheets}.campaign_id", f"{sheets}.id"],
        name=op.f(f"fk_{table}_campaign_id_character_id"),
        deferrable=True,
        initially="DEFERRED",
    )


def _check(table: str, column: str, rule: str) -> sa.CheckConstraint:
    return sa.CheckConstraint(f"{column} {rule}", name=op.f(f"ck_{table}_{column}"))


def _limit_heat(most: int) -> None:
    with op.batch_alter_table("crews") as batch:
        batch.drop_constraint(op.f("ck_crews_heat"), type_="check")
        batch.create_check_constraint(op.f("ck_crews_heat"), f"heat BETWEEN 0 AND {most}")


def _allow_any_activity() -> None:
    with op.batch_alter_table("activities_taken") as batch:
        batch.drop_constraint(op.f("ck_activities_taken_activity"), type_="check")


def _restore_activity_check() -> None:
    known = (
        "activity IN ('vice', 'recover', 'acquire', 'gather', 'heat', 'project', 'train', "
        "'craft', 'ritual', 'cohort')"
    )
    op.execute(f"DELETE FROM activities_taken WHERE NOT ({known})")
    with op.batch_alter_table("activities_taken") as batch:
        batch.create_check_constraint(op.f("ck_activities_taken_activity"), known)


def _drop_words_only() -> None:
    """Rename each flagged upgrade and claim so that no pack knows it, in the journal too."""
    database = op.get_bind()
    for campaign in database.scalars(sa.select(_packs.c.campaign_id).distinct()).all():
        texts = database.scalars(sa.select(_packs.c.text).where(_packs.c.campaign_id == campaign))
        working = working_abilities(texts.all())
        rows = {}
        for name in _FLAGGED:
            table = sa.table(
                name, *map(sa.column, ("campaign_id", "id", "name", "folded", "words_only"))
            )
            theirs = table.c.campaign_id == campaign
            for row in database.execute(table.select().where(theirs)).mappings().all():
                rows[row["id"]] = dict(row)
                if row["words_only"]:
                    renamed = table.update().values(_named(name, dict(row), working))
                    database.execute(renamed.where(theirs, table.c.id == row["id"]))
        _rename_in_journal(campaign, rows, working)
    for name in _FLAGGED:
        with op.batch_alter_table(name) as batch:
            batch.drop_column("words_only")


def _rename_in_journal(campaign: int, rows: dict[int, dict[str, Any]], working: Working) -> None:
    """Walk back from the present rows, since a change lists only the columns that differed."""
    database, text = op.get_bind(), sa.cast(_entries.c.changes, sa.Text)
    theirs = _entries.c.campaign_id == campaign
    touching = sa.or_(*(text.contains(f'"{name}"') for name in _FLAGGED))
    found = _entries.select().where(theirs, touching).order_by(_entries.c.number.desc())
    for _, number, status, changes in database.execute(found).all():
        for change in (each for each in changes if each["table"] in _FLAGGED):
            now = rows.get(change["id"], {"name": "", "words_only": False})
            if status in ("live", "final") and change["before"]:
                rows[change["id"]] = now | change["before"]
            for side in filter(None, (change["before"], change["after"])):
                if side.keys() & {"name", "words_only"}:
                    side.update(_named(change["table"], now | side, working))
                    side.pop("words_only", None)
        rewritten = _entries.update().values(changes=changes)
        database.execute(rewritten.where(theirs, _entries.c.number == number))


def _named(table: str, row: dict[str, Any], working: Working) -> dict[str, str]:
    name = text_only_name(table, row["name"], working) if row["words_only"] else row["name"]
    return {"name": name, "folded": _fold(name)}


def _restore_words_only() -> None:
    for name in _FLAGGED:
        op.add_column(name, sa.Column("words_only", sa.Boolean(), **_NO))
        with op.batch_alter_table(name) as batch:
            batch.alter_column("words_only", server_default=None)


# The upgrade of a version 2 export also calls the next two functions, so that both end up alike.


def working_abilities(packs: Iterable[str]) -> Working:
    """Find the abilities that would change a number, given the texts of a campaign's packs."""
    found = set()
    for text in packs:
        entries = _by_key(tomllib.loads(text)).get("ability", [])
        for ability in map(_by_key, entries if isinstance(entries, list) else [entries]):
            if ability.get("effects") or ability.get("xp"):
                table = "claims" if _key(ability.get("of", "")) == "claim" else "upgrades"
                found.add((table, _key(ability["name"])))
    return found


def text_only_name(table: str, name: str, working: Working) -> str:
    """Rename a flagged row if a pack would start to apply it, since its players do that by hand."""
    stem = re.split(r"[(:]| #?\d+$", name)[0]
    spellings = (name, stem, f"{name.partition(' ')[0]} cohorts")
    if name != "Lair" and any((table, _key(each)) in working for each in spellings):
        return name[: _LONGEST_NAME - len(_SUFFIX)] + _SUFFIX
    return name


def _by_key(table: Mapping[str, Any]) -> dict[str, Any]:
    return {_key(name): value for name, value in table.items()}


def _key(name: str) -> str:
    """Return a name as packs compared it at this revision."""
    key = re.sub("[-_']", "", _fold(name)).replace("armor", "armour")
    return key.replace("specialization", "specialisation").replace("defense", "defence")


def _fold(name: str) -> str:
    """Return a name as the column `folded` held it at this revision."""
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    visible = re.sub("[\\s\u00ad\u200b-\u200f\u2060\ufe0e\ufe0f]", "", plain)
    return visible.translate(str.maketrans("‘’“”", "''\"\""))
