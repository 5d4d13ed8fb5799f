"""Counters that people make, in every game. A pack's are in tests/packs."""

import pytest

from tests.data.files import round_trip

SHEETS = {"blades": "prowl 2", "bbow": "knives 2"}


@pytest.fixture(params=SHEETS)
def game(request):
    return request.param


@pytest.fixture
async def vex(club, campaign, game):
    return await club.player("Vex", SHEETS[game])


def only(game):
    return pytest.mark.parametrize("game", [game])


async def test_an_unknown_name_offers_to_make_it(club, vex):
    offer = await club.refused(vex.slash("counter", name="arrows", amount=3, most=4), "no counter")
    made = await vex.click(offer, "Make it for Vex")
    made.says("New counter: Arrows 3/4")
    await club.refused(vex.click(offer, "Make it for Vex"), "already has")
    (await vex.slash("counter", name="arr", amount=5)).says("Arrows +1", "4/4", "holds no more")
    await club.refused(vex.click(made, "+1"), "already at its most")
    (await vex.click(made, "−1")).says("Arrows 3/4")
    await club.refused(vex.slash("counter", name="Arrows", amount=-4), "is at 3")
    await club.refused(vex.slash("counter", name="Arows", amount=-1), "Did you mean Arrows?")
    await club.refused(club.member("passer").click(made, "−1"), "for Vex")


async def test_a_counter_is_on_the_sheet_and_a_key_of_its_line(club, vex):
    await vex.slash("counter", name="Gold", amount=30, new=True)
    sheet = (await vex.slash("character show")).says("Counters: Gold 30")
    (await vex.slash("character set", sheet="gold +5, armour 1")).says("Gold 35 (+5)")
    await club.refused(vex.slash("character set", sheet="armour 2, gold -99"), "from 0")
    await vex.fill(await vex.click(sheet, "Counters"), amount="-10")
    sheet.says("Gold 25")
    (await vex.slash("undo")).says("Gold 35")
    assert not (await club.refused(vex.slash("counter", name="armor"), "already means")).buttons
    await club.refused(vex.slash("counter", name="Gol", remove=True), "whole name")
    await vex.slash("counter", name="gold", remove=True)
    assert "Gold" not in sheet
    assert "Counters" not in sheet.buttons


async def test_the_partys_counter(club, gm, vex, game):
    await vex.slash("counter", name="Gold", amount=100, new=True, shared=True)
    whose = "The party" if game == "bbow" else "The crew"
    (await gm.slash("counter", name="gold", amount=-10)).says(whose, "Gold 90")
    await vex.slash("counter", name="Gold", amount=2, new=True)
    (await vex.slash("counter", name="Gold", amount=1)).says("Vex: Gold 3")
    (await vex.slash("counter", name="Gold", amount=1, shared=True)).says("Gold 91")
    (await vex.slash("party")).says("Gold 91")
    await club.refused(club.member("passer").slash("counter", name="Gold", amount=1), "need")
    await club.refused(vex.slash("counter", name="Gold", shared=True, remove=True), "Only the GM")
    await gm.slash("character delete", character="Vex")
    assert [row["value"] for row in (await club.dump())["party_counters"]] == [91]


async def test_a_most_is_changed_and_taken_away(club, vex):
    await vex.slash("counter", name="Darts", amount=5, new=True)
    await club.refused(vex.slash("counter", name="Darts", most=3), "is at 5")
    (await vex.slash("counter", name="Darts", most=3, amount=-2)).says("Darts 3/3")
    assert (await vex.slash("counter", name="Darts", most=0)).title == "Darts 3"


async def test_a_pasted_sheet_and_an_export_keep_the_counters(gm, vex, game):
    if game == "bbow":
        await vex.slash("character set", sheet="iron gaze 1, dex d12, force d8")
        await vex.slash("technique", name="Iron Gaze")
    await vex.slash("counter", name="Gold", amount=30, new=True)
    await vex.slash("counter", name="Bandolier", amount=2, most=3, new=True)
    text = (await vex.slash("character show")).text
    for name, sheet in (("Twin", text), ("Flat", " ".join(text.split()))):
        copy = await gm.slash("character create", name=name, sheet=sheet.replace("Vex", name))
        copy.says("Counters: Gold 30, Bandolier 2/3")
    other = await round_trip(gm)
    (await other.slash("character show", character="Vex")).says("Gold 30, Bandolier 2/3")


