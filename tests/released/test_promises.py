import re

import pytest

from tests.released.promises import (
    RISKY_UNLESS_ENGAGED,
    _arguments,
    broken,
    extended,
    is_now_a_packs,
    locked,
    today,
)

RELEASED = {
    "command /stress",
    "command /stress: amount takes int",
    "required command /stress: amount",
}


def test_nothing_released_is_removed_or_changed():
    assert not broken(locked(), today())


def test_everything_new_is_locked():
    assert not sorted(extended(locked(), today()) - locked()), "run scripts/lock_release.py"


@pytest.mark.parametrize(
    ("removed", "added", "breaks"),
    [
        ({"command /stress: amount takes int"}, {"command /stress: amount takes str"}, True),
        (RELEASED, set(), True),
        (set(), {"required command /stress: why"}, True),
        ({"required command /stress: amount"}, set(), False),
        (set(), {"command /stress: why takes str"}, False),
        (set(), {"command /heal", "required command /heal: amount"}, False),
    ],
)
def test_what_counts_as_a_break(removed, added, breaks):
    assert bool(broken(RELEASED, RELEASED - removed | added)) == breaks


@pytest.mark.parametrize(
    ("was", "now", "breaks"),
    [
        (lambda warned: 0, lambda: 0, True),
        (lambda warned=False: 0, lambda: 0, True),
        (lambda skill="": 0, lambda *, skill="": 0, True),
        (lambda *ids: 0, lambda one=0: 0, True),
        (lambda warned: 0, lambda _renamed=False, more=0: 0, False),
    ],
)
def test_a_button_keeps_every_argument_that_it_took(was, now, breaks):
    promised, kept = (set(_arguments("button roll", each, 0)) for each in (was, now))
    assert bool(broken(promised, kept)) == breaks


def test_a_demand_that_was_dropped_may_not_come_back():
    relaxed = RELEASED - {"required command /stress: amount"}
    lock = extended(RELEASED, relaxed)
    assert lock >= RELEASED
    assert not broken(lock, relaxed)
    assert broken(lock, RELEASED) == ["newly required command /stress: amount"]


async def test_an_option_that_was_a_list_still_offers_all_that_was_on_it(vex):
    now, were = today(), {}
    for line in locked() - now:
        if is_now_a_packs(line, now) and (m := re.match(r"command /(.*): (.*) may be (.*)", line)):
            were.setdefault((m[1], m[2]), set()).add(m[3])
    assert "prowl" in were["roll action", "action"]
    for (command, option), values in were.items():
        offered = {value.lower() for value in await vex.offers(command, option)}
        assert values <= offered, (command, option)


async def test_a_roll_with_no_position_is_risky(gm, vex):
    await gm.slash("crew create", name="The Lampwicks")
    await gm.slash("crew cohort", name="Runners", kind="gang")
    rolled = {"roll action": [6, 6], "roll setup": [6, 6], "roll cohort": [6, 6]}
    for command in RISKY_UNLESS_ENGAGED:
        what = {"name": "Runners"} if command == "roll cohort" else {"action": "prowl"}
        reply = await vex.slash(command, faces=rolled.get(command, ()), **what)
        assert "risky" in reply.text.lower(), command
