"""Numbered game sessions, /recap, and the chronicle that is made of them."""

import pytest

from tests.blades.evening import THE_SCORE, set_the_table, take_the_payoff
from tests.club import BUTTON
from tests.data.files import chronicle, round_trip


async def whole(seat, reply):
    """The text of every page."""
    text = reply.text
    while any(b["label"] == "Next" and not b.get("disabled") for _, b in reply.controls(BUTTON)):
        await seat.click(reply, "Next")
        text += reply.text
    return text


def in_order(text, *phrases):
    for phrase in phrases:
        _, found, text = text.partition(phrase)
        assert found, phrase


async def test_an_evening_is_told_in_order_with_the_gms_summary(club, gm):
    at = await set_the_table(club)
    for step in (*THE_SCORE, take_the_payoff):
        await step(at)
    await gm.slash("clock tick", name="The Informer", ticks=4)
    story = [
        *("Stealth", "The Tallow Men", "Even footing", "desperate", "Perimeter is full"),
        *("Flashback", "Critical", "Vault is full", "Reckless", "Failure", "Stabbed"),
        *("Alert is full", "Payoff", "Rep 2 (+2)", "Heat 7/9 (+6)"),
    ]
    so_far = await whole(at.vex, (await at.vex.slash("recap")).says("Game session 1, so far"))
    in_order(so_far, *story, "The crew", "Heat 7/9", "(+7)")
    assert "Bruised" not in so_far, "it was undone, or met with armour"

    ended = (await gm.slash("session end")).says("Game session 1", "Payoff")
    await club.refused(at.vex.click(ended, "GM's summary"), "Only the GM")
    await gm.fill(await gm.click(ended, "GM's summary"), text="They got the *ledger*.")
    await club.refused(gm.slash("recap", session=3), "no game session 3", "number 2")
    for seat in (at.vex, await round_trip(gm)):
        in_order(await whole(seat, await seat.slash("recap")), "got the *ledger*", *story)
    assert "Informer" not in club.seen_by_all()
    in_order(await chronicle(gm), "## Game session 1", r"\*ledger\*", *story, "Informer is full")
    await gm.slash("undo")
    assert "ledger" not in await gm.slash("recap", session=1)


async def test_a_recap_after_an_import_has_its_changes(gm, vex):
    await vex.slash("crew create", name="The Lampwicks")
    await gm.slash("clock create", name="Gate")
    await gm.slash("clock create", name="Trust", hide_progress=True)
    await gm.slash("clock tick", name="Trust")
    await vex.slash("roll action", action="prowl", push="die", clock="Gate", faces=[6, 1, 1])
    await gm.slash("score payoff", tier=2, noise="loud")
    other = await round_trip(gm)
    await other.slash("crew set", heat=5)
    ended = await other.slash("session end")
    ended.says("Rep 2 (+2)", "Heat 5/9", "(+5)", "Vex: Stress 2/9", "Gate 2/4")
    assert "Trust" not in ended.public_text


@pytest.mark.parametrize("game", ["bbow"])
async def test_any_game_has_sessions_and_an_undo_reopens_one(club, gm, campaign):
    ilse = await club.player("Ilse", "clubs 2")
    await gm.slash("npc create", name="Thug", sheet="clubs 3")
    await gm.slash("fight start", fighters="Thug, Ilse", faces=[5, 2])
    await gm.slash("fight end")
    recap = (await ilse.slash("recap")).says("A fight starts", "The fight is over")
    await club.refused(ilse.click(recap, "End this session"), "Only the GM")
    await gm.click(recap, "End this session")
    await club.refused(gm.click(recap, "End this session"), "already ended")
    assert "fight" not in (await ilse.slash("recap", session=2)).says("nothing to tell")
    await gm.slash("undo")
    (await ilse.slash("recap")).says("Game session 1, so far")


async def test_the_chronicle_has_people_notes_and_each_editions_hold(club, gm, vex):
    await vex.slash("crew create", name="The Lampwicks")
    await gm.slash("crew set", rep=3)
    await gm.slash("faction add", name="The Wardens", tier=2)
    await gm.slash(
        "npc create",
        name="Marlane",
        secret="Informs",
        faction="The Wardens",
        tie="friend",
        character="Vex",
    )
    await vex.slash("note add", title="Vault", text="Code 4471", hidden=True)
    await vex.slash("character set", sheet="stress boxes 10, stress 9")
    story = await chronicle(gm)
    assert "Stress 9/10" in story
    lines = {line.split("**")[1]: line for line in reversed(story.splitlines()) if "- **" in line}
    assert "Hold 3" in lines["The Lampwicks"]
    assert "Hold 12" in lines["The Wardens"]
    assert "strong" not in story.lower()
    in_order(story, "## People", "Marlane", "Faction The Wardens", "Friend of Vex", "Informs")
    in_order(story, "## Notes", "**Vault** (by Vex's player, hidden)", "Code 4471")

    other = club.another_server()[2]
    await other.slash("campaign create", name="Published", game="blades")
    await other.slash("faction add", name="The Wardens", tier=2, strength="weak")
    assert "Hold weak" in await chronicle(other)


async def test_a_plans_prompt_is_no_part_of_the_story(gm, vex):
    (await gm.slash("score start", target="The docks", plan="stealth")).says("Detail: say")
    assert "say" not in (await vex.slash("recap")).says("Stealth plan. Target: The docks")


@pytest.mark.parametrize("game", ["bbow"])
async def test_the_gm_sets_the_sessions_number_and_later_ones_count_on(club, gm, campaign):
    async def fill_a_clock(name):
        await gm.slash("clock create", name=name)
        await gm.slash("clock tick", name=name, ticks=4)

    await fill_a_clock("Trial")
    await gm.click(await gm.slash("recap"), "End this session")
    await club.refused(club.member("ann").slash("campaign session", number=21), "Only the GM")
    await gm.slash("campaign session", number=12)
    await gm.slash("undo")
    await club.refused(gm.slash("campaign session", number=2), "already game session 2")
    await fill_a_clock("Siege")
    await gm.fill(await gm.click(await gm.slash("recap"), "GM's summary"), text="The walls fell")
    await gm.slash("campaign session", number=21)
    (await gm.click(await gm.slash("recap"), "End this session")).says("Game session 21 ends")
    for seat in (gm, await round_trip(gm)):
        (await seat.slash("recap")).says("Game session 21", "The walls fell", "Siege is full")
        assert "Siege" not in (await seat.slash("recap", session=1)).says("Trial is full")
        await club.refused(seat.slash("recap", session=2), "under way is number 22")
    in_order(await chronicle(gm), "## Game session 1", "Trial", "## Game session 21", "Siege")


async def test_a_trauma_is_told_once_whether_or_not_it_is_named(gm, vex):
    await vex.slash("character set", sheet="stress 8")
    card = (await vex.slash("stress", amount=1)).part(1)

    async def story():
        return (await gm.slash("recap")).text.partition("Characters")[0]

    assert "Vex: Trauma 1/4" in await story()
    await vex.click(card, "Cold")
    assert "Cold" in await story()
    assert (await story()).count("Trauma") == 1


async def test_a_project_that_was_begun_and_ticked_at_once_is_in_the_recap(gm, vex):
    await vex.slash("crew create", name="The Lampwicks")
    await gm.slash("clock create", name="Feud", kind="tug-of-war")
    await gm.slash("downtime start")
    await vex.slash("downtime project", clock="Map", action="prowl", segments=8, faces=[4, 1])
    assert "Feud" not in (await gm.slash("recap")).says("Map 2/8")
