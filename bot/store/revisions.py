"""Which version of the tables a database has, and stepping it to another."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection

from bot.store.address import named, sqlite_file
from bot.store.engine import connected
from bot.store.faults import StoreError

MIGRATIONS = Path(__file__).parent / "migrations"


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def known() -> list[str]:
    """Newest first."""
    scripts = ScriptDirectory.from_config(alembic_config())
    return [script.revision for script in scripts.walk_revisions()]


def current(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


async def revision_of(url: URL) -> str | None:
    """None if it has no tables of ours. This creates and changes nothing."""
    if (file := sqlite_file(url)) and not file.exists():
        return None
    async with connected(url) as connection:
        return await connection.run_sync(current)


def refuse_newer(url: URL, revision: str | None) -> None:
    if revision and revision not in known():
        raise StoreError(
            f"The database {named(url)} is from a newer version of Tickwright (revision "
            f"{revision}; this one knows up to {known()[0]}) and has not been touched, so upgrade "
            "Tickwright or restore an older backup."
        )


def upgrade(connection: Connection, revision: str = "head") -> None:
    command.upgrade(alembic_config(connection), revision)
    sqlite = connection.dialect.name == "sqlite"
    if sqlite and (broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first()):
        raise RuntimeError(f"a row of {broken[0]} lost its row of {broken[2]}")
