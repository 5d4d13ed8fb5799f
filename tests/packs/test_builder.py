"""The guided start of a Blades character, and the sheet that it leads to."""


async def about(seat):
    return await seat.pick(await seat.slash("character show"), "Words", menu="Abilities")


async def test_a_whole_character_in_one_command_ten_presses_and_a_form(club, campaign):
    ida = club.member("ida")
    made = await ida.slash("character create", name="Ida")
    sheet, guide = made.part(0), made.part(1)
    assert (sheet.private, guide.private) == (False, True)
    await ida.pick(guide, "Burglar")
    guide.says("Add your dots", "4 dots left", "Prowl 2, Finesse 1")
    assert "Prowl 3" not in guide.choices()
    await ida.pick(guide, "Finesse 2", "Survey 1", "Sway 1")
    await ida.pick(guide, "Sway 2")
    assert guide.choices()[:2] == ["Infiltrator", "Ambush"]
    for answer in ("Ambush", "The islands", "Trade", "Dunnock"):
        await ida.pick(guide, answer)
    assert "Dunnock" not in guide.choices()
    await ida.pick(guide, "Simeon")
    await ida.pick(guide, "Gambling")
    form = await ida.click(guide.says("Who supplies your vice?"), "Type it")
    await ida.fill(form, purveyor="Mother Orr, who runs a table", look="Tall, in grey")
    assert "usually" not in guide.says("Ida is ready")
    assert "Guide me" not in sheet.buttons
    (await about(ida)).says("Purveyor: Mother Orr", "Look: Tall, in grey")
    (await ida.slash("character show")).says("Burglar", "Prowl 2", "Sway 2", "Abilities: Ambush")
    (await about(ida)).says(
        "Heritage: The islands\nTrade", "Friend: Dunnock", "Rival: Simeon", "Vice: Gambling"
    )


async def test_everything_can_be_typed_in_two_forms_and_an_edit_keeps_the_rest(club, campaign):
    ida = club.member("ida")
    guide = (await ida.slash("character create", name="Ida")).part(1)
    form = await ida.click(guide, "Type it")
    await club.refused(ida.fill(form, playbook="Lurk", dots="prowl 7"), "from 0 to 4")
    form = await ida.click(guide, "Type it")
    dots = "prowl 2, hunt 2, sway 2, study 1"
    await ida.fill(form, playbook="Lurk", dots=dots, ability="Ghost Veil, mule")
    form = await ida.click(
        guide.says("step 4 of 11", "one special ability, and Ida has 2"), "Type it"
    )
    await ida.fill(form, heritage="Northern", background="Law", friend="Pell, a clerk", vice="Tea")
    await ida.click(guide.says("Who is your rival?"), "Skip")
    form = await ida.click(guide, "Type it")
    await ida.fill(form, **{k: v or "" for k, v in form.fields.items()} | {"heritage": "Southern"})
    await ida.click(guide, "Done")
    guide.says(
        "has steps left",
        "Still to answer: rival.",
        "Ghost Veil, Mule",
        "Southern",
        "Background: Law",
        "Friend: Pell",
    )
    (await ida.slash("npc show", name="Pell")).says("a clerk")


async def test_a_pick_can_be_changed_and_the_guide_resumed_from_the_sheet(club, gm, campaign):
    ida, other = club.member("ida"), club.member("other")
    made = await gm.slash("character create", name="Ida", playbook="schemer", player=ida)
    await club.refused(other.click(made, "Guide me"), "Only")
    guide = (await ida.click(made, "Guide me")).says("Add your dots", "Consort 2, Study 1")
    await ida.click(guide, "Back")
    await ida.pick(guide, "Medium")
    await ida.pick(guide.says("Dots: Attune 2, Study 1"), "Hunt 1")
    await ida.click(guide, "Start again")
    await ida.click(guide.says("Clear your dots?", "Hunt 1"), "Keep them")
    await ida.click(guide.says("Hunt 1"), "Start again")
    await ida.click(guide, "Clear them")
    assert "Hunt" not in guide.says("4 dots left")
    await ida.click(guide, "Back")
    await ida.pick(guide, "Schemer")
    await ida.click(guide, "Next")
    await ida.pick(guide, "Expertise")
    await ida.pick(guide.says("Which action"), "Expertise (Consort)")
    await ida.click(guide, "Back")
    await ida.pick(guide, "Foresight")
    assert "Expertise" not in guide.says("Ability: Foresight")
    await ida.slash("undo")
    (await ida.slash("character show")).says("Abilities: Expertise (Consort)")


