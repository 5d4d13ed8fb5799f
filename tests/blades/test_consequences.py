import pytest


async def deal(gm, kind, **options):
    return await gm.slash("consequence", character="Vex", kind=kind, **options)


@pytest.mark.parametrize(
    ("position", "face", "offered"),
    [
        ("controlled", 4, ["Harm 1", "Complication", "Reduced effect", "Worse position"]),
        ("risky", 5, ["Harm 2", "Complication", "Reduced effect", "Worse position"]),
        ("risky", 3, ["Harm 2", "Complication", "Worse position", "Lost opportunity"]),
        ("desperate", 4, ["Harm 3", "Complication", "Reduced effect"]),
        ("desperate", 1, ["Harm 3", "Complication", "Lost opportunity"]),
        ("desperate", 6, []),
    ],
)
async def test_the_buttons_under_a_roll_fit_its_position(vex, position, face, offered):
    rolled = await vex.slash("roll action", action="sway", position=position, faces=[face])
    assert [b for b in rolled.buttons if b not in ("Press on", "Withdraw")] == offered


async def test_one_press_deals_harm_and_one_ticks_a_clock(club, gm, vex):
    await gm.slash("clock create", name="Alert", kind="danger", segments=6)
    rolled = await vex.slash("roll action", action="sway", faces=[2])
    await club.refused(vex.click(rolled, "Harm 2"), "Only the GM")
    await club.refused(vex.pick(rolled, "Alert"), "Only the GM")
    card = await gm.click(rolled, "Harm 2")
    assert card.pinged == [vex.id]
    await club.refused(gm.click(rolled, "Harm 2"), "already")
    await gm.fill(await gm.click(card, "Edit"), text="Split lip", level="1")
    (await vex.click(card, "Take it")).says("Harm 1 (lesser): Split lip")
    (await gm.pick(rolled, "Alert +2")).says("Alert 2/6")


async def test_nothing_lands_until_it_is_answered_and_then_once(club, gm, vex, rook):
    card = await deal(gm, "harm", level=2, text="Cut")
    assert "Cut" not in await vex.slash("character show")
    await club.refused(rook.click(card, "Take it"), "can do that for Vex")
    copy = await vex.pick(await vex.slash("pending"), "A consequence")
    await vex.click(copy, "Take it")
    await club.refused(vex.click(card, "Take it"), "already been answered")
    assert (await vex.slash("character show")).text.count("Cut") == 1


@pytest.mark.parametrize(("faces", "stress"), [([1, 1], 5), ([2, 4], 2), ([6, 1], 0), ([6, 6], 0)])
async def test_resisting_costs_six_less_the_die(gm, vex, faces, stress):
    await vex.slash("stress", amount=1)
    card = await deal(gm, "harm", level=3, text="Impaled")
    (await vex.click(card, "Resist", faces=faces)).says(f"Stress {1 + stress}/9", "Avoided")
    assert "Impaled" not in await vex.slash("character show")


async def test_the_attribute_is_the_gms_or_else_the_players(club, gm, vex):
    named = await deal(gm, "opportunity", attribute="resolve")
    await club.refused(vex.slash("resist", attribute="prowess"), "named Resolve")
    (await vex.click(named, "Resist", faces=[5])).says("Resolve 1", "Stress 1/9")
    free = await deal(gm, "opportunity")
    (await vex.pick(free, "Prowess", faces=[6, 1])).says("Prowess 2")


async def test_armour_stops_one_and_is_then_spent(club, gm, vex):
    first, second = await deal(gm, "position"), await deal(gm, "harm", level=1)
    (await vex.click(first, "Armour")).says("Armour 0/1", "Avoided")
    await club.refused(vex.click(second, "Armour"), "No armour is left", "Recover")


async def test_resist_answers_the_open_card_and_asks_which_of_several(club, gm, vex):
    cut = await deal(gm, "harm", level=2, text="Cut")
    late = await deal(gm, "time", text="Late")
    lost = await deal(gm, "opportunity", text="Gone")
    asked = await club.refused(vex.slash("resist", attribute="resolve"), "Which consequence")
    await vex.click(asked, "Extra time: Late", faces=[5])
    late.says("resisted")
    assert await vex.offers("resist", "consequence") == ["Harm 2: Cut", "Lost opportunity: Gone"]
    await vex.slash("resist", consequence="gone", dice=1, faces=[6])
    lost.says("resisted")
    (await vex.slash("resist", bonus=1, faces=[1, 2, 3])).says("3 stress", "Stress 4/9")
    cut.says("resisted")
    asked = await club.refused(vex.slash("resist"), "which attribute")
    (await vex.click(asked, "Resolve", faces=[4])).says("Stress 6/9")


async def test_extra_time_and_complications(gm, vex):
    await vex.slash("crew create", name="Lampwicks")
    await gm.slash("clock create", name="Dawn", kind="mission")
    (await vex.click(await deal(gm, "time", clock="Dawn"), "Take it")).says("Dawn 1/4")
    card = await deal(gm, "complication", clock="Dogs", segments=6, ticks=2, heat=1)
    assert "Dogs" not in await gm.slash("clock list")
    (await vex.click(card, "Take it")).says("Dogs 2/6", "Heat 1/9")


