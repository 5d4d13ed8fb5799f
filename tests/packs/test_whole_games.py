"""Other games, played from their packs by buttons and rolls."""

import os
import re
from pathlib import Path

import pytest

from bot.play.blades.content import core_content
from bot.rules.blades.edition import PUBLISHED
from bot.rules.wording import WORDS
from tests.club import open_club
from tests.dice import RandomDice
from tests.packs.test_packs import HEAD, add
from tests.packs.test_tables import titled
from tests.test_monkey import Monkey


async def read_every_page(club, *seats):
    for name in ("character show", "crew show", "party", "faction list", "log", "recap", "pending"):
        await seats[0].slash(name)
    for name in ("help", "rules"):
        for seat in seats:
            first = await seat.slash(name)
        for menu in first.menus:
            for topic in first.choices(menu):
                await seat.pick(await seat.slash(name), topic, menu=menu)
    for kind in (await seat.slash("ability list")).choices("Browse"):
        page = await seat.pick(await seat.slash("ability list"), kind, menu="Browse")
        while any(c["label"] == "Next" and not c.get("disabled") for _, c in page.controls(2)):
            page = await seat.click(page, "Next")


def said(heard, words):
    """Find each use of these words, apart from the names of commands and options."""
    texts = (re.sub(r"</[^>]*>|`[^`]*`|/[a-z]+( [a-z]+)?|\w+ option", "", text) for text in heard)
    found = re.compile(rf".{{0,60}}\b(?:{words})s?\b.{{0,60}}", re.IGNORECASE)
    return sorted({line for text in texts for line in found.findall(text)})


async def test_a_scum_and_villainy_job_and_its_downtime(club, gm, heard):
    await gm.slash("campaign create", name="Far Out", game="blades", pack="Scum and Villainy")
    vex = await club.player("Vex", "helm 2, rig 2, hack 1, sway 1, scrap 1, cred 1")
    await gm.slash("crew create", name="The Late Delivery")
    await gm.slash("faction add", name="The Harbour Office", tier=1)
    for system, rating in (("Engines", 2), ("Hull", 1), ("Comms", 1)):
        await gm.slash("counter", name=system, amount=rating)

    job = await gm.slash("score start", target="The Harbour Office", plan="transport", region="Rin")
    await vex.click(job, "Light")
    await gm.click(await gm.click(job, "Engagement"), "Roll", faces=[4])
    (await vex.slash("roll action", action="helm", faces=[6, 2])).says("Gambits 3/8")
    card = await vex.slash("roll prepare", action="helm")
    await vex.pick(card, "Gambit", menu="ability")
    (await vex.click(card, "Roll", faces=[6, 1, 1])).says("Gambit +1", "Gambits 2/8")
    (await vex.slash("crew show")).says("Gambits 2/8")

    rolled = await vex.slash("roll action", action="Engines", faces=[2, 1])
    hit = await gm.slash(
        "consequence", character="Vex", kind="complication", counter="Engines damage", amount=1
    )
    (await vex.click(hit, "Take it")).says("Engines damage 1")
    rolled = await vex.slash("roll action", action="Engines", use="Gambit", faces=[5, 1])
    rolled.says("Engines", "Gambits 1/8")
    await vex.slash("odds action", action="Engines")

    reply = await gm.fill(await gm.click(job, "Payoff"), coin="6", heat="4")
    paid, upkeep = reply.part(0), titled(reply, "Upkeep is due")
    paid.says("+6 cred", "Heat 4/8", "Gambits 2/8")
    (await vex.click(upkeep, "Pay (1 cred)")).says("Cred 7")
    trouble = await gm.click(paid, "Roll entanglement", faces=[6, 3])
    (await vex.click(trouble.says("Interrogation"), "Pay (2 cred)")).says("Cred 5")

    downtime = await gm.click(paid, "Downtime")
    repair = await vex.fill(await vex.pick(downtime, "Repair", menu="Another"))
    (await vex.click(repair, "Engines (−1 Engines damage)")).says("Engines damage 0")
    price = await vex.fill(await vex.click(downtime, "Vice"), faces=[6])
    await vex.click(price, "Rash action")
    (await vex.click(price, "Borrow (+2 Debt)")).says("Debt 2")
    extra = await vex.slash("downtime heat", action="sway")
    (await vex.click(extra, "Cred", faces=[4])).says("Heat 2/8")
    over = await gm.click(downtime, "End downtime")
    await vex.click(await gm.click(over, "End the session"), "My ticks")

    job = await gm.fill(await gm.click(over, "Next job"), target="A freighter", region="Holt")
    reply = await gm.fill(await gm.click(job, "Payoff"), coin="6", heat="6")
    upkeep = titled(reply, "Upkeep is due")
    damage = await vex.click(upkeep, "Skip it (+1 Skipped upkeep)", faces=[6])
    (await gm.click(damage, "Hull (+1 Hull damage)")).says("Hull damage 1")
    sheet = await vex.slash("crew show")
    sheet.says("Heat 6/8", "(Holt)", "Rin: Heat 2/8", "Cred 11")

    await read_every_page(club, vex, gm)
    assert not (found := said(heard, "coin|rep|turf|ritual|score|losing hold|strong faction")), (
        "\n".join(found)
    )
    assert said(heard, "cred")
    assert "Mastery" not in await gm.offers("crew upgrade", "name", "Mast")


