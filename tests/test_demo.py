import asyncio
import re
import subprocess
import sys
from contextlib import asynccontextmanager

import aiohttp
import pytest

from bot.demo.page import following_replies
from bot.demo.table import practice_table
from bot.packs import DEMO_PACKS
from tests.browser import CHROMIUM, DESKTOP, PHONE, open_screen
from tests.club import raw_text
from tests.hosting.mock_discord import ROOT
from tests.hosting.test_installs import run

# Opening a menu redraws the page at once, and the pictures come back later.
SHRINKAGE_ON_OPENING = """() => {
  const list = document.querySelector("#channel-message-list"), before = list.offsetHeight;
  [...list.querySelectorAll("[role=combobox]")].at(-1).click();
  return Math.max(0, before - list.offsetHeight);
}"""

needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")


@pytest.mark.parametrize("game", ["blades-0.3", "blades", "bbow"])
@pytest.mark.slow
async def test_the_sample_seats_a_gm_and_three_players(game):
    async with practice_table(game) as table:
        _, *players = table.seats
        listing = await table.seats["GM"].slash(table.channel, "character list")
        assert len(players) == 3
        assert all(name in raw_text(listing.response) for name in players)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["blades-0.3", "blades", "bbow"])
async def test_the_welcome_comes_last_and_leads_every_viewer_to_a_roll(game):
    async with practice_table(game) as table:
        welcome = table.channel.last_message
        assert "Welcome" in raw_text(welcome)
        for name, seat in table.seats.items():
            asked = (await seat.click(welcome, label="Make a first roll")).response
            assert ("The GM may roll for anyone" if name == "GM" else name) in raw_text(asked)
        nothing = await table.seats["GM"].slash(table.empty_channel, "help")
        assert "has no campaign" in raw_text(nothing.response)


@pytest.mark.parametrize("name", ["scum-and-villainy", "threat-rolls"])
@pytest.mark.slow
async def test_the_sample_can_be_played_with_a_shipped_pack(name):
    async with practice_table("blades", pack=DEMO_PACKS[name]) as table:
        listing = await table.seats["GM"].slash(table.channel, "pack list")
        assert DEMO_PACKS[name] in raw_text(listing.response)


async def test_the_readmes_first_steps_work_in_the_empty_channel():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    steps = re.findall(r"^/(\w+ \w+) (.+)", readme, re.MULTILINE)
    async with practice_table("blades-0.3") as table:
        for command, typed in steps:
            options = dict(re.findall(r"(\w+):(.+?)(?= \w+:|$)", typed))
            reply = (
                await table.seats["GM"].slash(table.empty_channel, command, **options)
            ).response
            assert not reply.ephemeral, raw_text(reply)
        assert "Prowl" in raw_text(reply)


@pytest.mark.slow
async def test_the_page_is_served_only_to_its_own_origin():
    async with (
        practice_table("bbow") as table,
        table.preview() as page,
        following_replies(page.url) as url,
        aiohttp.ClientSession() as client,
    ):
        assert "follow.js" in await (await client.get(url)).text()
        for headers in ({"Host": "other.invalid"}, {"Origin": "http://other.invalid"}):
            assert (await client.get(url, headers=headers)).status == 403


@asynccontextmanager
async def demo_page(python, size, folder=None):
    command = [python, "-m", "bot", "demo", "--no-browser"]
    demo = await asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE, cwd=folder)
    try:
        (url,) = re.findall(r"http://127\.0\.0\.1:\S+", (await demo.stdout.readline()).decode())
        async with open_screen(url, size) as screen:
            yield screen
    finally:
        demo.terminate()
        code = await demo.wait()
    assert code == 0


async def newest_is_in_view(screen):
    """A reply is in view as soon as the page is ready, so this does not wait for it."""
    reply = await screen.messages.last.bounding_box()
    view = await screen.page.locator("#channel-timeline").bounding_box()
    assert view["y"] - 1 <= reply["y"] <= view["y"] + view["height"] - reply["height"] + 1


@needs_chromium
@pytest.mark.slow
@pytest.mark.parametrize("size", [PHONE, DESKTOP])
async def test_each_new_reply_comes_into_view(size):
    async with demo_page(sys.executable, size) as screen:
        await screen.view_as("Vex")
        await screen.press("Push")
        await screen.press("Roll")
        await newest_is_in_view(screen)
        assert "Stress 2/9" in await screen.text()
        await screen.slash("clock tick", name="Alert")
        assert "Only the GM" in await screen.text()
        await newest_is_in_view(screen)
        await screen.view_as("GM")
        await screen.slash("clock tick", name="Alert", ticks=2)
        await newest_is_in_view(screen)
        await screen.press("+1")
        assert "Alert 4/6" in await screen.text()
        await screen.messages.first.scroll_into_view_if_needed()
        await screen.slash("roll dice", expression="2d6")
        await newest_is_in_view(screen)


@needs_chromium
@pytest.mark.slow
async def test_the_wheel_works_with_the_newest_dependencies_that_it_allows(tmp_path, monkeypatch):
    """This test downloads packages, and ignores constraints.txt as a user's install does."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delenv("PIP_CONSTRAINT", raising=False)
    python = tmp_path / "venv/bin/python"
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    (wheel,) = tmp_path.glob("*.whl")
    run(python, "-m", "pip", "install", f"{wheel}[demo]")
    async with demo_page(python, PHONE, tmp_path) as screen:
        await screen.slash("roll dice", expression="2d1+40")
        assert "42" in await screen.text()


async def test_no_reply_waits_for_one_of_the_bots_timers(monkeypatch):
    saved = []
    monkeypatch.setattr("bot.ui.updater._SAVE_AFTER_SECONDS", 2)
    monkeypatch.setattr("bot.store.pins.save_digests", lambda *given: saved.append(given))
    async with practice_table("blades") as table:
        await table.seats["Vex"].slash(table.channel, "stress", amount=1)
        assert not saved
    assert saved


@needs_chromium
@pytest.mark.slow
async def test_a_menu_stays_put_as_it_opens_and_takes_the_same_pick_twice():
    async with demo_page(sys.executable, PHONE) as screen:
        await screen.view_as("Vex")
        await screen.slash("character show")
        assert await screen.page.evaluate(SHRINKAGE_ON_OPENING) == 0
        await screen.page.keyboard.press("Escape")
        for _ in range(2):
            await screen.pick("Roll an action", "Survey")
            assert "Survey 1d" in await screen.text()
            await screen.press("Roll")
