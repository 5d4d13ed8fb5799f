"""Hundreds of NPCs, and the GM's own view of them."""

from itertools import islice, product
from string import ascii_lowercase

import pytest
from sqlalchemy import event
from sqlalchemy.engine import Engine

from tests.data.files import round_trip

pytestmark = pytest.mark.usefixtures("campaign")

ARTS = ", ".join(f"art {a}{b} 3" for a, b in islice(product(ascii_lowercase, repeat=2), 190))


async def statements(interaction):
    seen = []

    def count(*_):
        seen.append(1)

    event.listen(Engine, "before_cursor_execute", count)
    try:
        await interaction
    finally:
        event.remove(Engine, "before_cursor_execute", count)
    return len(seen)


async def test_ten_times_the_npcs_take_no_more_statements(gm, npc, kestrel):
    await gm.slash("bloodline define", name="Troll", bonuses="force +1")

    async def steps(name, copies):
        fighters, faces = f"Kestrel, {name}", [6] + [1] * copies
        sheet = f"{ARTS}, limit 1, wounds 10"
        made = await statements(npc(name, sheet, copies=copies, bloodline="Troll"))
        began = await statements(gm.slash("fight start", fighters=fighters, faces=faces))
        ended = await statements(gm.slash("fight end"))
        listing = await gm.click(gm.club.last_reply(), "Beaten NPCs")
        cleared = await statements(gm.click(listing, f"Clear {copies} beaten NPCs"))
        return made, began, ended, cleared, await statements(gm.slash("undo"))

    few = await steps("Rat", 4)
    await gm.click(await gm.click(await _an_ended_fight(gm), "Beaten NPCs"), "Clear 4 beaten NPCs")
    many = await steps("Bat", 40)
    assert all(0 < more <= fewer + 2 for fewer, more in zip(few, many, strict=True)), (few, many)


async def _an_ended_fight(gm):
    await gm.slash("fight start", fighters="Kestrel, Rat", faces=[6])
    return await gm.slash("fight end")


async def test_each_of_a_horde_has_ranks_of_its_own(club, gm, npc):
    await npc("Rat", f"{ARTS}, bite 3, turning page 9", copies=3)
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
