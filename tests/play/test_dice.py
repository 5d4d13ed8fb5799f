import pytest

from tests.club import Reply


def total(reply):
    return reply.messages[0].embeds[0].title


@pytest.mark.parametrize(
    ("expression", "faces", "result"),
    [
        ("2D6 + 3", [4, 5], "12"),
        ("4d6 k3", [1, 6, 3, 5], "14"),
        ("1d6 + -1", [4], "3"),
        ("(d8 + 1) * 3 / 2 # half again", [4], "7"),
        ("2x d6!", [6, 2, 3], "8, 3"),
    ],
)
async def test_notation(gm, expression, faces, result):
    assert total(await gm.slash("roll dice", expression=expression, faces=faces)) == result


async def test_a_dropped_die_is_struck_out(gm):
    assert "~~1~~" in (await gm.slash("roll dice", expression="2d6kh1", faces=[1, 5])).raw


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("9999999d999999999", "1,000"),
        ("d10001", "10,000"),
        ("1+" * 100 + "1", "200"),
        ("(" * 21 + "1" + ")" * 21, "20"),
        ("2d6 fire", "2d6 fire\n    ^"),
        ("1 2d6", "^"),
    ],
)
async def test_bad_notation_is_refused_at_the_spot_or_the_limit(club, gm, expression, cause):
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
