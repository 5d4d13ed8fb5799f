from tests.club import Reply


def total(reply):
    return reply.title


async def test_notation(gm):
    for expression, faces, result in [
        ("2D6 + 3", [4, 5], "12"),
        ("4d6 k3", [1, 6, 3, 5], "14"),
        ("1d6 + -1", [4], "3"),
        ("(d8 + 1) * 3 / 2 # half again", [4], "7"),
        ("2x d6!", [6, 2, 3], "8, 3"),
        ("3#d12+4", [1, 12, 5], "5, 16, 9"),
        ("6d10>=7f1", [7, 8, 9, 10, 1, 6], "3 successes"),
        ("d20+5 adv; 2d6", [4, 11, 1, 2], "16, 3"),
    ]:
        assert total(await gm.slash("roll dice", expression=expression, faces=faces)) == result


async def test_what_is_shown_beside_the_total(gm):
    async def roll(expression, *faces):
        return await gm.slash("roll dice", expression=expression, faces=faces)

    assert "~~1~~" in (await roll("2d6kh1", 1, 5)).raw
    (await roll("d20+2 dodge left", 9)).says("11", "dodge left")
    (await roll("d66", 40)).says("d6*10+d6")
    (await roll("+d20", 4)).says("d20 adv")
    labelled = await roll("d6[**fire** @everyone]", 3)
    assert "\\*\\*fire" in labelled.raw
    assert not labelled.messages[0].message.mention_everyone


async def test_bad_notation_is_refused_at_the_spot_or_the_limit(club, gm):
    for expression, cause in [
        ("9999999d999999999", "1,000"),
        ("d10001", "10,000"),
        ("1+" * 100 + "1", "200"),
        ("(" * 21 + "1" + ")" * 21, "20"),
        ("1d20 5", "1d20 5\n     ^"),
        ("2d20+3 d1", "drop the lowest 1, or roll 3d1"),
    ]:
        await club.refused(gm.slash("roll dice", expression=expression), cause)


async def test_a_long_result_fits_one_message_with_every_total(gm):
    faces = [face for face in range(81, 101) for _ in range(50)]
    rolled = await gm.slash("roll dice", expression="20x 50d100", note="x" * 500, faces=faces)
    assert len(rolled.says(*(str(50 * face) for face in range(81, 101))).messages) == 1
    assert len(rolled.raw) <= 2_000


async def test_a_note_is_shown_and_pings_nobody(club, gm, vex):
    note = f"@everyone <@{vex.id}> **loud** [a](https://example.com)"
    rolled = await gm.slash("roll dice", expression="d6", note=note, faces=[1])
    rolled.says(note)
    assert not rolled.messages[0].message.mention_everyone
    assert rolled.pinged == []
    assert "\\*\\*loud" in rolled.raw


async def test_dice_work_in_a_dm(club):
    ann = club.env.create_user("ann")
    for name, options, faces, said in [
        ("roll dice", {"expression": "d20+1"}, [12], "13"),
        ("roll action", {"dice": 0}, [6, 6], "Success"),
        ("resist", {"dice": 1}, [2], "4 stress"),
        ("odds action", {"dice": 1}, [], "50%"),
        ("rules", {"topic": "clocks"}, [], "tug-of-war"),
        ("roll prepare", {"action": "sway"}, [], "Campaigns live in servers"),
    ]:
        club.dice.faces.extend(faces)
        Reply(club, await ann.slash(name, **options)).says(said)
    assert "clock create" not in ann.available_commands()
