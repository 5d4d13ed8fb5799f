import asyncio
import gc
import inspect
import logging
import os
import pickle
import shutil
from contextlib import asynccontextmanager

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import make_url

pytest.register_assert_rewrite(
    "tests.club", "tests.dice", "tests.kept", "tests.data.files", "tests.released.tables"
)

from bot.settings import Settings  # noqa: E402
from bot.store.migrate import migrate  # noqa: E402
from bot.ui.updater import MessageUpdater  # noqa: E402
from tests import kept, postgres  # noqa: E402
from tests.bots import SharedBot, run_sqlite_inline  # noqa: E402
from tests.club import Club, open_club  # noqa: E402

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

# A test that is about bursts sets this again. The others read a message straight after a change.
MessageUpdater.burst_seconds = 0

POSTGRES = os.environ.get(postgres.VARIABLE)
ALSO_ON_POSTGRES = ("store/*", "*evening*", "*export*", "*import*", "*privacy*", "*race*")
# No test may pick up the settings of a real bot.
for name in list(os.environ):
    if name.lower() in Settings.model_fields:
        del os.environ[name]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        uses = set(item.fixturenames)
        named = any(item.path.match(pattern) for pattern in ALSO_ON_POSTGRES)
        if uses & {"migrated_postgres", "empty_url"} or (named and uses & {"database_url", "club"}):
            item.add_marker("postgres")


def pytest_collection_finish():
    # Or a tenth of the run goes on scanning what was imported, again and again.
    gc.freeze()


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    file = tmp_path_factory.mktemp("empty") / "table.db"
    postgres.apart(migrate(make_url(f"sqlite+aiosqlite:///{file}")))
    return file


@pytest.fixture(scope="session")
def migrated_postgres():
    if not POSTGRES:
        pytest.skip(f"needs a PostgreSQL server in {postgres.VARIABLE}, as .ci/run provides")
    with postgres.database(POSTGRES) as url:
        postgres.apart(migrate(make_url(url)))
        yield url


@pytest.fixture
def sqlite_url(migrated_file, tmp_path):
    return f"sqlite+aiosqlite:///{shutil.copy(migrated_file, tmp_path)}"


@pytest.fixture
def postgres_url(migrated_postgres):
    with postgres.database(POSTGRES, migrated_postgres) as url:
        yield url


@pytest.fixture
def database_url(request):
    """A migrated database of this test's own: on PostgreSQL if the environment names a server."""
    return request.getfixturevalue("postgres_url" if POSTGRES else "sqlite_url")


@pytest.fixture
def empty_url(tmp_path):
    """Like `database_url`, but with no tables."""
    if not POSTGRES:
        yield f"sqlite+aiosqlite:///{tmp_path / 'empty' / 'table.db'}"
        return
    with postgres.database(POSTGRES) as url:
        yield url


@pytest.fixture(autouse=True)
def logged_errors():
    """Fails a test that logs an error. One that expects errors takes them out of this list."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    yield records
    logging.getLogger().removeHandler(handler)
    assert not records, "\n".join(map(handler.format, records))


@pytest.fixture(autouse=True)
def _uploads_are_read_in_a_thread(request, monkeypatch):
    """Starting Python for every upload would be slow. Jobs and values are still pickled."""

    @asynccontextmanager
    async def run(job, _limits):
        values = await asyncio.to_thread(lambda: list(pickle.loads(pickle.dumps(job))()))
        yield iter(pickle.loads(pickle.dumps(values)))

    if not request.node.get_closest_marker("real_child"):
        monkeypatch.setattr("bot.child.run", run)


@pytest.fixture(autouse=bool(os.environ.get("CHECK_CACHE")))
def checked_cache(monkeypatch):
    """Fail if anything that a session has kept differs from the database."""
    kept.check(monkeypatch)


@pytest.fixture(scope="session")
async def shared_bot(migrated_file, tmp_path_factory):
    shared = SharedBot(migrated_file, tmp_path_factory.mktemp("shared"))
    yield shared
    await shared.stop()


def shares_the_bot(request):
    """A test that names a database, or is marked `own_bot`, starts its own."""
    names = set(request.fixturenames)
    own = names & {"database_url", "sqlite_url"} or request.node.get_closest_marker("own_bot")
    return "club" in names and not (own or POSTGRES)


@pytest.fixture(autouse=True)
def _one_bot_at_a_time(request):
    """SimCord allows one bot on an event loop, and all tests share the loop."""
    if not shares_the_bot(request) and inspect.iscoroutinefunction(request.function):
        request.getfixturevalue("_without_the_shared_bot")


@pytest.fixture
async def _without_the_shared_bot(shared_bot):
    await shared_bot.stop()


@pytest.fixture
def club(request):
    """A new server with an empty database."""
    return request.getfixturevalue("_shared_club" if shares_the_bot(request) else "_own_club")


@pytest.fixture
async def _own_club(database_url, _without_the_shared_bot):
    async with open_club(database_url) as opened:
        yield opened


@pytest.fixture
async def _shared_club(shared_bot):
    running = await shared_bot.borrow()
    with pytest.MonkeyPatch.context() as patch:
        run_sqlite_inline(patch, running.wire)
        yield Club(running)
        await shared_bot.give_back()
    running.env.raise_errors()


@pytest.fixture
def gm(club):
    return club.gm


@pytest.fixture
def game():
    """The game that `vex`, `rook` and `moth` play. Parametrize or override it for another."""
    return "blades-0.3"


@pytest.fixture
async def campaign(club, game):
    await club.start(game)


@pytest.fixture
async def vex(club, campaign):
    """Insight 2, Prowess 2, Resolve 1."""
    return await club.player("Vex", "prowl 2, finesse 2, survey 1, tinker 1, sway 1")


@pytest.fixture
async def rook(club, campaign):
    """Insight 1, Prowess 3, Resolve 1."""
    return await club.player("Rook", "skirmish 2, wreck 2, prowl 1, hunt 1, command 1")


@pytest.fixture
async def moth(club, campaign):
    """Insight 1, Prowess 0, Resolve 3."""
    return await club.player("Moth", "attune 2, study 2, consort 2, sway 1")
