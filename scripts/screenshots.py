"""Takes the pictures in docs/images/ by playing at the practice table in Chromium.

Usage: .venv-test/bin/python scripts/screenshots.py
"""

import asyncio
import io
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from bot.demo.table import practice_table  # noqa: E402
from tests.browser import PHONE, open_screen  # noqa: E402
from tests.dice import ScriptedDice  # noqa: E402

IMAGES = ROOT / "docs" / "images"
# A phone's width, and tall enough for any one message.
SIZE = (PHONE[0], 1400)


@asynccontextmanager
async def playing(game, *faces):
    async with (
        practice_table(game, ScriptedDice(*faces)) as table,
        table.preview() as page,
        open_screen(page.url, SIZE, scale=2) as screen,
    ):
        yield screen


async def shoot(screen, saying=""):
    """The newest message, or the newest that says this."""
    await screen.page.mouse.move(0, 0)
    await screen.page.evaluate("document.activeElement.blur()")
    message = screen.messages.filter(has_text=saying).last
    await message.scroll_into_view_if_needed()
    await screen.settled()
    return Image.open(io.BytesIO(await message.screenshot())).convert("RGB")


def save(name, *shots):
    """Side by side, as a small PNG."""
    size = (sum(shot.width for shot in shots), max(shot.height for shot in shots) + 24)
    sheet = Image.new("RGB", size, shots[0].getpixel((2, shots[0].height // 2)))
    for place, shot in enumerate(shots):
        sheet.paste(shot, (place * shot.width, 8))
    IMAGES.mkdir(exist_ok=True)
    sheet.quantize(256, Image.Quantize.FASTOCTREE).save(IMAGES / f"{name}.png", optimize=True)


async def blades():
    async with playing("blades-0.3", 5, 4, 2, 2, 1, 4, 1, 2) as screen:
        await screen.view_as("Rook")
        await screen.press("Assist")
        await screen.view_as("Vex")
        await screen.press("Push")
        await screen.pick("Use an ability", "Ambush")
        card = await shoot(screen, "about to roll")
        await screen.press("Roll")
        result = await shoot(screen)
        await screen.view_as("GM")
        await screen.slash("consequence", character="Vex", kind="harm", level=2, text="Scalded")
        threat = await shoot(screen)
        await screen.view_as("Vex")
        await screen.press("Resist")
        resisted = await shoot(screen)
        await screen.slash("character show")
        sheet = await shoot(screen)
        await screen.slash("odds action", action="finesse")
        save("sheet", sheet, await shoot(screen))
        save("score", card, result, threat)
        save("roll", card, result)
        save("consequence", threat, resisted)
        await screen.view_as("GM")
        await screen.slash("clock tick", name="Alert", ticks=2)
        clock = await shoot(screen)
        await screen.slash("clock board")
        save("clocks", clock, await shoot(screen))
        await screen.slash("score payoff", noise="loud", status=-1)
        payoff = await shoot(screen)
        await screen.press("Roll entanglement")
        save("payoff", payoff, await shoot(screen))
        await screen.slash("claim layout", starter="thieves")
        save("claims", await shoot(screen))


async def bbow():
    async with playing("bbow", 6, 2, 4, 5, 7, 6, 8, 6, 5, 3) as screen:
        await screen.slash("fight start", fighters="Kestrel, Bram, Ilse, Thug 1")
        await screen.view_as("Kestrel")
        turn = await shoot(screen)
        await screen.slash("attack", target="Thug 1", skill="Knives", hit=1)
        save("fight", turn, await shoot(screen, "attacks"), await shoot(screen, "Fight ·"))


if __name__ == "__main__":
    asyncio.run(blades())
    asyncio.run(bbow())
