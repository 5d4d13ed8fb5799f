import random

from hypothesis import given, reject, settings
from hypothesis import strategies as st

from bot.rules.notation import parse, roll
from bot.rules.notation.bounds import bounds
from bot.rules.refusal import Refusal, Unreadable

FRAGMENTS = [
    *"dDfF%khlr!x+-*/()# 0126İ²<>=t;,[]",
    "adv",
    "max",
    "min",
    "fire",
    "d6",
    "4d6",
    "1000",
    "99999999",
]
near_misses = st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join)

MODIFIERS = ["k2", "kl", "dh1", "dl3", "min2", "max1"]
dice = st.builds(
    lambda count, sides, modifiers: f"{count}d{sides}{''.join(modifiers)}",
    st.sampled_from(["", 2, 5, 30]),
    st.sampled_from([1, 2, 6, "%", "F"]),
    st.tuples(
        st.sampled_from(["", "", "t1", "t2f1"]),
        st.sampled_from(["", "!", "!!", "!>=1", "!!<2"]),
        st.sampled_from(["", "r1", "rr1", "ro<=2"]),
        st.sampled_from(["", *MODIFIERS]),
        st.sampled_from(["", *MODIFIERS]),
    ).flatmap(st.permutations),
)
sums = st.recursive(
    dice | st.integers(0, 50).map(str),
    lambda inner: (
        st.builds("{}{}{}".format, inner, st.sampled_from("+-*/"), inner)
        | inner.map("({})".format)
        | inner.map("({})[fire]".format)
        | st.builds("{}({},{})".format, st.sampled_from(["max", "min"]), inner, inner)
        | inner.map("-{}".format)
    ),
    max_leaves=6,
)
expressions = st.builds(
    "{}{}{}".format, st.sampled_from(["", "3x", "30x"]), sums, st.sampled_from(["", " adv", " dis"])
)
rngs = st.integers().map(random.Random)


class Always:
    """Every die shows its lowest face, or every die its highest."""

    def __init__(self, pick):
        self.randint = pick


def accepted(text):
    try:
        return parse(text)
    except Unreadable:
        raise
    except Refusal:
        reject()


@settings(max_examples=500)
@given(st.text() | near_misses, rngs)
def test_any_text_gives_a_result_or_a_refusal(text, rng):
    try:
        expression = parse(text)
    except Refusal as refusal:
        spot = refusal if isinstance(refusal, Unreadable) else None
        assert spot is None or 0 <= spot.position <= len(spot.text)
    else:
        assert len(roll(expression, rng).totals) == expression.repeats


@given(expressions, rngs | st.sampled_from([Always(min), Always(max)]))
def test_totals_stay_within_their_bounds(text, rng):
    expression = accepted(text)
    low, high = bounds(expression.rolls[0].root)
    assert all(low <= total <= high for total in roll(expression, rng).totals)


@given(expressions)
def test_tidied_text_means_the_same(text):
    expression = accepted(text)
    assert parse(expression.text) == expression


@given(expressions, rngs, st.integers(0, 2000))
def test_workings_never_exceed_their_room(text, rng, room):
    expression = accepted(text)
    workings = roll(expression, rng).workings(room)
    assert len(workings) == expression.repeats
    assert sum(len(text) + 4 * dropped for each in workings for text, dropped in each) <= room
