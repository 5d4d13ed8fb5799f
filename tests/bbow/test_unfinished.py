"""An open attack or spell gives the same numbers whatever is pressed before it is answered."""

import pytest

from tests.club import BUTTON


@pytest.fixture
async def fight(gm, kestrel, ilse, thug):
    return await gm.slash("fight start", fighters="Kestrel, Ilse, Thug", faces=[1, 2, 6])


async def test_a_fight_does_not_end_over_an_open_attack(club, gm, kestrel, fight):
    attack = await gm.slash("attack", target="Kestrel", faces=[3, 3])
    asked = await club.refused(gm.slash("fight end"), "Thug attacks Kestrel", "not finished")
    (await gm.click(asked, "End anyway")).says("The fight is over", "does not land")
    assert not attack.says("Cancelled").buttons
    (await kestrel.slash("pending")).says("No card is waiting")


async def test_a_new_spell_outlives_its_fight_but_wounds_nobody(club, gm, ilse, fight):
    spell = await ilse.slash("cast", mix="solid 1", target="Thug", faces=[5])
    await gm.click(await club.refused(gm.slash("fight end"), "Ilse casts at Thug"), "End anyway")
    await gm.fill(await gm.click(spell, "Write effect"), effect="A rock", formula="30")
    spell.says("Saved in the spellbook", "nobody's wounds have changed")


async def test_fleeing_does_not_buy_fresh_defences(club, gm, kestrel, fight):
    await gm.slash("attack", target="Kestrel", faces=[3, 3])
    await club.refused(kestrel.slash("fight leave"), "still waits on Kestrel")


async def test_a_fight_does_not_start_in_mid_attack(club, gm, kestrel, thug):
    await gm.slash("attack", character="Thug", target="Kestrel", faces=[3, 3])
    await club.refused(gm.slash("fight start", fighters="Kestrel, Thug"), "still waits on Kestrel")


async def test_a_defender_is_told_when_a_dodge_cannot_work(gm, kestrel, thug):
    card = await gm.slash("attack", character="Thug", target="Kestrel", bonus=15, faces=[3, 3])
    card.says("Dodge: 2d10, which can't reach 21")
    live = [each["label"] for _, each in card.controls(BUTTON) if not each.get("disabled")]
    assert live == ["Parry", "Take it", "Cancel"]


async def test_the_end_of_a_round_waits_on_the_defender_and_then_on_the_gm(gm, kestrel, fight):
    attack = await gm.slash("attack", target="Kestrel", faces=[3, 3])
    for _ in range(3):
        last = await gm.slash("fight next")
    for card in (last, fight.part(0)):
        assert "presses Next" not in card.says("Upkeep waits until the open attack is answered")
    assert "waits on the GM" not in await gm.slash("pending")
    await gm.steps_away()
    answered = await kestrel.click(attack, "Take it", faces=[1])
    assert gm.id in answered.pinged
    last.says("The GM presses Next for upkeep")
    (await gm.slash("pending")).says("waits on the GM")
