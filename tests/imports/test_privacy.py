"""An import is private unless it is known to be public. Every secret here holds ZZ."""

import json

import pytest
from sqlalchemy import update

from bot.store.cards import CardRow
from tests.imports.test_import import bring, pages_of, upload
from tests.readers import actors
from tests.readers.actors import saved, zipped


@pytest.fixture
def game():
    return "blades"


async def public_rows(club):
    """All the stored text that any player can read."""
    dump = await club.dump()
    tables = ("factions", "clocks", "npcs", "notes", "characters", "blades_characters", "crews")
    rows = [row for table in (*tables, "upgrades", "claims", "cohorts") for row in dump[table]]
    rows += [row for table in dump if "abilit" in table or "item" in table for row in dump[table]]
    shown = [{**row, "secret": ""} for row in rows if not row.get("hidden")]
    return json.dumps(shown, default=str, ensure_ascii=False) + club.seen_by_all()


ALWAYS_PRIVATE = {
    "unknown.csv": "Name,Tier,DMNotes,Twist\nBells,1,ZZ one,ZZ two",
    "visible.csv": "Name,Tier,Visible,Clock,Progress\nBells,1,yes,,\nZZ Moles,2,no,ZZ dig,1/4",
    "is-hidden.csv": "Name,Faction,Is hidden\nZZ Odo,,yes",
    "switch.csv": "Name,Tier,Met,Notes\nZZ Moles,2,yes,ZZ deep\nZZ Voles,1,,",
    "remark.csv": "Name,Tier,Notes (not for players)\nBells,1,ZZ",
    "cell.csv": "Name,Tier,Notes\nBells,1,Loud %%ZZ%% <!-- ZZ -->",
    "clock.csv": "Clock,Progress,Why\nFuse,1/4,ZZ",
    "section.md": "# Wick\nHunt 2\n## Notes\nKind.\n### Later\nZZ\n## Plans\nRival: ZZ\nLook: ZZ",
    "plain.txt": "Name: Wick\nHunt 2\nGM notes:\nZZ\nBackground:\nZZ",
    "one-line.txt": "Name: Wick Hunt 2 Look: Tall GM notes: ZZ",
    "comments.md": "Name: Wick\nSway 2\nLook: Tall ||ZZ|| %%ZZ%% <span hidden>ZZ</span>\n<!-- ZZ",
    "callout.md": "Name: Wick\nSway 2\n\n## Look\nTall\n\n> [!warning] Mind\n> ZZ\n> Vice: ZZ",
    "in-a-list.md": "Name: Wick\nSway 2\n## Friends\n- Odo\n- Secret past: ZZ\n\n> [!tip]\n> ZZ",
    "in-harm.md": "Name: Wick\nSway 2\n## Harm 1\nSore\n\n> [!tip] Cause\n> ZZ",
    "details.md": "Name: Wick\nSway 2\n\n<details>\n\nVice: ZZ\n\n</details>\n\nLook: Tall",
    "list.md": "Name: Wick\nSway 2\n## Abilities\n- Mule\n- GM note: ZZ",
    "table.md": "Name: Wick\nSway 2\n## Items\n|Name|Load|Why|\n|-|-|-|\n|Rope|1|ZZ|",
    "nested.yml": "name: Wick\nsway: 2\ntruth:\n  background: ZZ\nlook:\n  really: ZZ",
    "crew.md": "# Eels\nRep 2\nHeat 1\nMotto: ZZ\n## Doom\nLair: ZZ",
    "heading.md": "# Secret factions\n|Name|Tier|\n|-|-|\n|ZZ Moles|2|",
    "note.md": "# ZZ plans\nIt rained on ZZ.",
    "vault.zip": zipped({"GM/Factions/ZZ Moles.md": "Tier: 2"}),
    "actor.json": saved(actors.character("Wick", description="<p>ZZ</p>", omen="ZZ")),
    "lore.json": saved(actors.factions(actors.faction("Bells", situation="ZZ", quirks="ZZ"))),
}


async def test_what_is_not_known_to_be_public_stays_private_even_when_shared(club, gm, campaign):
    for name, content in ALWAYS_PRIVATE.items():
        preview = await upload(gm, content, name)
        await gm.click(preview, "Import and share" if "If shared" in preview else "Import")
        assert "ZZ" not in await public_rows(club), name
        kept = {table: rows for table, rows in (await club.dump()).items() if table != "cards"}
        assert "ZZ" in str(kept), name
        await gm.slash("undo")


CITY = zipped(
    {
        "factions.csv": "Name,Tier,Clock,Progress,Notes\nBells,1,ZZ ring,1/4,ZZ loud",
        "people.csv": "NPC,Faction,Notes\nZZ Odo,Bells,ZZ rows",
        "clocks.csv": "Clock,Progress,Outcome\nZZ fuse,1/6,ZZ bang",
        "goals.json": saved(
            actors.factions(actors.faction("Owls", goal_1="ZZ hoot", goal_1_clock_max=4))
        ),
    }
)
SHAREABLE = ("ZZ ring", "ZZ loud", "ZZ Odo", "ZZ rows", "ZZ fuse", "ZZ bang", "ZZ hoot")


async def test_notes_clocks_and_people_are_public_only_when_shared(club, gm, vex):
    (await bring(gm, CITY)).says("Imported 2 factions")
    assert "ZZ" not in await public_rows(club) + (await vex.slash("log")).text
    (await gm.slash("faction show", name="Bells")).says("ZZ loud")
    await gm.slash("undo")

    result = await gm.click(await upload(gm, CITY), "Import and share")
    public = await public_rows(club)
    assert [each for each in SHAREABLE if each not in public] == []
    result.says("2 factions, 3 clocks and 1 person")
    assert not [name for name in ("ZZ", "Bells", "Owls") if name in result]


