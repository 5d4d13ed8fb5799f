"""Hundreds of NPCs, and the GM's own view of them."""

from collections import Counter
from itertools import islice, product
from string import ascii_lowercase

import pytest
from sqlalchemy import event
from sqlalchemy.engine import Engine
from sqlalchemy.orm import Session

from tests.data.files import round_trip

pytestmark = pytest.mark.usefixtures("campaign")

ARTS = ", ".join(f"art {a}{b} 3" for a, b in islice(product(ascii_lowercase, repeat=2), 200))


async def work(interaction):
    """How many statements it takes, and how many rows become objects, redraws included."""
    seen = Counter()
    listeners = (
        (Engine, "before_cursor_execute", lambda *_: seen.update(["statements"])),
        (Session, "loaded_as_persistent", lambda *_: seen.update(["objects"])),
    )
    for listener in listeners:
        event.listen(*listener)
    try:
        await interaction
    finally:
        for listener in listeners:
            event.remove(*listener)
    return seen


@pytest.mark.slow
async def test_the_largest_horde_takes_no_more_statements_than_a_small_one(club, gm, npc, kestrel):
    await gm.slash("bloodline define", name="Troll", bonuses="force +1")
    await gm.slash("party")

    async def steps(copies):
        def horde():
            return npc("Rat", f"{ARTS}, limit 1", copies=copies, bloodline="Troll")

        def faces(step):
            return [6] + [1 + place * step % 5 for place in range(copies)]

        bulk = {"create": await work(horde()), "undo": await work(gm.slash("undo"))}
        await horde()
        bulk["start"] = await work(gm.slash("fight start", fighters="Kestrel, Rat", faces=faces(1)))
        ordinary = {
            "redraw": await work(kestrel.slash("character set", sheet="armour +1")),
            "attack": await work(kestrel.slash("attack", target="Rat 1", faces=[1, 1, 6])),
            "next": await work(gm.slash("fight next")),
            "offers": await work(kestrel.offers("attack", "target")),
        }
        bulk["end"] = await work(gm.slash("fight end"))
        for _ in range(6):
            await gm.slash("undo")
        assert len((await club.dump())["characters"]) == 1
        return bulk | ordinary, ordinary

    (few, _), (many, ordinary) = await steps(20), await steps(499)
    for name, counted in many.items():
        assert counted["statements"] <= few[name]["statements"] + 2, name
        assert name not in ordinary or counted["objects"] <= few[name]["objects"] + 2, name


async def test_clearing_a_horde_and_its_undo_take_a_few_statements(gm, npc, kestrel):
    async def steps(name, copies):
        await npc(name, f"{ARTS}, limit 1, wounds 10", copies=copies)
        await gm.slash("fight start", fighters=f"Kestrel, {name}", faces=[6] + [1] * copies)
        listing = await gm.click(await gm.slash("fight end"), "Beaten NPCs")
        counted = [await work(gm.click(listing, f"Clear {copies} beaten NPCs"))]
        counted.append(await work(gm.slash("undo")))
        return [each["statements"] for each in counted]

    few = await steps("Rat", 4)
    for _ in range(3):
        await gm.slash("undo")
    many = await steps("Bat", 40)
    assert all(0 < more <= fewer + 2 for fewer, more in zip(few, many, strict=True)), (few, many)


async def test_each_of_a_horde_has_ranks_of_its_own(club, gm, npc):
    await npc("Rat", f"{ARTS.partition(', ')[2]}, bite 3, turning page 9", copies=3)
    assert not (await club.dump())["bbow_ranks"]
    await gm.slash("character set", character="Rat 1", sheet="bite 5")
    await gm.slash("technique", character="Rat 3", name="Turning Page")
    roll = {"skill": "swim", "stat": "dex", "character": "Rat 3"}
    (await gm.slash("roll skill", **roll, faces=[1, 4])).says("Total 4")
    (await gm.slash("roll skill", **roll, faces=[4])).says("Total 4")
    await gm.slash("campaign new-day")
    (await gm.slash("roll skill", **roll, faces=[1, 4])).says("for the day")
    await gm.slash("specialise", character="Rat 2", skill="bite", name="Ankles")
    other = await round_trip(gm)
    for seat in (gm, other):
        for name, rank in (("Rat 1", 5), ("Rat 2", 3), ("Rat 3", 3)):
            rolled = seat.slash("attack", character=name, skill="bite", hit=1, faces=[2] * rank)
            (await rolled).says(f"Hit 2 · Damage {2 * (rank - 1)}")
    (await other.slash("attack", character="Rat 2", skill="ankles", faces=[2] * 3)).says("Hit 3")


async def test_the_gm_sees_limits_and_clears_the_beaten_together(club, gm, npc, kestrel):
    await npc("Rat", "bite 1, limit 1", copies=2)
    await npc("Ogre", "clubs 3, armour 2, steel wall 10, limit 7")
    fight = await gm.slash("fight start", fighters="Kestrel, Rat, Ogre", faces=[6, 1, 1, 1])
    await club.refused(kestrel.click(fight, "GM"), "Only the GM")
    await gm.slash("character set", character="Rat 1", sheet="dire 1")
    seen = await gm.click(fight, "GM")
    assert seen.says("2 NPCs standing", "Armour 22", "Dire Wounds 0/7", "Beaten: Rat 1").private
    await gm.slash("character set", character="Rat 2", sheet="dire 1")
    await club.refused(gm.click(seen, "Clear 1 beaten NPC"), "has changed")
    await gm.click(seen, "Refresh")
    before = await club.dump()
    (await gm.click(seen, "Clear 2 beaten NPCs")).says("Rat 1 and Rat 2")
    assert "Rat" not in fight.part(0)
    assert "/7" not in club.seen_by_all()
    await gm.slash("undo")
    assert await club.dump() == before


async def test_a_spell_over_a_horde_takes_no_more_statements_than_over_a_few(gm, npc, ilse):
    hail = {"effect": "Hail", "formula": "5", "armour": True, "gives": "wounds 1, 1 round"}
    await gm.slash("spell define", character="Ilse", mix="gas 1", **hail)
    await gm.slash("campaign setting", name="wound_recovery", value="after-dire")

    async def steps(name, copies):
        await npc(name, "armour 1", copies=copies)
        await gm.slash("fight start", fighters=f"Ilse, {name}", faces=[6] + [1] * copies)
        counted = [await work(ilse.slash("cast", mix="gas 1", target=name, faces=[4]))]
        counted.append(await work(gm.slash("condition", name="Wet", target=name)))
        counted.append(await work(gm.slash("condition", name="Wet", remove=True)))
        counted.append(await work(gm.slash("fight end")))
        return [each["statements"] for each in counted]

    few, many = await steps("Rat", 20), await steps("Bat", 200)
    assert all(more <= fewer + 2 for fewer, more in zip(few, many, strict=True)), (few, many)


async def test_copies_are_listed_at_once_and_undone_whole(club, gm, npc):
    await gm.slash("character list")
    before = await club.dump()
    await npc("Rat", f"{ARTS}, wounds 2", copies=3, bloodline="Vamp")
    (await gm.slash("character list")).says("Rat 1", "Rat 2", "Rat 3")
    (await gm.slash("character show", character="Rat 3")).says("Wounds 2", "Vamp", "Art aa 3")
    await gm.slash("undo")
    assert (await club.dump())["characters"] == before["characters"]
