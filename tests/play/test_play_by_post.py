"""Nobody is waited on without knowing it."""

import pytest

from tests.data.files import exported, upload

HOUR = 3_600


def reminders(club):
    return club.seen_by_all().count("A reminder")


async def test_a_card_pings_all_whom_it_waits_on_once(gm, vex, rook):
    card = await gm.slash("score start")
    assert sorted(card.pinged) == sorted([vex.id, rook.id])
    pending = await rook.slash("pending")
    again = await rook.pick(pending, pending.choices("Show")[0], menu="Show")
    assert not again.pinged


@pytest.mark.parametrize("game", ["blades"])
async def test_a_card_that_passes_to_someone_else_pings_them(gm, vex, rook):
    card = await gm.slash("consequence", character="Vex", kind="harm", level=1, text="Cut")
    assert card.pinged == [vex.id]
    passed = await gm.click(await gm.click(card, "Protect"), "Rook")
    assert passed.says("waits on Rook").pinged == [rook.id]


async def test_a_nudge_pings_the_others_once_an_hour(club, gm, vex, rook):
    assert "Nudge" not in (await gm.slash("pending")).buttons
    await gm.slash("score start")
    pending = await vex.slash("pending")
    nudge = await vex.click(pending, "Nudge")
    assert rook.id in nudge.pinged
    assert vex.id not in nudge.pinged
    await club.env.advance_time(HOUR - 60)
    await club.restart()
    await club.refused(gm.click(await gm.slash("pending"), "Nudge"), "less than an hour")
    await club.env.advance_time(120)
    assert vex.id in (await gm.click(await gm.slash("pending"), "Nudge")).pinged


async def test_one_reminder_comes_after_the_hours_set_and_survives_a_restart(club, gm, vex):
    await club.refused(gm.slash("campaign setting", name="reminders", value="0"), "hours")
    await gm.slash("campaign setting", name="joining", value="open")
    await gm.slash("campaign setting", name="reminders", value="3")
    await gm.slash("consequence", character="Vex", kind="harm", level=1, text="Cut")
    answered = await gm.slash("consequence", character="Vex", kind="position")
    await vex.click(answered, "Take it")
    await club.env.advance_time(2 * HOUR)
    await club.restart()
    assert reminders(club) == 0
    await club.env.advance_time(1.5 * HOUR)
    reminder = club.last_reply().says("A reminder", "waits on Vex")
    assert (reminder.pinged, reminder.text.count("waits on")) == ([vex.id], 1)
    await club.restart()
    await club.env.advance_time(4 * HOUR)
    assert reminders(club) == 1


async def test_reminders_are_off_by_default(club, gm, vex):
    await gm.slash("consequence", character="Vex", kind="position")
    await club.env.advance_time(25 * HOUR)
    assert reminders(club) == 0


async def test_a_gm_who_has_just_acted_is_listed_and_reminded_but_not_pinged(club, gm, vex):
    await gm.slash("campaign setting", name="reminders", value="1")
    assert not (await vex.slash("roll action", action="prowl", faces=[1, 1])).pinged
    (await vex.slash("pending")).says("waits on the GM")
    await club.env.advance_time(1.5 * HOUR)
    assert club.last_reply().says("A reminder", "waits on the GM").pinged == [gm.id]
    assert (await vex.slash("roll action", action="prowl", faces=[1, 1])).pinged == [gm.id]


@pytest.mark.postgres
async def test_a_gm_who_acts_and_then_leaves_is_pinged_once(club, gm, vex):
    for _ in range(2):
        assert not (await vex.slash("roll action", action="prowl", faces=[1, 1])).pinged
    await club.restart()
    await club.env.advance_time(HOUR / 2)
    called = club.last_reply().says("Over to you")
    assert (called.pinged, called.text.count("waits on the GM")) == ([gm.id], 2)
    await club.env.advance_time(HOUR)
    assert club.seen_by_all().count("waits on the GM") == 2


async def test_that_ping_waits_while_the_gm_goes_on_playing(club, gm, vex):
    await vex.slash("roll action", action="prowl", faces=[1, 1])
    for _ in range(4):
        await club.env.advance_time(10 * 60)
        await gm.slash("roll dice", expression="d6", faces=[1])
    assert "waits on the GM" not in club.seen_by_all()
    await club.env.advance_time(HOUR / 2)
    assert club.last_reply().pinged == [gm.id]


async def test_a_gm_who_has_answered_or_was_pinged_hears_no_more(club, gm, vex):
    rolled = await vex.slash("roll action", action="prowl", faces=[1, 1])
    await gm.click(rolled, "No consequence")
    await gm.steps_away()
    assert (await vex.slash("roll action", action="prowl", faces=[1, 1])).pinged == [gm.id]
    await club.env.advance_time(HOUR)
    assert "waits on the GM" not in club.seen_by_all()


async def test_an_imported_card_gets_its_reminder(club, gm, vex):
    await gm.slash("campaign setting", name="reminders", value="3")
    await gm.slash("consequence", character="Vex", kind="position")
    await upload(gm, await exported(gm), name="Restored")
    await club.env.advance_time(3.5 * HOUR)
    assert "waits on Vex. /pending shows it." in club.seen_by_all()


async def test_one_press_cancels_the_stale_cards_and_one_undo_restores_them(club, gm, vex, rook):
    await gm.slash("score start")
    old = await gm.slash("consequence", character="Vex", kind="position")
    rolled = await rook.slash("roll action", action="prowl", faces=[1])
    assert not [each for each in (await gm.slash("pending")).buttons if "stale" in each]
    await club.env.advance_time(25 * HOUR)
    await gm.slash("consequence", character="Vex", kind="harm", level=1, text="Cut")
    assert "stale" not in await vex.slash("pending")
    left = await gm.click(await gm.slash("pending"), "Cancel 2 stale cards")
    assert left.says("Harm 1", "waits on Vex and Rook").text.count("waits on") == 2
    assert (old.title.startswith("Cancelled"), "Failure" in rolled) == (True, True)
    await gm.slash("undo")
    assert (await gm.slash("pending")).text.count("waits on") == 4
