import pytest

pytestmark = pytest.mark.usefixtures("crew")


async def vote(seat, card, name, attribute):
    return await seat.pick(await seat.click(card, "Vote"), f"{name}: {attribute}", menu=name)


async def finish(club, gm, card):
    await gm.click(await club.refused(gm.click(card, "Finish")), "Finish anyway")


async def test_a_ballot_is_secret_until_the_vote_is_settled(club, gm, vex, rook, moth):
    card = await gm.slash("session end")
    panel = await vote(rook, card, "Vex", "Resolve")
    assert panel.private
    card.says("Vex: no vote yet from Moth")
    seen = [card.text, *[(await moth.slash(command)).text for command in ("log", "pending")]]
    assert "resolve" not in "".join(seen).lower()
    (_, menu), *_ = (await moth.click(card, "Vote")).controls(3)
    assert not any(option["default"] for option in menu["options"])
    own = await vex.click(card, "Vote")
    assert [menu["placeholder"] for _, menu in own.controls(3)] == ["Rook", "Moth"]
    await rook.pick(panel, "Vex: Insight", menu="Vex")
    await vote(moth, card, "Vex", "Insight")
    card.says("Vex: the others voted Insight", "Insight xp 1/4")


async def test_the_gm_fills_in_for_the_absent_and_breaks_a_tie(club, gm, vex, rook, moth):
    card = await gm.slash("session end")
    await vote(rook, card, "Vex", "Resolve")
    panel = await gm.click(card, "Vote")
    await gm.pick(panel, "Vote for Moth")
    await gm.pick(panel, "Vex: Insight", menu="Vex")
    await vote(vex, card, "Rook", "Prowess")
    await club.refused(vex.click(card, "Settle votes"), "Only the GM")
    await club.refused(vex.click(card, "Finish"), "Only the GM")
    stuck = await club.refused(gm.click(card, "Finish"), "Vex and Moth")
    ties = await gm.click(stuck, "Settle votes")
    assert ties.choices("Vex:") == ["Vex: Insight", "Vex: Resolve"]
    await gm.pick(ties, "Vex: Resolve", menu="Vex:")
    await gm.click(await club.refused(gm.click(card, "Finish"), "on Moth"), "Finish anyway")
    card.says(
        "is over",
        "Vex: the others voted Resolve",
        "Rook: the others voted Prowess",
        "Moth: no ticks",
    )
    await club.refused(gm.pick(panel, "Rook: Insight", menu="Rook"), "is over")


async def test_a_player_picks_once_and_marks_each_item_twice_at_most(club, gm, vex):
    await gm.slash("crew upgrade", name="Insight training")
    card = await gm.slash("session end")
    panel, stale = await vex.click(card, "My ticks"), await vex.click(card, "My ticks")
    (await vex.click(panel, "Insight")).says("Insight xp 2/4")
    await club.refused(vex.click(stale, "Prowess"), "already picked")
    await vex.pick(panel, "Met a challenge")
    await club.refused(vex.pick(stale, "Met a challenge"), "already marked")
    (await vex.pick(panel, "Met a challenge")).says("Playbook xp 2/8")
    assert len(panel.choices()) == 2
    await vex.slash("undo")
    card.says("picked Insight · 1 item tick", "Playbook xp 1/8")
    await club.refused(gm.slash("session end"), "still open")


async def test_desperate_ticks_top_a_track_up_but_never_fill_it_alone(club, vex):
    await vex.slash("character set", sheet="desperate xp 5")
    await club.refused(vex.slash("advance", track="insight"), "ordinary tick")
    await vex.slash("character set", sheet="insight xp 1")
    taken = await vex.slash("advance", track="insight", choice="hunt")
    taken.says("Hunt 1", "Insight xp 0/4", "Desperate xp 2")


async def test_only_legal_dots_are_offered(club, gm, vex):
    assert await vex.offers("advance", "choice", track="prowess") == []
    await club.refused(
        vex.slash("advance", track="prowess", choice="prowl"), "needs 4 ticks", "Prowess training"
    )
    await vex.slash("character set", sheet="prowess xp 9")
    assert await vex.offers("advance", "choice", track="prowess") == ["Skirmish", "Wreck"]
    await club.refused(vex.slash("advance", track="prowess", choice="sway"), "choose Finesse")
    await gm.slash("crew upgrade", name="Prowess training")
    offered = await vex.slash("advance", track="prowess")
    assert offered.buttons == ["Finesse 3", "Prowl 3", "Skirmish 1", "Wreck 1"]
    (await vex.click(offered, "Prowl 3")).says("Prowl 3", "Prowess xp 5/4")
    assert offered.buttons == ["Finesse 3", "Prowl 4", "Skirmish 1", "Wreck 1"]


