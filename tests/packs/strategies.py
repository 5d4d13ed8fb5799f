"""Hypothesis strategies for packs that use every part of the format, and are mostly accepted."""

from contextlib import suppress

from hypothesis import strategies as st

from bot.packs import CORE, shipped_text
from bot.play.blades.content import checked
from bot.rules.blades.edition import PUBLISHED
from bot.rules.blades.packs import vocabulary as words
from bot.rules.blades.packs.format import RESETS
from bot.rules.blades.packs.writer import _pairs
from bot.rules.refusal import Refusal
from bot.rules.wording import WORDS

COUNTERS = ("Luck", "Fuel", "Rot")
TABLES = ("Storm", "Toll", "Wreckage")
one_of = st.sampled_from


def some_of(values, most):
    return st.lists(one_of(list(values)), max_size=most, unique=True)


def table_of(required=None, **optional):
    return st.fixed_dictionaries(required or {}, optional=optional)


def amounts(numbers):
    read = some_of([*COUNTERS, *(each.label for each in words.READABLE)], 2)
    return numbers | table_of({"of": read}, plus=numbers, per=st.integers(1, 4), times=numbers)


NUMBERS = st.integers(-3, 4) | one_of([-99, 99])
NAMES = one_of(["Bad luck", "*A* <@1> " + "long " * 14, "火"])
TEXTS = one_of(["It goes ill.", "word " * 190])
CHANGEABLE = [each.label for each in words.CHANGEABLE]


def changes(counters=COUNTERS):
    return st.dictionaries(one_of([*counters, *CHANGEABLE]), amounts(NUMBERS), max_size=3)


def outcome_keys(later):
    flags = dict.fromkeys(("war", "away", "prison", "resistible"), one_of([False, False, True]))
    clears = some_of([*COUNTERS, *(each.label for each in words.CLEARABLE)], 2)
    keys = {"text": TEXTS, "change": changes(), "clears": clears, **flags}
    return keys | ({"then": one_of(later)} if later else {})


@st.composite
def rows(draw, later):
    keys = outcome_keys(later)
    choice = table_of({"name": NAMES}, only_if=one_of(list(words.OnlyIf)), **keys)
    row = draw(table_of({"name": NAMES}, ally=st.booleans(), **keys))
    return row if "then" in row else row | {"choices": draw(st.lists(choice, max_size=3))}


@st.composite
def tables(draw, name):
    dice = amounts(NUMBERS) | st.just("action")
    table = draw(table_of(at=one_of(list(words.At)), dice=dice, column=amounts(NUMBERS)))
    later = TABLES[TABLES.index(name) + 1 :]
    places = [{"rolled": "1-5"}, {"rolled": [6, "critical"]}] if "dice" in table else [{}]
    table["rows"] = [draw(rows(later)) | at for at in places + [{}] * draw(st.integers(0, 1))]
    if "column" in table and draw(st.booleans()):
        table["rows"] = [row | {"column": "2+"} for row in table["rows"]]
        table["rows"].append({"column": "0-1", "then": "next column"})
    if table.get("at") == "activity":
        table["cost"] = draw(st.dictionaries(one_of(["coin", "stress", "Luck"]), one_of([-1, 0])))
    return {"name": name, **table}


@st.composite
def counters(draw, name):
    keys = {"of": one_of(["character", "crew"]), "resets": one_of(RESETS)}
    counter = draw(table_of(rolls=st.booleans(), **keys, **{"for": some_of(["Knack", "Mule"], 1)}))
    if draw(st.booleans()):
        later = COUNTERS[COUNTERS.index(name) + 1 :]
        counter |= {"most": draw(st.integers(1, 4)), "full": draw(changes(later))}
    return {"name": name, **counter} | ({"less": "Rot"} if counter.get("rolls") else {})


EFFECTS = st.one_of(
    table_of({"dice": st.integers(1, 3)}, spend=one_of(COUNTERS), stress=st.integers(0, 3)),
    table_of({"gain": one_of(COUNTERS)}, rolled=some_of(["1-3", "4-5", 6], 2)),
    table_of({"adjust": st.integers(1, 2)}, on=one_of(["action", "vice"])),
    table_of({"stress": st.integers(1, 3)}),
    table_of({"stress_boxes": one_of([-20, 3])}, load=st.integers(-9, 2)),
)
SIZES = (
    "stress_boxes",
    "trauma_boxes",
    "healing_segments",
    "heat_boxes",
    "attribute_xp",
    "crew_xp",
)
RULES = table_of(
    without=some_of(words.Feature, 4),
    most_dots=st.integers(2, 4),
    push_stress=st.integers(0, 20),
    assist_stress=st.integers(0, 20),
    resist_stress=st.lists(st.integers(-2, 9), min_size=4, max_size=4),
    loads=one_of([[0, 0, 0], {"Bare": 1}, {"Slim": 2, "Laden": 9}]),
    regions=some_of(["North", "The south"], 2),
    roll=one_of(list(words.RollKind)),
    **dict.fromkeys(SIZES, one_of([1, 2, 30])),
)
ABILITY = table_of(
    {"name": st.just("Knack"), "effects": st.lists(EFFECTS, max_size=3)},
    of=one_of(["everyone", "party", "crew"]),
)


@st.composite
def packs(draw):
    """The text of a pack that `/pack add` takes."""
    pack = {
        "format": 1,
        "name": "Drawn",
        "rules": draw(RULES),
        "words": draw(st.dictionaries(one_of(WORDS), one_of(["ice", "A very long own word"]))),
        "counter": [draw(counters(name)) for name in COUNTERS],
        "ability": draw(ABILITY),
        "table": [draw(tables(name)) for name in TABLES],
    }
    # A change may name a part that the rules leave out, which is refused. Then keep the part.
    for rules in (pack["rules"], pack["rules"] | {"without": []}):
        text = _pairs(pack | {"rules": rules})
        with suppress(Refusal):
            checked([shipped_text(CORE), text], text, PUBLISHED)
            return text
    return draw(st.nothing())
