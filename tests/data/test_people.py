"""/npc in every game."""

import pytest

from tests.data.files import round_trip


async def test_a_person_is_made_shown_edited_and_deleted(club, gm, vex):
    await gm.slash("faction add", name="The Wardens")
    made = await gm.slash(
        "npc create", name="Marlane", text="A pugilist", secret="Informs", faction="the ward"
    )
    assert made.says("Marlane", "A pugilist", "The Wardens", "Secret: Informs").private
    assert "Informs" not in (await vex.slash("npc show", name="marl")).says("A pugilist")
    shown = (await gm.slash("npc show", name="Marlane")).says("Informs")
    assert "Informs" not in shown.public_text

    await gm.slash("npc edit", name="Marlane", new_name="Marlane Roe", faction="none")
    assert "Wardens" not in (await gm.slash("npc show", name="Marl")).says("pugilist", "Informs")
    await club.refused(vex.click(shown, "Edit"), "Only the GM")
    form = await gm.click(shown, "Edit")
    await gm.fill(form, name="Marlane", text="Retired", secret="Informs the Wardens")
    (await vex.slash("npc list")).says("Marlane: Retired")
    assert "Informs" not in club.seen_by_all() + (await vex.slash("log")).text

    await club.refused(gm.slash("npc create", name="MARLANE"), "already a person called Marlane")
    await club.refused(gm.slash("npc create", name="Thug", copies=2), "no sheets")
    await club.refused(vex.slash("npc create", name="Mine"), "Only the GM")
    await club.refused(vex.slash("npc delete", name="Marlane"), "Only the GM")
    await club.refused(gm.slash("npc delete", name="Marl"), "whole name")
    await gm.slash("npc delete", name="Marlane")
    (await vex.slash("npc list")).says("None yet")
    (await gm.slash("undo")).says("Marlane is back")
    (await (await round_trip(gm)).slash("npc show", name="Marlane")).says("Informs the Wardens")


async def test_a_hidden_person_answers_as_a_missing_one(club, gm, vex):
    missing = await club.refused(vex.slash("npc show", name="Scurlock"))
    await gm.slash("faction add", name="The Circle", hidden=True)
    await gm.slash("npc create", name="Aunt", faction="The Circle")
    made = await gm.slash("npc create", name="Scurlock", hidden=True, tie="rival", character="Vex")
    assert (await club.refused(vex.slash("npc show", name="Scurlock"))).text == missing.text
    assert await vex.offers("npc show", "name") == ["Aunt"]
    seen = [await vex.slash("npc list"), await vex.slash("log")]
    seen += [await vex.slash("npc show", name="Aunt"), await vex.slash("character show")]
    for secret in ("Scurlock", "Circle"):
        assert secret not in club.seen_by_all() + "".join(reply.text for reply in seen)
    assert "Rival of: Vex" in (await gm.click(made, "Reveal")).public_text
    (await vex.slash("npc show", name="Scurlock")).says("Rival of: Vex")


async def test_a_player_ties_people_to_their_own_character_only(club, gm, vex, rook):
    (await vex.slash("npc create", name="Telda", text="A beggar", tie="friend")).says("of: Vex")
    (await rook.slash("npc edit", name="Telda", tie="friend")).says("Friend of: Vex and Rook")
    await club.refused(rook.slash("npc edit", name="Telda", tie="rival", character="Vex"), "Only")
    await club.refused(rook.slash("npc edit", name="Telda", text="Dead", tie="rival"), "Only the")
    await club.refused(rook.slash("npc edit", name="Telda", tie="crew contact"), "Only the GM")
    (await gm.slash("npc edit", name="Telda", tie="crew contact")).says("contact of the crew")
    assert "Vex" not in (await vex.slash("npc edit", name="Telda", tie="none")).says("of: Rook")
    await gm.slash("character delete", character="Rook")
    assert "Friend" not in (await vex.slash("npc show", name="Telda")).says("contact of the crew")


@pytest.mark.parametrize("game", ["bbow"])
async def test_in_bbow_a_person_and_the_sheet_of_their_name_are_one(club, gm, campaign):
    ilse = await club.player("Ilse", "clubs 2")
    await gm.slash("npc create", name="Thug", sheet="clubs 3")
    await gm.slash("npc create", name="Baron", sheet="swords 5", text="Vain", secret="Broke")
    await gm.slash("npc create", name="Spy", hidden=True)
    await club.refused(gm.slash("npc create", name="Ghost", sheet="limit 2", hidden=True), "target")
    await club.refused(gm.slash("npc edit", name="Thug", hidden=True), "has a sheet")
    assert await ilse.offers("npc show", "name") == ["Baron", "Thug"]
    shown = (await ilse.slash("npc show", name="Baron")).says("Vain")
    (await gm.click(shown, "Sheet")).says("Swords")
    assert "Swords" not in club.seen_by_all()

    await gm.slash("npc edit", name="Thug", new_name="Bruno", text="Owes money")
    (await gm.slash("character show", character="Bruno")).says("Clubs")
    await gm.slash("npc delete", name="Bruno")
    await club.refused(gm.slash("character show", character="Bruno"), "no character")
    await gm.slash("undo")
    (await ilse.slash("npc list")).says("Bruno: Owes money")
    await round_trip(gm)
