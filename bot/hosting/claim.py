"""Keeps a second process off a SQLite file. The system frees the lock when its holder dies."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from filelock import FileLock, Timeout
from sqlalchemy import URL

from bot.hosting.config import Failure
from bot.store.address import data_folder, named, sqlite_file
from bot.store.backup import backup_folder, sweep


class InUse(Failure):
    def __init__(self, url: URL) -> None:
        super().__init__(f"Another Tickwright is using {named(url)}, so stop that one first.")


@contextmanager
def claimed(url: URL) -> Iterator[None]:
    """Make or tidy the data folder, and hold the database if it is a file."""
    folder, file = data_folder(url), sqlite_file(url)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = "a file is in its place" if isinstance(error, FileExistsError) else error.strerror
        raise Failure(f"Can't write to the folder {folder.absolute()}: {cause}.") from None
    sweep(folder)
    sweep(backup_folder(url))
    if file is None:
        yield
        return
    if file.exists() and not (file.is_file() and os.access(file, os.W_OK)):
        raise Failure(f"Can't write to {named(url)}, which must be a file that this user owns.")
    lock = FileLock(Path(f"{file.resolve()}.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InUse(url) from None
    except OSError as error:
        raise Failure(f"Can't write to {lock.lock_file}: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()
