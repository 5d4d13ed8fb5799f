import pytest

from bot.rules.notation import parse
from bot.rules.refusal import Refusal, Unreadable


@pytest.mark.parametrize(
    ("typed", "tidied"),
    [
        ("2D6 + 3", "2d6 + 3"),
        ("  2 d 6+3 ", "2d6 + 3"),
        ("4d6 k3", "4d6k3"),
        ("4D6 D L 1", "4d6dl1"),
        ("1d6+-1", "1d6 + -1"),
        ("4df", "4dF"),
        ("6X4d6k3", "6x 4d6k3"),
        ("( d% − 1 )*2÷3", "(d% - 1) × 2 / 3"),
    ],
)
def test_case_and_spaces_are_free(typed, tidied):
    assert parse(typed).text == tidied


def test_a_comment_is_kept_apart_as_typed():
    expression = parse("6x 4d6k3 # Vex's STATS #2 @everyone")
    assert (expression.text, expression.repeats) == ("6x 4d6k3", 6)
    assert expression.comment == "Vex's STATS #2 @everyone"


def test_the_tidied_text_of_the_longest_expression_can_be_read_again():
    expression = parse("1+" * 99 + "d6")
    assert parse(expression.text) == expression


@pytest.mark.parametrize(
    ("read", "rest", "advice"),
    [
        ("", "", "such as 2d6"),
        ("", "# only a comment", "such as 2d6"),
        ("", "fireball", "such as 2d6"),
        ("2d6 ", "fire damage", "put # before it"),
        ("2d6 ", "3", "Put +"),
        ("1 ", "0d6", "Put +"),
        ("2", "(d6)", "Put +"),
        ("2d6 +", "", "such as 2d6"),
        ("2d", "", "sides"),
        ("2d", "²", "sides"),
        ("4d6", "d1", "dl or dh"),
        ("2d6", "x3", "Repeats go first"),
        ("(d6 + 1", "", "still open"),
        ("d6", ")", "closes nothing"),
        ("d6!", "!", "already explode"),
        ("d6r", "", "face to reroll"),
        ("4d6r1k3", "r2", "r1r2"),
        ("1", ".5", "not dice notation"),
    ],
)
def test_unreadable_text_is_pointed_at(read, rest, advice):
    with pytest.raises(Unreadable) as refused:
        parse(read + rest)
    assert (refused.value.text, refused.value.position) == (read + rest, len(read))
    assert advice in str(refused.value)


@pytest.mark.parametrize(
    ("at_the_limit", "beyond", "named"),
    [
        ("1000d10000", "9999999d999999999", "1,000"),
        ("500d6 + 500d6", "500d6 + 501d6", "1,000 dice"),
        ("20x 50d100", "20x 51d100", "1,000 dice, counting repeats"),
        ("1d6", "0d6", "from 1"),
        ("d10000", "d10001", "10,000"),
        ("d1", "d0", "from 1"),
        ("d6r6", "d6r7", "from 1 to 6"),
        ("30x d6", "31x d6", "30"),
        ("1x d6", "0x d6", "from 1"),
        ("(" * 20 + "1" + ")" * 20, "(" * 21 + "1" + ")" * 21, "20 levels"),
        ("-" * 199 + "1", "-" * 200 + "1", "200 characters"),
        ("d10000 * d10000 * d10000", "d10000 * d10000 * d10000 + 1", "1,000,000,000,000"),
        ("-1000000000000", "-1000000000000 - d2", "1,000,000,000,000"),
    ],
)
def test_each_limit_is_allowed_and_one_more_is_refused_by_name(at_the_limit, beyond, named):
    parse(at_the_limit)
    with pytest.raises(Refusal, match=named):
        parse(beyond)


@pytest.mark.parametrize("divisor", ["0", "(d6 - 1)", "dF", "2d6dl2", "(1 / d2)", "(7 - d6!)"])
def test_a_divisor_that_could_be_zero_is_refused(divisor):
    with pytest.raises(Refusal, match="zero"):
        parse(f"d20 / {divisor}")


@pytest.mark.parametrize("divisor", ["d6", "-d6", "(7 - d6)", "(dF + 2)", "d6!", "(7 - 4d6!k1)"])
def test_a_divisor_that_is_never_zero_is_allowed(divisor):
    parse(f"d20 / {divisor}")
