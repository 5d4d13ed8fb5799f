"""Messages stay true when requests are slow, and where the bot is shut out of the channel."""

import pytest

CALLBACK = ("POST", "/interactions/*/callback")
EDIT = ("PATCH", "/channels/*/messages/*")


async def test_two_joins_at_once_both_show(club, vex, rook, moth):
    card = await vex.slash("roll group", action="prowl")
    club.wire.delay(*CALLBACK, 0.2)
    await club.at_once(rook.clicking(card, "Join"), moth.clicking(card, "Join"))
    card.says("Rook", "Moth")


async def test_a_slow_edit_never_overwrites_a_later_one(club, gm, campaign):
    await gm.slash("clock create", name="Wall", segments=8)
    board = await gm.slash("clock board")
    club.wire.delay(*EDIT, 0.3)
    await club.at_once(*(gm.actor.slash(club.channel, "clock tick", name="Wall") for _ in range(4)))
    board.says("Wall 4/8")
    assert club.wire.edits[board.messages[0].id] <= 2


async def test_a_change_reaches_a_card_that_was_still_on_its_way(club, vex):
    club.wire.delay(*CALLBACK, 0.3)
    sheet, _ = await club.at_once(
        vex.actor.slash(club.channel, "character show"),
        vex.actor.slash(club.channel, "stress", amount=3),
    )
    sheet.says("Stress 3/9")


async def test_only_what_has_changed_is_edited(club, gm, vex):
    await gm.slash("clock create", name="Wall")
    board, sheet = await gm.slash("clock board"), await vex.slash("character show")
    club.wire.edits.clear()
    await vex.slash("stress", amount=1)
    assert [club.wire.edits[each.messages[0].id] for each in (board, sheet)] == [0, 1]


@pytest.mark.parametrize("shut_out", [False, True])
async def test_a_refused_press_redraws_its_card(club, vex, rook, moth, shut_out):
    card = await vex.slash("roll group", action="prowl")
    club.env.inject_error(*EDIT, status=403, code=50013, times=None)
    await vex.slash("character rename", name="Wren")
    club.env.backend.faults.clear()
    assert "Wren" not in card
    if shut_out:
        club.wire.deny(club.channel, "view_channel")
    refusal = await rook.clicking(card, "Roll")
    assert [each.ephemeral for each in (refusal.response, *refusal.followups)][-1]
    card.says("Wren")


async def test_cards_are_edited_by_their_interaction_where_the_bot_is_shut_out(club, vex, rook):
    club.wire.deny(club.channel, "view_channel")
    card = await vex.slash("roll group", action="prowl")
    await vex.slash("character rename", name="Wren")
    card.says("Wren")
    await club.env.advance_time(16 * 60)
    await rook.click(card, "Join")
    await rook.slash("character rename", name="Crow")
    card.says("Crow")


async def test_a_choice_can_be_picked_again(club, vex, rook):
    """The helper fails a pick that real Discord would not send."""
    picker, sheet = await vex.slash("character edit"), await vex.slash("character show")
    first, second = await vex.pick(picker, "Look"), await vex.pick(picker, "Look")
    assert first.result.modal["custom_id"] != second.result.modal["custom_id"]
    (await vex.fill(first, look="Tall")).says("Tall")
    for _ in range(2):
        await club.refused(rook.pick(sheet, "Prowl", menu="Roll"), "Only")
