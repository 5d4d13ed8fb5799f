import pytest


@pytest.mark.parametrize(
    "line",
    [
        "prowl 2, finesse 2, sway 1",
        "PROWL:2; Finesse = 2\nsway 1",
        "prowl2 finesse2 sway1",
        "prowl ●● finesse ●●○○ sway ●",
        "ｐｒｏｗｌ ２，finesse 2,, sway 1.",
    ],
)
async def test_a_sheet_line_as_people_type_it(club, campaign, line):
    made = await club.member("ann").slash("character create", name="Vex", sheet=line)
    made.says("Prowl 2", "Finesse 2", "Sway 1", "Prowess 2", "Resolve 1", "Insight 0")
    made.says("usually has 7 dots", "this one has 5")


async def test_setting_adjusts_by_sign_and_applies_whole_or_not_at_all(club, vex):
    (await vex.slash("character set", sheet="stress 3, armor 2, coin 6")).says("over the cap of 4")
    (await vex.slash("character set", sheet="stress +2 prowl -1")).says("Stress 5/9", "Prowl 1")
    await club.refused(
        vex.slash("character set", sheet="coin 1, prow 2, sway 5"), "prowl?", "0 to 4"
    )
    await club.refused(vex.slash("character set", sheet="coin 1, sway"), "needs a value", "^")


async def test_the_newest_is_active_until_a_switch(club, vex, rook):
    await vex.slash("character create", name="Wren")
    (await vex.slash("stress", amount=1)).says("Wren: Stress 1/9")
    await vex.slash("character switch", character="vex")
    (await vex.slash("stress", amount=2)).says("Vex: Stress 2/9")
    await club.refused(vex.slash("character switch", character="Rook"), "not yours")
    assert await vex.offers("stress", "character") == ["Wren", "Vex"]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("set", {"sheet": "coin 4"}),
        ("edit", {}),
        ("rename", {"name": "Mine"}),
        ("retire", {}),
        ("delete", {}),
    ],
)
async def test_only_the_owner_or_the_gm_keeps_a_character(club, gm, vex, rook, name, options):
    await club.refused(rook.slash(f"character {name}", character="Vex", **options), "for Vex")
    assert "Only" not in await gm.slash(f"character {name}", character="Vex", **options)


async def test_words_are_edited_by_picker_and_form(club, vex):
    picker = await vex.slash("character edit")
    await vex.fill(await vex.pick(picker, "Look"), look="Tall\nand grey", vice="Dice")
    await vex.fill(await vex.pick(picker, "Abilities"), trauma_names="Cold, Soft")
    await club.refused(vex.fill(await vex.pick(picker, "Portrait"), text="me.png"), "https://")
    await vex.fill(await vex.pick(picker, "Portrait"), text="https://example.com/vex.png")
    sheet = (await vex.slash("character show")).says("Trauma 2/4", "Vice level 3")
    (await vex.pick(sheet, "Words", menu="Abilities")).says("Tall\nand grey", "Vice: Dice")
    assert sheet.thumbnail == "https://example.com/vex.png"


async def test_a_form_saves_only_what_was_retyped(club, gm, vex):
    form = await vex.pick(await vex.slash("character edit"), "Abilities")
    assert list(form.fields) == ["abilities", "items", "xp_items", "trauma_names", "away"]
    await vex.click((await vex.slash("stress", amount=9)).part(1), "Cold")
    (await vex.fill(form, items="Rope (2)")).says("Items updated")
    (await vex.slash("character show")).says("Trauma 1/4", "Cold")
    (await vex.fill(await vex.pick(await vex.slash("character edit"), "Look"))).says("Nothing")


async def test_renaming_giving_and_retiring(club, gm, vex, rook):
    await club.refused(vex.slash("character rename", name="ROOK"), "already")
    await vex.slash("character rename", name="Wren")
    await vex.slash("character give", player=rook)
    (await rook.slash("stress", amount=1)).says("Rook: Stress")
    await rook.slash("character retire", character="Wren")
    (await gm.slash("character list")).says("Wren: @rook · retired")
    back = {"character": "Wren", "retired": False}
    await club.refused(rook.slash("character retire", **back), "Only the GM")
    await gm.slash("character retire", **back)
    await rook.slash("stress", amount=1, character="Wren")


async def test_the_gm_makes_a_character_for_a_player(club, gm, vex):
    ann = club.member("ann")
    await club.refused(vex.slash("character create", name="Ann", player=ann), "Only the GM")
    await gm.slash("character create", name="Ann", player=ann, playbook="Knife")
    (await ann.slash("character show")).says("Ann", "Knife")


async def test_deleting_takes_open_cards_along_and_undo_brings_all_back(club, gm, vex):
    await vex.slash("clock create", name="Map", kind="project")
    card = await gm.slash("consequence", character="Vex", kind="harm", level=1)
    before = await club.dump()
    await club.refused(vex.slash("character delete", character="Ve"), "whole name")
    await vex.slash("character delete")
    assert card.buttons == []
    await vex.slash("undo")
    assert await club.dump() == before
    await vex.click(card, "Take it")


async def test_a_barred_member_is_made_no_character(club, gm, vex):
    await gm.slash("campaign kick", member=vex)
    await club.refused(gm.slash("character create", name="Pell", player=vex), "is barred")
