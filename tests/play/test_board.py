import pytest

EDITS = ("PATCH", "/channels/*/messages/*")


@pytest.fixture
async def board(gm, campaign):
    await gm.slash("clock create", name="Wall")
    return await gm.slash("clock board")


async def test_the_board_keeps_itself_current(club, gm, vex, board):
    await gm.slash("clock create", name="Dawn", kind="mission", segments=6)
    await club.restart()
    await vex.slash("roll action", action="sway", clock="Wall", faces=[6])
    board.says("Wall 2/4", "Dawn 0/6")
    (picture,) = board.messages[0].attachments
    assert picture.description == "Wall 2/4; Dawn 0/6"
    await gm.slash("clock tick", name="Wall", ticks=2)
    assert "Wall" not in board
    await gm.slash("undo")
    board.says("Wall 2/4")


async def test_a_player_may_look_without_moving_the_gms_board(gm, vex, board):
    look = await vex.slash("clock board")
    await gm.slash("clock tick", name="Wall")
    board.says("Wall 1/4")
    look.says("Wall 0/4")


async def test_a_deleted_board_is_forgotten(club, gm, board):
    club.env.backend.delete_message(club.channel.id, board.messages[0].id)
    for _ in range(2):
        await gm.slash("clock tick", name="Wall")
    assert sum(request.method == "PATCH" for request in club.env.http_requests) == 1


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (403, 50013), (400, 50083)])
async def test_a_forbidden_board_catches_up_on_a_later_tick(club, gm, board, status, code):
    club.env.inject_error(*EDITS, status=status, code=code)
    (await gm.slash("clock tick", name="Wall")).says("Wall 1/4")
    board.says("Wall 0/4")
    await gm.slash("clock tick", name="Wall")
    board.says("Wall 2/4")


async def test_a_rate_limited_board_waits_and_then_makes_one_edit(club, gm, board):
    club.env.settle_timeout = 10  # So that settling does not sit out the board's wait.
    club.env.inject_error(*EDITS, status=400, code=30046)
    for _ in range(3):
        await gm.slash("clock tick", name="Wall")
    board.says("Wall 0/4")
    await club.env.advance_time(31)
    board.says("Wall 3/4")
    assert sum(request.method == "PATCH" for request in club.env.http_requests) == 2
