import pytest

from bot.rules.bbow import bloodlines as blood
from bot.rules.bbow.settings import SETTINGS, Settings
from bot.rules.bbow.stats import Modifier, Stat, check_budget, raises_left, raises_spent
from bot.rules.bbow.techniques import Technique
from bot.rules.refusal import Refusal
from tests.rules.bbow.table import sheet


def bonuses(of):
    return {stat.value: of.bonus(stat) for stat in Stat if of.bonus(stat)}


def test_settings_default_and_ignore_what_is_not_theirs():
    defaults = ["once", "up", "plus-one", "both", "every-round", "skip", "daily"]
    assert [Settings.of({}).value(setting) for setting in SETTINGS] == defaults
    assert Settings.of({"halving": "down", "joining": "open"}) == Settings(halving="down")
    with pytest.raises(ValueError, match="sideways"):
        Settings(halving="sideways")


def test_d6_to_d12_is_three_of_the_four_raises():
    dice = sheet("dex d12").dice
    assert (raises_spent(dice), raises_left(dice)) == (3, 1)


def test_one_d4_buys_a_fifth_raise_and_a_second_is_refused():
    with pytest.raises(Refusal, match="5 raises, and you have 4"):
        check_budget(sheet("dex d12, force d10").dice)
    check_budget(sheet("dex d12, force d10, will d4").dice)
    with pytest.raises(Refusal, match="6 raises, and you have 5"):
        check_budget(sheet("dex d12, force d12, will d4").dice)
    with pytest.raises(Refusal, match="Only one stat"):
        check_budget(sheet("will d4, cog d4").dice)


@pytest.mark.parametrize(
    ("technique", "school", "stat"),
    [
        ("Dancing Viper", "Heat", "Dexterity"),
        ("Iron Gaze", "Liquid", "Personality"),
        ("Steel Wall", "Solid", "Force"),
        ("Returning Blades", "Life", "Physique"),
        ("Turning Page", "Death", "Cognition"),
        ("Fleeting Spark", "Gas", "Swiftness"),
        ("Inward Light", "Mind", "Willpower"),
    ],
)
def test_every_full_five_ranks_raise_a_stat(technique, school, stat):
    assert bonuses(sheet(f"{technique} 4, {school} 4")) == {}
    both = sheet(f"{technique} 9, {school} 10")
    assert bonuses(both) == {stat: 3}
    assert both.bonuses(Stat(stat)) == (Modifier(technique, 1), Modifier(school, 2))


@pytest.mark.parametrize(
    ("bloodline", "line", "expected"),
    [
        (blood.JUMPER, "jump speed 5", {"Physique": -2, "Force": -1, "Swiftness": 2}),
        (blood.VAMP, "", {}),
        (blood.SON_OF_CAIN, "cain will cog dex", {"Willpower": 1, "Cognition": 1, "Dexterity": 1}),
        (blood.SON_OF_JOSEPH, "", {"Willpower": 1, "Cognition": 1, "Personality": -2}),
        (blood.SON_OF_MOSES, "", {"Willpower": 4}),
    ],
)
def test_bloodline_bonuses(bloodline, line, expected):
    assert bonuses(sheet(line, bloodline)) == expected


def test_the_limit_is_at_least_one_and_the_gm_may_set_it():
    frail = blood.define_bloodline("Frail", "physique -9")
    assert (sheet().limit, sheet("", frail).limit, sheet("limit 2").limit) == (6, 1, 2)
    assert [sheet(f"dire wounds {n}").is_down for n in (5, 6)] == [False, True]


def test_one_technique_is_active_but_a_mastered_one_takes_no_slot():
    monk = sheet(
        "steel wall 2, iron gaze 3, inward light 10, armour 1", active=Technique.STEEL_WALL
    )
    assert monk.armour == 5
    assert monk.activated(Technique.INWARD_LIGHT) == monk
    switched = monk.activated(Technique.IRON_GAZE)
    assert (switched.armour, switched.active_rank(Technique.INWARD_LIGHT)) == (1, 10)
    with pytest.raises(Refusal, match="once a round"):
        monk.activated(Technique.IRON_GAZE, switched_this_round=True)
    with pytest.raises(Refusal, match="rank 0"):
        monk.activated(Technique.DANCING_VIPER)


def test_specialisations_nest_and_number_one_less_than_the_rank():
    thief = sheet("knives 4, solid 3").specialised("knives", "thrown")
    thief = thief.specialised("kni", "hidden").specialised("knives", "at night", "thrown")
    assert thief.skill("knives").nested() == ((0, "Thrown"), (1, "At night"), (0, "Hidden"))
    with pytest.raises(Refusal, match="allows 3 specialisations"):
        thief.specialised("knives", "paired")
    with pytest.raises(Refusal, match="already"):
        thief.specialised("knives", "THROWN")
    with pytest.raises(Refusal, match="no specialisations"):
        thief.specialised("solid", "stone")


def test_clarity_borrows_only_higher_ranks_until_it_ends():
    vamp = sheet("knives 2, lore 5", blood.VAMP)
    victim = sheet("KNIVES 4, lore 1, swim 1, life 5, foresight 3", blood.SON_OF_JOSEPH)
    human = vamp.in_clarity("Tam", victim)
    ranks = [human.rank(name) for name in ("knives", "lore", "swim", "life", "foresight")]
    assert ranks == [4, 5, 1, 5, 0]
    assert human.rollable == ("Knives", "Lore", "Swim")
    assert human.out_of_clarity() == vamp
    with pytest.raises(Refusal, match="Only a Vamp"):
        victim.in_clarity("Vamp", vamp)


def test_a_new_bloodline_takes_nothing_from_the_old():
    changed = sheet("cain dex force will, cain's mark 2, insight 3").with_bloodline(
        blood.SON_OF_JOSEPH
    )
    assert changed == sheet("insight 3", blood.SON_OF_JOSEPH)


@pytest.mark.parametrize(
    "typed", ["force +2, dex -1", "+2 Force, −1 to dexterity", "force 2 dex-1"]
)
def test_the_gms_own_bloodline(typed):
    giant = blood.define_bloodline("Giant", typed, "stomp, Long reach")
    made = sheet("long reach 2", giant)
    assert (bonuses(made), made.powers) == ({"Force": 2, "Dexterity": -1}, {"Long reach": 2})
    assert blood.find_bloodline("gi", [giant]) == giant
    assert blood.find_bloodline("Cain", [giant]) == blood.SON_OF_CAIN


@pytest.mark.parametrize(
    ("parts", "why"),
    [
        (("vamp",), "game's own"),
        (("X", "luck +1"), "not a stat"),
        (("X", "dex d8"), "not a die"),
        (("X", "dex 1, dexterity 2"), "twice"),
        (("X", "", "heat"), "already means"),
        (("X", "", "form 2"), "words alone"),
    ],
)
def test_bloodlines_that_are_refused(parts, why):
    with pytest.raises(Refusal, match=why):
        blood.define_bloodline(*parts)
