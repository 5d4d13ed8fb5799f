"""/note, and Keep as a note."""

import json

from tests.data.files import round_trip


async def keep(seat, message):
    return await seat.answer(seat.actor.context_menu(seat.channel, "Keep as a note", message))


async def test_a_note_is_written_read_edited_and_deleted(club, gm, vex, rook):
    made = await vex.slash("note add", title="The *vault*", text="Code 4471")
    assert "Code 4471" in made.public_text
    await club.refused(rook.slash("note add", title="the *VAULT*"), "already a note")
    await club.refused(club.member("guest").slash("note add", title="Hi"), "need a character")
    await club.refused(rook.slash("note edit", title="The", text="Lies"), "or the GM can change")
    await club.refused(rook.click(made, "Edit"), "or the GM can change")
    (await vex.slash("note edit", title="The", new_title="Vault")).says("Vault", "Code 4471")
    await gm.fill(await gm.click(made, "Edit"), title="Vault", text="Code 4471\nChanged nightly")
    (await rook.pick(await rook.slash("note list"), "Vault")).says("Changed nightly")
    await club.refused(vex.slash("note delete", title="Vau"), "whole name")
    await vex.slash("note delete", title="Vault")
    await club.refused(rook.slash("note show", title="Vault"), "no note called")
    await vex.slash("undo")
    (await (await round_trip(gm)).slash("note show", title="Vault")).says("Changed nightly")


async def test_a_hidden_note_is_its_authors_and_the_gms_alone(club, gm, vex, rook):
    missing = await club.refused(rook.slash("note show", title="Betrayal"))
    made = await vex.slash("note add", title="Betrayal", text="Sell them out", hidden=True)
    assert made.private
    assert (await club.refused(rook.slash("note show", title="Betrayal"))).text == missing.text
    assert await rook.offers("note show", "title") == []
    seen = (await rook.slash("log")).text + (await rook.slash("note list")).text
    assert "Betrayal" not in seen + club.seen_by_all()
    await rook.slash("note add", title="Betrayal", text="I fear one")
    hidden_one = (await gm.offers("note show", "title"))[1]
    assert (await gm.slash("note show", title=hidden_one)).says("Sell them out").private
    assert "Sell them out" in (await vex.click(made, "Reveal")).public_text


async def test_a_message_is_kept_as_a_note(club, gm, vex, rook):
    said = await rook.actor.send(club.channel, "The ferryman owes us\nAsk at dawn")
    kept = (await keep(vex, said)).says("The ferryman owes us", "Ask at dawn", "Everyone")
    (await keep(gm, said)).says("The ferryman owes us 2")
    await vex.click(kept, "Hide")
    assert await rook.offers("note show", "title") == ["The ferryman owes us 2"]
    rolled = await vex.slash("roll dice", expression="2d6", faces=[3, 5])
    assert "\\" not in (await keep(vex, rolled.messages[0].message)).says("2d6", "8").text


async def test_erasing_takes_their_notes_with_every_earlier_version(club, gm, vex, rook):
    await vex.slash("note add", title="Title one", text="my diagnosis")
    await gm.slash("note edit", title="Title one", new_title="Title two", text="my landlord")
    await vex.slash("note add", title="Title three", text="my address")
    await gm.slash("note edit", title="Title three", text="my employer")
    await gm.slash("note delete", title="Title three")
    await keep(rook, await vex.actor.send(club.channel, "my password"))
    await rook.slash("note add", title="Rook's own", text=f"Thanks <@{vex.id}>")
    (await vex.slash("privacy show")).says("Notes 2")
    await vex.click(await vex.slash("privacy erase"), "Erase")
    (await rook.slash("note show", title="Rook")).says("Thanks someone")
    assert await gm.offers("note show", "title") == ["Rook's own"]
    await club.refused(gm.slash("undo", entry="8"), "erasure")
    stored = json.dumps(await club.dump(history=True), default=str)
    assert not [trace for trace in (str(vex.id), "my ", "Title") if trace in stored]