async def test_another_playbook_swaps_its_dots_and_keeps_the_players_own(club, campaign):
    ida = club.member("ida")
    made = await ida.slash("character create", name="Ida")
    sheet, guide = made.part(0), made.part(1)
    await ida.pick(guide, "Burglar")
    await ida.pick(guide, "Attune 1", "Study 1", "Hunt 1", "Sway 1")
    assert "Guide me" in sheet.buttons
    await ida.click(guide, "Back")
    await ida.click(guide, "Back")
    await ida.pick(guide, "Medium")
    # Medium gives Attune 2 and Study 1, so Ida's own dot in Attune no longer fits.
    guide.says("1 dot left", "Dots: Study 2, Attune 2, Hunt 1, Sway 1")
    await ida.click(guide, "Done")
    await ida.click(guide.says("Ida has steps left", "dots, ability"), "Carry on")
    guide.says("Add your dots")


async def test_a_playbook_leaves_a_whole_typed_sheet_alone_and_an_alias_keeps_the_look(vex):
    guide = await vex.click(await vex.slash("character show"), "Guide me")
    await vex.pick(guide, "Medium")
    assert "Attune" not in guide.says("All are placed", "Finesse 2, Prowl 2")
    for _ in range(7):
        await vex.click(guide, guide.buttons[1])
    await vex.fill(await vex.click(guide, "Type it"), look="Thin")
    await vex.click(guide, "Carry on")
    for _ in range(6):
        await vex.click(guide, guide.buttons[1])
    await vex.fill(await vex.click(guide, "Type it"), alias="Wick")
    (await about(vex)).says("Alias: Wick\nThin")


async def test_several_starting_abilities_in_the_command_get_a_warning(club, campaign):
    made = await club.member("ida").slash("character create", name="Ida", abilities="Mule, Ambush")
    made.says("one special ability, and Ida has 2")


async def test_the_choices_come_from_the_campaigns_packs(club, gm, campaign):
    await gm.slash("pack add", name="Winter Road")
    aune = club.member("aune")
    guide = (await aune.slash("character create", name="Aune")).part(1)
    assert guide.choices() == ["Driver", "Pathfinder"]
    await aune.pick(guide, "Driver")
    await aune.pick(guide.says("3 dots left"), "Climb", "Rally", "Mend")
    await aune.pick(guide, "Thick Blood")
    assert guide.choices() == ["The high valleys", "The ice coast", "The buried capital"]


async def test_a_sheet_has_a_picture_and_opens_its_pages_to_anyone(club, gm, vex, rook):
    await vex.slash("ability add", name="Mule")
    await gm.slash("npc create", name="The Mole", hidden=True)
    await gm.slash("npc edit", name="The Mole", tie="friend", character="Vex")
    sheet = await vex.slash("character show")
    assert sheet.pictures == ["Vex's sheet, as on paper. Its numbers are in the text."]
    sheet.says("Prowess 2: Finesse 2 · Prowl 2", "Prowess xp 0/6", "Stress 0/9")
    page = await rook.pick(sheet, "Abilities", menu="Abilities")
    assert page.says("Mule", "applies it by itself").private
    (await rook.pick(sheet, "Items", menu="Abilities")).says("Large weapon (2)", "light 5")
    assert "The Mole" not in await rook.pick(sheet, "Words", menu="Abilities")
    assert "The Mole" in await gm.pick(sheet, "Words", menu="Abilities")


async def test_filling_a_gap_leads_past_what_is_answered(club, campaign):
    ida = club.member("ida")
    guide = (await ida.slash("character create", name="Ida")).part(1)
    for _ in range(4):
        await ida.click(guide, "Skip")
    await ida.fill(await ida.click(guide, "Type it"), background="Law", friend="Osk")
    for _ in range(3):
        await ida.click(guide, "Back")
    await ida.pick(guide.says("Where are your people from?"), "The old city")
    guide.says("Who is your rival?")
