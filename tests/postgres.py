"""Throwaway PostgreSQL clusters on loopback, and fresh databases in them.

`python -m tests.postgres COMMAND…` runs a command with TEST_POSTGRES_URL naming a new cluster.
"""

import asyncio
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import asyncpg
from sqlalchemy import make_url

VARIABLE = "TEST_POSTGRES_URL"


def programs():
    """The folder that holds initdb, which Debian keeps off the PATH."""
    if found := shutil.which("initdb"):
        return Path(found).parent
    return max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)


class Cluster:
    def __init__(self, folder, durable):
        self.folder, self.durable = folder, durable
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(folder, self.user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}/postgres"
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c max_connections=300"
        if not self.durable:
            options += " -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "-l", "log", "-o", options)

    def crash(self):
        self._run("pg_ctl", "stop", "--wait", "--mode", "immediate")

    def _run(self, program, *arguments):
        command = [programs() / program, *arguments, "-D", "data"]
        subprocess.run(
            command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL
        )


@contextmanager
def cluster(*, durable=False):
    with tempfile.TemporaryDirectory(prefix="tickwright-postgres-") as folder:
        made = Cluster(folder, durable)
        made.start()
        try:
            yield made
        finally:
            if Path(folder, "data/postmaster.pid").exists():
                made.crash()


@contextmanager
def database(server, template=None):
    """The URL of a new database: empty, or a copy of the one at the URL `template`."""
    name = f"tickwright_{uuid.uuid4().hex}"
    copied = make_url(template).database if template else "template0"
    _execute(server, f"CREATE DATABASE {name} TEMPLATE {copied}")
    url = make_url(server).set(drivername="postgresql+asyncpg", database=name)
    try:
        yield url.render_as_string(hide_password=False)
    finally:
        _execute(server, f"DROP DATABASE {name} WITH (FORCE)")


def _execute(server, statement):
    async def execute():
        connection = await asyncpg.connect(server)
        try:
            await connection.execute(statement)
        finally:
            await connection.close()

    apart(execute())


def apart(coroutine):
    """Run it on a loop of its own, leaving the test's loop as it is."""
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        return runner.run(coroutine)


if __name__ == "__main__":
    with cluster() as running:
        status = subprocess.call(sys.argv[1:], env={**os.environ, VARIABLE: running.url})
    sys.exit(status)