@pytest.mark.parametrize(("filled", "after"), [(0, 2), (1, 3), (2, 4)])
async def test_reduced_effect_gives_back_what_one_level_less_would_not_fill(gm, vex, filled, after):
    await gm.slash("clock create", name="Wall", filled=filled)
    rolled = await vex.slash("roll action", action="sway", effect="great", clock="Wall", faces=[4])
    await vex.click(await deal(gm, "effect"), "Take it")
    (await gm.slash("clock show", name="Wall")).says(f"Wall {after}/4")
    rolled.says("standard effect")


async def test_a_worse_position_lasts_one_roll(gm, vex):
    await vex.click(await deal(gm, "position"), "Take it")
    (await vex.slash("roll action", action="sway", faces=[6])).says("desperate", "Desperate xp 1")
    (await vex.slash("roll action", action="sway", faces=[6])).says("risky")


async def test_a_lost_opportunity_is_a_log_entry(gm, vex):
    await vex.click(await deal(gm, "opportunity", text="The coach leaves"), "Take it")
    (await vex.slash("log")).says("Lost opportunity: The coach leaves, taken")


@pytest.mark.parametrize(
    ("kind", "options", "cause"),
    [
        ("harm", {"level": 5}, "from 1 to 4"),
        ("harm", {"level": 0}, "from 1 to 4"),
        ("time", {"level": 1}, "Only harm"),
        ("harm", {"heat": 1}, "Only a complication"),
        ("complication", {"ticks": 2}, "Name the clock"),
        ("complication", {"heat": 1}, "/crew create"),
        ("complication", {"clock": "New", "segments": 1}, "from 2 to 24"),
    ],
)
async def test_a_consequence_that_makes_no_sense_is_refused(club, gm, vex, kind, options, cause):
    await club.refused(deal(gm, kind, **options), cause)


async def test_only_the_gm_deals(club, vex):
    await club.refused(deal(vex, "harm"), "Only the GM")


async def test_undo_reopens_the_card(gm, vex):
    card = await deal(gm, "harm", level=1, text="Cut")
    await vex.click(card, "Take it")
    await vex.slash("undo")
    await vex.click(card, "Armour")
    assert "Cut" not in await vex.slash("character show")


async def test_harm_moves_up_and_past_severe_the_gm_decides(club, gm, vex):
    for text in ("A", "B"):
        await vex.slash("harm add", level=2, text=text)
    (await vex.slash("harm add", level=2, text="C")).says("Harm 3 (severe): C", "moved up")
    fatal = (await vex.slash("harm add", level=2, text="D")).says("the GM decides")
    assert fatal.pinged == [gm.id]
    await club.refused(vex.click(fatal, "Survives"), "Only the GM")
    await gm.click(fatal, "Dies")
    (await gm.slash("character show", character="Vex")).says("Retired")


async def test_clearing_harm(club, vex):
    await club.refused(vex.slash("harm clear", harm="Cut"), "no harm")
    for level in (1, 2):
        await vex.slash("harm add", level=level, text="Cut")
    await club.refused(vex.slash("harm clear", harm="Cut"), "Which one?")
    await vex.slash("harm clear", harm=(await vex.offers("harm clear", "harm"))[1])
    assert "Harm 2" not in (await vex.slash("character show")).says("Harm 1")


async def test_the_last_box_brings_a_trauma_and_the_fourth_retires(club, gm, vex, rook):
    await vex.slash("stress", amount=8)
    first = (await vex.slash("stress", amount=3)).says("Stress 0/9", "Trauma 1/4")
    await club.refused(rook.click(first, "Cold"), "can do that for Vex")
    await vex.click(first, "Cold")
    assert "Cold" not in (await vex.slash("stress", amount=9)).buttons
    await vex.slash("stress", amount=9)
    last = (await vex.slash("stress", amount=9)).says("Trauma 4/4", "retires")
    await vex.click(last, "Soft")
    await club.refused(gm.slash("stress", amount=1, character="Vex"), "retired")
    await club.refused(vex.slash("stress", amount=1), "/character create")


async def test_a_score_has_loads_and_items(club, gm, vex):
    await club.refused(vex.slash("score item", name="Rope"), "/score start")
    await club.refused(vex.slash("score start"), "Only the GM")
    score = await gm.slash("score start", target="A barge", plan="transport", detail="By night")
    score.says("Transport plan", "A barge", "By night")
    asked = await club.refused(vex.slash("score item", name="Rope"), "no load yet")
    await vex.click(asked, "Normal")
    (await vex.slash("score item", name="Anvil", load=4)).says("Load 4/5")
    await club.refused(vex.slash("score item", name="Ladder", load=2), "would make 6")
    await club.refused(vex.click(score, "Light"), "declared 4")
    await vex.click(score, "Heavy")
    (await vex.slash("character show")).says("Load 4/6", "Anvil")
    await gm.slash("score start")
    assert "Anvil" not in await vex.slash("character show")
    await club.refused(vex.click(score, "Light"), "over")