async def test_importing_again_hides_and_reveals_only_what_the_file_says(club, gm, campaign):
    async def hidden():
        return {row["name"]: row["hidden"] for row in (await club.dump())["npcs"]}

    await gm.slash("npc create", name="Odo")
    await gm.slash("npc create", name="Mole", hidden=True)
    await gm.click(await upload(gm, "NPC,Notes\nOdo,Rows\nMole,Digs"), "Import and share")
    await bring(gm, "NPC,Notes,Met\nOdo,Sings,no")
    assert await hidden() == {"Odo": False, "Mole": True}
    await bring(gm, "NPC,Hidden\nOdo,yes\nMole,no")
    assert await hidden() == {"Odo": True, "Mole": False}


async def test_private_text_is_added_to_the_gms_own_and_can_be_shared_later(club, gm, campaign):
    await bring(gm, "Name,Tier,Secret\nBells,1,Broke")
    rows = "Name,Tier,Notes,Twist\nBells,1,Loud,Deaf"
    await bring(gm, rows)
    (bells,) = (await club.dump())["factions"]
    assert (bells["text"], bells["secret"]) == ("", "Broke\nLoud\nTwist: Deaf")
    again = await upload(gm, rows)
    assert again.buttons == ["Import and share", "Cancel"]
    await gm.click(again, "Import and share")
    (bells,) = (await club.dump())["factions"]
    assert (bells["text"], bells["secret"]) == ("Loud", "Broke\nTwist: Deaf")
    (await upload(gm, rows)).says("Nothing here is new")


@pytest.mark.parametrize("joining", ["open", "approval"])
async def test_the_rest_of_a_players_file_is_their_hidden_note(club, gm, rook, joining):
    await gm.slash("campaign setting", name="joining", value=joining)
    ann = club.member("ann")
    sheet = "Name: Wick\nHunt 2\nFears: ZZ moths"
    reply = await bring(ann, sheet)
    if joining == "approval":
        await gm.click(reply, "Approve")
    (await ann.slash("note show", title="Wick (imported)")).says("Hidden note", "ZZ moths")
    await club.refused(rook.slash("note show", title="Wick (imported)"), "no note")
    (await upload(ann, sheet)).says("Nothing here is new")
    assert "ZZ" not in club.seen_by_all()


async def test_the_preview_shows_every_public_word(club, gm, campaign):
    words = iter(f"word{number}" for number in range(10_000))

    def text(count):
        return " ".join(next(words) for _ in range(count))

    sheet = f"Name: Wick\nHunt 2\nLook: {text(100)}\nFriend: Odo, {text(60)}\n"
    sheet += f"Abilities:\n- Keen: {text(90)}\n\nItems:\n- Rope: {text(50)}"
    crew = f"Crew: Eels\nRep 1\nClaims: Dock - {text(40)}\nUpgrades: Raft - {text(60)}"
    rows = f"Name,Tier,Notes,Secret\nBells,1,{text(430)},"
    preview = await upload(gm, zipped({"a.txt": sheet, "b.txt": crew, "c.csv": rows}))
    shown = set((await pages_of(gm, preview)).split())
    assert {f"word{number}" for number in range(830)} <= shown


async def test_the_preview_names_a_guessed_encoding(gm, campaign):
    rows = "Name,Tier,Notes\nCafé Céleste,1,Très privé à côté de l'église"
    (await upload(gm, rows.encode("cp1252"), "a.csv")).says("Café Céleste", "1252", "as UTF-8")
    assert "UTF-8" not in await upload(gm, rows.encode("utf-16"), "a.csv")


async def test_a_preview_that_0_2_stored_opens_and_keeps_its_secrets(club, gm, campaign):
    preview = await upload(gm, "Name,Tier\nBells,1")
    (card,) = (await club.dump())["cards"]
    sections = [["background", "Kind.\nDMNotes: ZZ", ""], ["vice", "Dice %%ZZ%%", "Vice"]]
    haul = {
        "crews": [],
        "factions": [{"name": "ZZ Moles", "tier": 1, "notes": "Visible: no", "hidden": None}],
        "clocks": [{"name": "ZZ dig", "segments": 4, "notes": "ZZ", "faction": "ZZ Moles"}],
        "people": [{"name": "ZZ Odo", "notes": "ZZ", "secret": None}],
        "characters": [{"name": "Wick", "numbers": ['"hunt" 2'], "sections": sections}],
        "unread": [],
        "rows": 4,
        "on_sheets": 3,
    }
    old = {key: card["state"][key] for key in ("owner_id", "title", "lines", "page")}
    change = update(CardRow).values(state={**old, "haul": haul})
    await club.execute(change)
    refusal = await club.refused(gm.click(preview, "Import"), "out of date")
    fresh = await gm.click(refusal, "Preview it again")
    await gm.click(fresh.says("Wick", "Hunt 2"), "Import")
    assert "ZZ" not in await public_rows(club)
    assert [row["name"] for row in (await club.dump())["factions"]] == ["ZZ Moles"]


async def test_the_preview_tells_a_secret_from_what_sharing_would_publish(gm, campaign):
    preview = await upload(gm, "NPC,Notes,Twist\nOdo,Rows,ZZ")
    preview.says("If shared: Rows", "GM only: Twist: ZZ")
