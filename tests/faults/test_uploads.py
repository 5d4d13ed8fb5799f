"""Uploads are read in real child processes, which end at a limit and hold up no other server."""

import asyncio
import os
import sys
import threading
import time
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from benchmarks.uploads import empty_effects, most_effects, unclosed_tags, vast_jpeg
from bot import child
from bot.cogs.core.uploads import read_file
from bot.play.blades import content
from bot.readers.packs import read_pack
from bot.rules.refusal import Refusal
from tests.data.files import exported, upload
from tests.play.test_portraits import edit, picture, shown

pytestmark = pytest.mark.real_child
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
RELEASED = Path(__file__).parents[1] / "released/version-2"


async def call(function, *arguments, seconds=60):
    async with child.run(
        partial(child.only, function, *arguments), child.Limits(seconds)
    ) as values:
        return next(values)


@pytest.mark.slow
@pytest.mark.parametrize("job", [(sum, range(10**15)), (time.sleep, 3_600)])
async def test_a_job_that_computes_or_waits_too_long_is_ended(job):
    with pytest.raises(Refusal, match="over 1 seconds"):
        await call(*job, seconds=1)


@on_linux
@pytest.mark.parametrize("job", [(bytearray, 200 << 20), (os.abort,)])
async def test_a_job_that_needs_too_much_memory_is_refused(job):
    with pytest.raises(Refusal, match="over 160 MiB"):
        await call(*job)


async def test_a_bug_in_a_job_is_raised_with_its_traceback():
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await call(divmod, 1, 0)


@on_linux
async def test_a_stuck_upload_holds_up_only_its_own_server_and_dies_when_cancelled(club):
    def send(guild_id, read, data):
        async def download():
            return data

        interaction = SimpleNamespace(client=club.bot, guild_id=guild_id)
        file = SimpleNamespace(size=1, read=download)
        return asyncio.create_task(read_file(interaction, file, 1_024, read))

    def children():
        return Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()

    before = children()
    stuck, behind = send(1, time.sleep, 3_600), send(1, len, b"a")
    assert await send(2, len, b"abc") == 3
    assert not stuck.done()
    assert not behind.done()
    stuck.cancel()
    assert await behind == 1
    assert children() == before


@pytest.mark.slow
async def test_each_kind_of_upload_crosses_to_the_child_and_back(club, gm, vex):
    pack = b'format = 1\nname = "Mine"\n[[ability]]\nname = "Grit"'
    (await gm.slash("pack add", file=("mine.toml", pack))).says("Grit")
    await club.refused(gm.slash("pack add", file=("mine.toml", b"name = 1")), "format = 1")
    await club.refused(gm.slash("pack add", file=("a.toml", bytes(513 << 10))), "512 KiB")
    (await gm.slash("import", file=("party.csv", b"Name,Prowl\nAsh,2"))).says("Ash")
    await edit(vex, picture=picture((3_000, 3_000)))
    await edit(vex, picture=picture((2_640, 2_640), "WEBP", method=0))
    assert await shown(vex)
    for game in ("blades-0.3", "bbow"):
        export = (RELEASED / f"{game}.export.json").read_bytes()
        (await upload(club.another_server()[2], export)).says("imported")


@pytest.mark.slow
async def test_the_costliest_files_get_their_own_answers_within_the_limits(club, gm, vex):
    """A reader that grew faster than its file would be ended, and be answered with the limit."""
    tags, pack = unclosed_tags(1), empty_effects(1)
    (await gm.slash("import", file=(tags.name, tags.content))).says("1 person", "Ash")
    await club.refused(gm.slash("pack add", file=(pack.name, pack.content)), "can't be used")
    await club.refused(edit(vex, picture=("vast.jpg", vast_jpeg(1).content)), "million pixels")


async def test_a_large_pack_is_parsed_off_the_loop_after_a_restart(club, gm, vex, monkeypatch):
    def read(text):
        if text == pack:
            threads.append(threading.current_thread())
        return read_pack(text)

    threads = []
    pack = 'format = 1\nname = "Big"\n[rules]\nstress_boxes = 11\n' + "# Padding\n" * 6_000
    monkeypatch.setattr(content, "read_pack", read)
    await gm.slash("pack add", file=("big.toml", pack.encode()))
    content._packs.clear()
    content._contents.clear()
    rolled = await vex.slash("roll action", action="prowl", push="die", faces=[6, 1, 1])
    rolled.says("Stress 2/11")
    assert len(threads) == 2
    assert threading.main_thread() not in threads


@pytest.mark.slow
async def test_an_export_with_the_densest_legal_pack_imports(club, gm, campaign):
    await gm.slash("pack add", file=("dense.toml", most_effects(1).content))
    (await upload(club.another_server()[2], await exported(gm))).says("imported")
