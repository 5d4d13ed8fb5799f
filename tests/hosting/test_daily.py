import asyncio
from datetime import date
from pathlib import Path

import pytest
from sqlalchemy import make_url

from bot.hosting import daily
from bot.settings import Settings
from bot.store.address import short_name
from bot.store.backup import backup_folder
from bot.store.faults import StoreError
from tests.hosting.test_backups import contents, play_a_little, url_of


@pytest.mark.postgres
async def test_one_a_day_the_last_few_and_never_a_persons(club, tickwright):
    await play_a_little(club)
    url = make_url(club.url)
    folder, name = backup_folder(url), short_name(url)
    await asyncio.to_thread(tickwright, "backup", url=club.url)
    for other in (f"{name}-before-0002.db", f"{name}-daily-2020-01-01 keep.db"):
        (folder / other).touch()
    (folder / "another-daily-2020-01-01.db").touch()
    not_ours = set(folder.iterdir())

    for day in (1, 2, 2, 9, 10):
        await asyncio.to_thread(daily.rotate, url, date(2026, 3, day), 3)
    kept = [folder / f"{name}-daily-2026-03-{day}.db" for day in ("02", "09", "10")]
    assert set(folder.iterdir()) == not_ours | set(kept)
    assert await contents(url_of(kept[-1])) == await contents(club.url)

    mine = folder / f"{name}-daily-2026-01-01.db"
    await asyncio.to_thread(tickwright, "backup", mine, status=1, says="which the bot deletes")


def test_nothing_is_deleted_until_the_new_one_is_made(sqlite_url):
    url = make_url(sqlite_url)
    daily.rotate(url, date(2026, 3, 1), 1)
    Path(url.database).write_text("Not a database any more.")
    with pytest.raises(StoreError):
        daily.rotate(url, date(2026, 3, 2), 1)
    assert [file.name for file in backup_folder(url).iterdir()] == ["table-daily-2026-03-01.db"]


async def test_a_failure_is_logged_and_tried_again(sqlite_url, logged_errors, monkeypatch):
    monkeypatch.setattr(daily, "_CHECK_SECONDS", 0.01)
    folder = backup_folder(make_url(sqlite_url))
    folder.write_text("A file is in the way.")
    job = asyncio.create_task(daily.keep_backing_up(Settings(database_url=sqlite_url)))
    while not logged_errors:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    folder.unlink()
    while not list(folder.glob("*-daily-*")):  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    job.cancel()
    assert "The daily backup failed" in logged_errors[0].getMessage()
    logged_errors.clear()


def test_zero_turns_it_off():
    assert (Settings().backups_kept, daily.is_our_job(Settings())) == (7, True)
    assert not daily.is_our_job(Settings(backups_kept=0))
