from unittest.mock import Mock

import pytest
from aiohttp.test_utils import TestServer

from bot.cli import main
from tests.hosting.mock_discord import MockDiscord


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
async def mock(tmp_path):
    discord = MockDiscord(tmp_path)
    async with TestServer(discord.app, host="127.0.0.1") as server:
        discord.port = server.port
        yield discord
        for process in discord.processes:
            if process.child.returncode is None:
                process.child.kill()
            await process.ended()


@pytest.fixture
def tickwright(capsys, monkeypatch):
    """Run a command that never connects to Discord, and assert its exit status and its words."""
    # The log and the signals are pytest's.
    monkeypatch.setattr("bot.cli.signal", Mock())
    monkeypatch.setattr("bot.hosting.logs.start", lambda _level: None)

    def call(*arguments, url=None, status=0, says=""):
        assert not {"run", "--online"} & set(arguments), "only under the guard: see `mock`"
        if url:
            monkeypatch.setenv("DATABASE_URL", url)
        ended = main([str(argument) for argument in arguments])
        said = "".join(capsys.readouterr())
        assert (ended, says in said) == (status, True), said
        return said

    return call