async def test_a_legions_mission_from_a_pack_that_a_user_wrote(club, gm, campaign, heard):
    pack = Path(__file__).with_name("legion.toml").read_bytes()
    await gm.slash("pack add", file=("legion.toml", pack))
    heard.clear()
    ida = await club.player("Ida", "shoot 2, scout 2, discipline 2, rig 1", playbook="Sniper")
    await ida.slash("ability add", name="Take Aim")
    await gm.slash("crew create", name="The Ninth")

    mission = await gm.slash("score start", target="The bridge", plan="assault")
    engaged = await gm.slash("roll engagement", use="Good Maps", faces=[5, 1])
    engaged.says("Good Maps +1", "Intel 0")
    (await ida.slash("roll action", action="shoot", use="Take Aim", faces=[4, 1])).says("Aim 0")

    corruption = {"kind": "complication", "counter": "Corruption"}
    card = await gm.slash("consequence", character="Ida", amount=5, **corruption)
    (await ida.click(card, "Take it")).says("Corruption 5/7")
    card = await gm.slash("consequence", character="Ida", amount=4, **corruption)
    resisted = await ida.click(card, "Resist", faces=[4])
    resisted.says("Resolve 1", "Stress 2/6", "Corruption 1/7", "Blight 1/4")

    reward = titled(await gm.fill(await gm.click(mission, "Payoff"), coin="0"), "Reward")
    (await gm.click(reward, "Roll", faces=[5])).says("Wagons", "Morale 10", "Supply 1")
    (await gm.slash("roll table", name="Advance", faces=[6, 6])).says("Time 5", "Pressure 0")
    (await ida.slash("character show")).says("Aim 1", "Blight 1/4")

    await read_every_page(club, ida, gm)
    assert not (found := said(heard, "rep|heat|turf|stash|score|crew")), "\n".join(found)


@pytest.mark.slow
async def test_in_random_use_every_word_is_the_games_and_no_persons_is(database_url, heard):
    own = "".join(f'{word} = "own{chr(97 + n)}"\n' for n, word in enumerate(WORDS))
    async with open_club(database_url, RandomDice(1)) as club:
        await club.start("blades")
        await add(club.gm, f"{HEAD}[words]\n{own}")
        heard.clear()
        monkey = Monkey(club, "blades", os.environ.get("TICKWRIGHT_WORDS_SEED", "words"))
        monkey.commands = [c for c in monkey.commands if not c.name.startswith(("pack", "undo"))]
        monkey.text = lambda length: f"Zed coin Yon{monkey.random.randrange(99)}"[:length]
        await monkey.set_the_table()
        for _ in range(400):
            await monkey.step()
    core = core_content(PUBLISHED)
    names = [each.name for each in (*core.abilities.values(), *core.items.values())]
    kept = [name for name in (*names, "Zed coin", "Zqx faction") if " " in name]
    theirs = re.compile("|".join(name.replace(" ", r"\s") for name in kept), re.IGNORECASE)
    ours = [theirs.sub("", text) for text in heard]
    assert not (found := said(heard, r"zed\sown\w") + said(ours, "|".join(WORDS))), "\n".join(found)
