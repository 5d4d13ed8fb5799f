"""The migrations make exactly the tables that the models describe, and take them away again."""

import json
import re

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect, make_url

from bot.store import revisions
from bot.store.engine import connected
from bot.store.migrate import migrate
from bot.store.schema import metadata


def described(connection):
    """With checks, deferred keys and AUTOINCREMENT, which Alembic's own comparison misses."""
    found = inspect(connection)
    parts = (
        found.get_columns,
        found.get_check_constraints,
        found.get_foreign_keys,
        found.get_unique_constraints,
        found.get_indexes,
        lambda table: [found.get_pk_constraint(table)],
    )
    tables = {
        table: [sorted(json.dumps(each, default=str) for each in part(table)) for part in parts]
        for table in found.get_table_names()
        if table != "alembic_version"
    }
    if connection.dialect.name == "sqlite":
        counted = "SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'"
        for (table,) in connection.exec_driver_sql(counted):
            tables[table].append("AUTOINCREMENT")
    return tables


async def on(url, work):
    async with connected(make_url(url)) as connection:
        result = await connection.run_sync(work)
        await connection.commit()
    return result


async def test_the_migrations_equal_the_models(empty_url):
    await migrate(make_url(empty_url))
    assert not await on(
        empty_url, lambda c: compare_metadata(MigrationContext.configure(c), metadata())
    )
    migrated = await on(empty_url, described)
    await on(empty_url, metadata().drop_all)
    await on(empty_url, metadata().create_all)
    assert await on(empty_url, described) == migrated
    assert "ck_clocks_filled" in str(migrated["clocks"])


@pytest.mark.slow
async def test_each_migration_goes_down_and_up_again(empty_url):
    await migrate(make_url(empty_url))
    shapes = []
    for _ in revisions.known():
        shapes.append(await on(empty_url, described))
        await on(empty_url, lambda c: command.downgrade(revisions.alembic_config(c), "-1"))
    assert await on(empty_url, described) == {}
    for shape in reversed(shapes):
        await on(empty_url, lambda c: revisions.upgrade(c, "+1"))
        assert await on(empty_url, described) == shape


def test_no_revision_depends_on_code_that_may_change():
    scripts = list((revisions.MIGRATIONS / "versions").glob("*.py"))
    assert len(scripts) == len(revisions.known())
    for script in scripts:
        assert not re.search(r"^\s*(from|import) bot\b", script.read_text("utf-8"), re.M), script
