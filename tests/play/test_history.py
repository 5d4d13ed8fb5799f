async def stress(seat):
    return (await seat.slash("character show")).text.split("Stress ")[1][0]


async def test_repeating_undo_walks_back_through_ones_own_entries(club, vex, rook):
    for amount in (1, 2):
        await vex.slash("stress", amount=amount)
    await rook.slash("stress", amount=4)
    (await vex.slash("undo")).says("Vex: Stress 1/9")
    (await vex.slash("undo")).says("Vex: Stress 0/9")
    assert await stress(rook) == "4"
    (await vex.slash("undo")).says("The character Vex is gone")
    await club.refused(vex.slash("undo"), "nothing to undo")


async def test_the_gm_undoes_the_campaigns_latest_but_not_its_founding(club, gm, vex):
    await gm.slash("undo")
    await club.refused(gm.slash("undo"), "nothing to undo")
    await club.refused(gm.slash("undo", entry="1"), "can't be undone")
    await club.refused(gm.slash("undo", entry="#2"), "already been undone")
    await club.refused(gm.slash("undo", entry="3"), "itself an undo")
    await club.refused(gm.slash("undo", entry="99"), "no entry")


async def test_a_later_change_of_the_same_value_is_named(club, gm, vex):
    await vex.slash("stress", amount=1)
    (first, *_) = await vex.offers("undo", "entry")
    await vex.slash("character set", sheet="coin 2")
    await vex.slash("stress", amount=1)
    await vex.slash("stress", amount=-1)
    await club.refused(vex.slash("undo", entry=first), "#5", "same value")
    (await vex.slash("undo", entry="3")).says("Coin 0")


async def test_what_was_used_since_cannot_be_undone_away(club, gm, vex):
    await vex.slash("roll action", action="sway", faces=[6])
    await club.refused(gm.slash("undo", entry="2"), "depends on it")


async def test_a_deletion_whose_name_was_taken_again(club, gm, campaign):
    await gm.slash("clock create", name="Wall")
    await gm.slash("clock delete", name="Wall")
    await gm.slash("clock create", name="WALL")
    await club.refused(gm.slash("undo", entry="3"), "taken its name")


async def test_a_player_cannot_undo_anothers_entry(club, vex, rook):
    await rook.slash("stress", amount=1)
    await club.refused(vex.slash("undo", entry="4"), "Only the GM can undo other people's")


async def test_undoing_a_roll_asks_the_gm_and_the_dice_stay_in_the_log(club, gm, vex):
    await vex.slash("roll action", action="sway", push="die", faces=[2, 3])
    await gm.steps_away()
    asked = await vex.slash("undo")
    assert asked.pinged == [gm.id]
    assert await stress(vex) == "2"
    await club.refused(vex.slash("undo"), "already been asked")
    await club.refused(vex.click(asked, "Undo"), "Only the GM")
    await gm.click(asked, "Undo")
    assert await stress(vex) == "0"
    (await vex.slash("log")).says("#2 (undone) Vex · Sway", "[2, 3]")


async def test_the_gm_may_keep_a_roll(gm, vex):
    await vex.slash("roll action", action="sway", push="die", faces=[2, 3])
    await gm.click(await vex.slash("undo"), "Keep it")
    assert await stress(vex) == "2"


async def test_the_log_is_in_pages(gm, campaign):
    await gm.slash("clock create", name="Wall", segments=24)
    for tick in range(16):
        await gm.slash("clock tick", name="Wall", note=f"note {tick}")
    log = (await gm.slash("log")).says("#18 Ticked Wall", "Wall 16/24", "note 15", "#11")
    await gm.click(log, "Older")
    assert "#11" not in log.says("#10", "#3")
    await gm.click(log, "Older")
    log.says("#1 New campaign")
    await gm.click(log, "Newer")
    log.says("#10", "#3")


async def test_a_consequence_is_logged_as_itself_and_not_as_its_roll(gm, vex):
    await vex.slash("roll action", action="sway", faces=[4])
    await gm.slash("consequence", character="Vex", kind="harm", level=1, text="Cut")
    assert (await vex.slash("log")).says("Vex faces Harm 1: Cut").text.count("Sway ·") == 1
