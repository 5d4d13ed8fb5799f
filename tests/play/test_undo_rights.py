"""Undo takes back one's own step, and never what others have done or decided since."""

import pytest


@pytest.mark.parametrize("game", ["blades"])
async def test_undoing_a_press_keeps_the_gms_later_edit(gm, vex, rook):
    card = await gm.slash("consequence", character="Vex", kind="harm", level=1)
    await rook.click(card, "Protect")
    await gm.fill(await gm.click(await gm.click(card, "GM"), "Edit"), text="Shot", level="3")
    await rook.slash("undo")
    card.says("A consequence for Vex", "Harm 3", "Shot")


@pytest.mark.parametrize("game", ["blades"])
async def test_a_press_whose_result_was_edited_since_needs_the_gm(gm, vex):
    card = await gm.slash("consequence", character="Vex", kind="harm", level=2, resist="reduce")
    await vex.click(card, "Armour")
    await gm.fill(await gm.click(await gm.click(card, "GM"), "Edit"), text="Shot", level="3")
    asked = await vex.slash("undo")
    card.says("Harm 3")
    await gm.click(asked, "Undo")
    card.says("Harm 2")
    (await vex.slash("character show")).says("Armour used 0/2")


async def test_a_former_gm_must_ask(gm, vex):
    await gm.slash("campaign gm", member=vex)
    await vex.slash("clock create", name="Alarm", kind="danger")
    await gm.slash("campaign gm", member=vex, remove=True)
    (await vex.slash("undo")).says("asks the GM")
    (await gm.slash("clock show", name="Alarm")).says("Alarm 0/4")


async def test_undo_never_leaves_a_campaign_with_no_gm(club, gm, vex):
    await gm.slash("campaign gm", member=vex)
    (added, *_) = await gm.offers("undo", "entry")
    await gm.slash("campaign gm", member=gm, remove=True)
    await club.refused(vex.slash("undo", entry=added), "depends on it")


async def test_a_gift_that_has_been_played_stays_given(club, vex, rook):
    await vex.slash("character give", player=rook)
    await vex.slash("undo")
    await vex.slash("character give", player=rook)
    await rook.slash("stress", amount=2, character="Vex")
    await club.refused(vex.slash("undo"), "depends on it")


async def test_a_former_owner_must_ask(gm, vex, rook):
    await vex.slash("character set", sheet="coin 3")
    await gm.slash("character give", character="Vex", player=rook)
    (await vex.slash("undo")).says("asks the GM")
    (await rook.slash("character show", character="Vex")).says("Coin 3")


async def test_a_gift_is_no_way_round_approval(club, gm, vex, rook):
    await gm.slash("campaign setting", name="joining", value="approval")
    await club.refused(vex.slash("character give", player=club.member("stranger")), "Only the GM")
    await vex.slash("character give", player=rook)


async def test_a_kept_roll_is_not_announced_as_undone(gm, vex):
    await vex.slash("roll action", action="sway", faces=[1])
    asked = await vex.slash("undo")
    await gm.click(asked, "Keep it")
    assert "agreed" not in asked.says("Cancelled: Undo this?")
    again = await vex.slash("undo")
    await gm.slash("undo")
    again.says("The GM agreed")
    (await gm.slash("pending")).says("No card is waiting")


async def test_a_free_activity_stands_once_an_extra_was_paid_for(club, gm, vex):
    await gm.slash("character set", character="Vex", sheet="coin 1")
    await gm.slash("downtime start")
    await vex.slash("downtime vice")
    (free, *_) = await gm.offers("undo", "entry")
    await vex.slash("downtime gather", action="sway", faces=[3])
    await vex.slash("downtime gather", action="sway", pay="coin", faces=[3])
    await club.refused(gm.slash("undo", entry=free), "depends on it")


@pytest.mark.parametrize("game", ["bbow"])
async def test_a_technique_that_has_stopped_a_blow_stands(club, gm, campaign):
    ada = await club.player("Ada", "steel wall 2")
    await gm.slash("npc create", name="Thug", sheet="clubs 2")
    await ada.slash("defend", mode="auto")
    await ada.slash("technique", name="Steel Wall")
    await gm.slash("attack", character="Thug", target="Ada", faces=[6, 1, 4, 1])
    await club.refused(ada.slash("undo"), "depends on it")