@only("bbow")
async def test_a_sheet_holds_thirty(club, vex):
    letters = "abcdefghijklmno"
    line = ", ".join(f"{kind} {letter} 1" for kind in ("red", "blue") for letter in letters)
    await vex.slash("character set", sheet=f"Counters: {line}")
    await club.refused(vex.slash("counter", name="One more", new=True), "30 counters at most")
    assert (await vex.slash("character show")).pictures


@only("blades")
async def test_a_bandolier_refills_for_each_score(club, gm, vex):
    await gm.slash("crew create", name="The Lampwicks")
    await club.refused(vex.slash("counter", name="B", new=True, resets="day"), "score, downtime")
    made = await vex.slash("counter", name="Bandolier", new=True, amount=3, most=3, resets="score")
    made.says("goes back to 3 when a score ends")
    await vex.click(made, "−1")
    await gm.slash("score payoff", coin=2, tier=1)
    (await vex.slash("character show")).says("Bandolier 3/3")


@only("bbow")
async def test_bbows_moments_reset_counters(gm, vex):
    await gm.slash("npc create", name="Thug", sheet="clubs 1")
    for moment in ("fight", "day", "session"):
        made = await vex.slash("counter", name=f"Per {moment}", new=True, amount=1, resets=moment)
        await vex.click(made, "−1")
    await gm.slash("fight start", fighters="Vex, Thug", faces=[1, 2])
    assert "Per day" not in (await gm.slash("fight end")).says("Per fight 1 (+1, reset)")
    (await gm.slash("campaign new-day")).says("Per day 1")
    recap = await gm.slash("recap")
    (end,) = (label for label in recap.buttons if label.startswith("End"))
    (await gm.click(recap, end)).says("Per session 1")


@only("bbow")
async def test_bbow_asks_whether_an_unlikely_rank_is_a_counter(club, vex):
    asked = await vex.slash("character set", sheet="gold 30, bows 2, xp 3")
    asked.says("“gold 30” and “xp 3” a counter, or a skill")
    (await vex.click(asked, "Counter")).says("Gold 30 (new counter)", "XP 3", "New skill: Bows")
    asked = await vex.slash("character set", sheet="lore 20")
    (await vex.click(asked, "Skill")).says("New skill: Lore")
    ada = club.member("ada")
    asked = await ada.slash("character create", name="Ada", sheet="arrows 12/20, dex d8")
    (await ada.click(asked, "Counter")).says("Counters: Arrows 12/20", "Dexterity d8")


@only("bbow")
async def test_an_npcs_counters_are_the_gms(club, gm, vex):
    await gm.slash("npc create", name="Archer", sheet="bows 2, Counters: quarrels 7", copies=2)
    spent = await gm.slash("counter", character="Archer 2", name="quarrels", amount=-1)
    assert spent.says("Quarrels 6").private
    await club.refused(vex.slash("counter", character="Archer 2", name="quarrels"), "Only the GM")
    assert not await vex.offers("counter", "name", character="Archer 2")
    await gm.slash("undo")
    assert "Quarrels" not in club.seen_by_all() + (await vex.slash("log")).text


@only("bbow")
async def test_undoing_a_public_command_keeps_an_npcs_counter_secret(club, gm, vex):
    await gm.slash("npc create", name="Lich", sheet="clubs 2")
    souls = {"character": "Lich", "name": "Souls"}
    await gm.slash("counter", **souls, new=True, amount=7, resets="fight")
    await gm.slash("counter", **souls, amount=-1)
    await gm.slash("fight start", fighters="Vex, Lich", faces=[1, 2])
    await gm.slash("fight end")
    (await gm.slash("undo")).says("Lich: Souls 6")
    await gm.slash("fight end")
    await gm.slash("npc delete", name="Lich")
    await gm.slash("undo")
    assert "Souls" not in club.seen_by_all() + (await vex.slash("log")).text