async def test_the_playbook_advances_once_in_a_game_session(club, gm, vex):
    await vex.slash("character set", sheet="playbook xp 16")
    form = await vex.click(await vex.slash("advance", track="playbook"), "Name the ability")
    (await vex.fill(form, ability="Cat's feet")).says("Playbook xp 8/8")
    await club.refused(vex.slash("advance", track="playbook", choice="Daring"), "game session")
    card = await gm.slash("session end")
    await club.refused(vex.slash("advance", track="playbook", choice="Daring"), "game session")
    await finish(club, gm, card)
    await vex.slash("advance", track="playbook", choice="Daring")
    (await vex.slash("character show")).says("Cat's feet, Daring")


@pytest.mark.parametrize("after_finishing", [False, True])
async def test_an_advance_as_a_session_ends_leaves_the_next_its_own(club, gm, vex, after_finishing):
    async def advance(ability, upgrade):
        await vex.slash("advance", track="playbook", choice=ability)
        await gm.slash("advance", track="crew", choice=upgrade)

    await vex.slash("character set", sheet="playbook xp 24")
    await gm.slash("crew set", xp=24)
    card = (await gm.slash("session end")).says("Vex can /advance Playbook")
    if after_finishing:
        await finish(club, gm, card)
    await advance("Mule", "Vault")
    if not after_finishing:
        assert "can /advance" not in card
        await finish(club, gm, card)
    await advance("Ambush", "Workshop")
    await club.refused(vex.slash("advance", track="playbook", choice="Scout"), "game session")
    await club.refused(gm.slash("advance", track="crew", choice="Patron"), "game session")


async def test_no_advance_is_spent_on_an_ability_that_does_nothing_in_0_3(club, vex):
    await vex.slash("character set", sheet="playbook xp 8")
    assert await vex.offers("advance", "choice", "Battleborn", track="playbook") == []
    await club.refused(vex.slash("advance", track="playbook", choice="Shadow"), "does nothing")


async def test_the_crew_advances_and_each_takes_coin_or_stash(club, gm, vex, rook):
    await gm.slash("crew set", tier=1, rep=6, xp=13)
    card = await gm.slash("session end")
    await club.refused(vex.click(card, "Crew ticks"), "Only the GM")
    panel = await gm.click(card, "Crew ticks")
    for _ in range(3):
        await gm.pick(panel, "Pulled off")
    card.says("Crew xp 16/8")
    await club.refused(gm.slash("advance", track="crew", choice="Vault, Boat"), "1 upgrade")
    form = await gm.click(await gm.click(panel, "Advance the crew"), "1 upgrade")
    paid = (await gm.fill(form, name0="vault")).says("New upgrade: Vault", "Crew xp 8/8")
    (await vex.click(paid, "Coin")).says("Vex: Coin 3")
    await club.refused(vex.click(paid, "Stash"), "Nothing is owed")
    await gm.click(await gm.click(paid, "Stash"), "Rook")
    assert paid.says("Rook: Stash 3").buttons == []
    await club.refused(gm.slash("advance", track="crew", choice="Boat"), "game session")


async def test_the_recap_covers_one_game_session_and_nothing_undone(gm, vex):
    await gm.slash("claim add", name="Dock", links="Lair")
    await gm.slash("claim seize", name="Dock")
    await gm.slash("clock create", name="Gate")
    await vex.slash("roll action", action="prowl", push="die", clock="Gate", faces=[6, 1, 1])
    await gm.slash("score payoff", tier=2, noise="loud")
    await gm.slash("claim lose", name="Dock")
    await gm.slash("undo")
    first = (await gm.slash("session end")).says("1 roll ", "Dock is seized", "Gate 2/4")
    assert "is lost" not in first.says("Rep 2 (+2)", "Heat 4/9", "Vex: Stress 2/9")
    await gm.pick(await gm.click(first, "Settle votes"), "Vex: Insight")
    await gm.click(await gm.club.refused(gm.click(first, "Finish"), "no ticks"), "Finish anyway")
    await gm.slash("score payoff", tier=1)
    assert "Dock" not in (await gm.slash("session end")).says("0 rolls", "Rep 3 (+1)")
