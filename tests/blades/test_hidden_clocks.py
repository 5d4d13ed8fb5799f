"""To the players, a card that ticks a hidden clock is the same as one that ticks none."""

import pytest


@pytest.fixture
def game():
    return "blades"


@pytest.fixture
async def informer(club, gm, vex):
    await gm.slash("clock create", name="Informer", kind="danger", segments=8, hidden=True)

    async def reads(filled):
        """Read the stored clock, since a reply to the GM also repeats its earlier readings."""
        clocks = (await club.dump())["clocks"]
        assert [each["filled"] for each in clocks if each["name"] == "Informer"] == [filled]

    return reads


def public(reply):
    messages = [n for n, message in enumerate(reply.messages) if not message.ephemeral]
    return [(reply.part(n).text, reply.part(n).buttons) for n in messages]


@pytest.mark.parametrize(
    ("kind", "answer", "ticks"),
    [
        ("2", "Take it", 3),
        ("2", "Resist", 2),
        ("1", "Resist", 0),
        ("position", "Take it", 3),
        ("opportunity", "Resist", 0),
        ("complication", "Take it", 3),
        ("complication", "Resist", 0),
        ("time", "Armour", 0),
    ],
)
async def test_a_consequence_reads_the_same_with_a_hidden_clock(
    gm, vex, informer, kind, answer, ticks
):
    rolled, seen = await vex.slash("roll action", action="prowl", faces=[2, 1]), []
    for clock in ({}, {"clock": ["Informer (hidden)"]}):
        if seen:
            await gm.slash("undo")
            await gm.slash("undo")
        form = await gm.click(rolled, "Consequence")
        card = await gm.fill(form, kind=[kind], text="A scuffle", ticks="3", **clock)
        before = public(card)
        await gm.click(card, answer, faces=[6, 1] if answer == "Resist" else [])
        seen.append((before, public(card)))
    assert seen[0] == seen[1]
    assert len(seen[1][0]) == 1
    await informer(ticks)


async def test_a_card_with_nothing_but_a_hidden_clock_is_refused(club, gm, vex, informer):
    dealt = gm.slash("consequence", character="Vex", kind="complication", clock="Informer")
    await club.refused(dealt, "say what the players see", "/clock tick")


async def test_harm_on_a_group_ticks_a_hidden_clock_once(gm, vex, rook, informer):
    group = await vex.slash("roll group", action="prowl")
    await rook.click(group, "Join")
    rolled = (await vex.click(group, "Roll", faces=[1, 1, 1])).part(-1)
    form = await gm.click(rolled, "Consequence")
    cards = await gm.fill(form, kind=["2"], clock=["Informer (hidden)"], ticks="2")
    first, second = (cards.part(n) for n, each in enumerate(cards.messages) if not each.ephemeral)
    await gm.fill(await gm.click(await gm.click(first, "GM"), "Edit"), text="Burns")
    (await vex.click(first, "Take it")).says("Burns")
    await rook.click(second, "Take it")
    await informer(2)


async def test_typed_harm_on_several_ticks_a_hidden_clock_once(gm, vex, rook, informer):
    blast = {"kind": "harm", "level": 2, "text": "Burns", "clock": "Informer", "ticks": 2}
    cards = await gm.slash("consequence", character="Vex, Rook", **blast)
    first, second = (cards.part(n) for n, each in enumerate(cards.messages) if not each.ephemeral)
    await vex.click(first, "Take it")
    (await rook.click(second, "Take it")).says("Rook: Harm 2")
    await informer(2)


async def test_a_roll_on_a_hidden_clock_keeps_its_buttons(gm, vex, informer):
    await gm.slash("clock create", name="Wall")
    roll = {"character": "Vex", "action": "sway", "faces": [6]}
    plain = await gm.slash("roll action", **roll)
    assert public(await gm.slash("roll action", clock="Informer", **roll)) == public(plain)
    await informer(2)


async def test_a_bargain_stops_naming_a_clock_that_is_then_hidden(gm, vex):
    await gm.slash("clock create", name="Informer", kind="danger")
    card = await vex.slash("roll prepare", action="sway", bargain="Seen", bargain_clock="Informer")
    await gm.slash("clock edit", name="Informer", hidden=True)
    assert "Informer" not in card.says("Bargain: Seen")
