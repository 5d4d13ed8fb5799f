"""Drafts the migration that takes the last one to today's tables.

Usage: .venv/bin/python scripts/new_migration.py "Add prison claims"
Alembic misses changed check constraints, so read the draft.
"""

import re
import subprocess
import sys
from pathlib import Path

from alembic import command
from alembic.script import Script, ScriptDirectory
from sqlalchemy import create_engine

sys.path.insert(0, str(Path(__file__).parents[1]))

from bot.store.revisions import alembic_config

with create_engine("sqlite://").begin() as connection:
    config = alembic_config(connection)
    command.upgrade(config, "head")
    number = int(ScriptDirectory.from_config(config).get_current_head() or 0) + 1
    script = command.revision(config, sys.argv[1], autogenerate=True, rev_id=f"{number:04}")

assert isinstance(script, Script)
draft = Path(script.path)
draft.write_text(re.sub(r" *# ###.*\n", "", draft.read_text()))
subprocess.run([sys.executable, "-m", "ruff", "format", "--quiet", draft], check=True)
