import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.hosting.mock_discord import ROOT, TOKEN

DRAW = """
import sys
from importlib.metadata import distribution
from bot.ui.pictures import clocks

(script,) = distribution("tickwright").entry_points
assert script.name == "tickwright" and callable(script.load())
assert clocks.board((clocks.BoardClock(1, "Café", 6, 2, "danger", False),)).startswith(b"\\x89PNG")
import bot.hosting.running, bot.app, bot.settings
bot.app.create_bot(bot.settings.Settings())
assert "simcord" not in sys.modules
print(clocks.__file__)
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The wheel, built from a copy of the sources that is then deleted, and unpacked."""
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    shutil.copytree(ROOT / "bot", source / "bot", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(ROOT / "migrations", source / "migrations")
    for file in ROOT.iterdir():
        if file.name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE"):
            shutil.copy(file, source)
    build = "from hatchling.build import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, stdout=subprocess.DEVNULL)
    (wheel,) = (source / "dist").iterdir()
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    shutil.rmtree(source)
    return site


async def test_the_wheel_migrates_connects_and_draws_outside_the_checkout(installed, mock):
    package, about = sorted(installed.iterdir())
    assert package.name == "bot"
    assert {file.name for file in (about / "licenses").iterdir()} == {"LICENSE", "NOTICE"}
    assert (package / "ui/pictures/fonts/LICENSE").exists()

    process = await mock.start("run", package=installed, DISCORD_TOKEN=TOKEN)
    await process.says("Invite it")
    await process.stop()
    assert "Migrated the database" in process.output
    assert draw_with(installed).startswith(str(installed))


def draw_with(site):
    environment = {**os.environ, "PYTHONPATH": str(site)}
    return subprocess.check_output([sys.executable, "-c", DRAW], env=environment, text=True)
