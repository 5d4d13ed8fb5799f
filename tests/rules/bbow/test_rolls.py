import pytest

from bot.rules.bbow.bloodlines import JUMPER, SON_OF_JOSEPH
from bot.rules.bbow.rolls import roll_skill
from bot.rules.bbow.settings import Settings
from bot.rules.bbow.stats import Modifier, Stat
from bot.rules.bbow.techniques import Technique
from bot.rules.refusal import Refusal
from tests.rules.bbow.table import DEFAULTS, scripted, sheet


def roll(who, faces, skill="climb", settings=DEFAULTS, **options):
    return scripted(roll_skill, faces, who, skill, Stat.FORCE, settings, **options)


def test_a_roll_shows_its_dice_and_where_each_modifier_came_from():
    rolled, _ = roll(sheet("climb 3, solid 10, dire 1"), [1, 4, 6], specialisations=2, bonus=-3)
    assert rolled.faces == (1, 4, 6)
    assert rolled.pool.bonuses == (Modifier("Solid", 2),)
    assert [(m.source, m.amount) for m in rolled.pool.modifiers] == [
        ("Specialisations", 2),
        ("Bonus", -3),
        ("Dire Wounds", -1),
    ]
    assert (rolled.total, rolled.meets(11), rolled.meets(12)) == (11, True, False)


@pytest.mark.parametrize(
    ("settings", "total"),
    [(DEFAULTS, 10), (Settings(stat_bonus="per-die"), 14), (Settings(specialisation="none"), 8)],
)
def test_settings_change_a_trained_roll(settings, total):
    climber = sheet("climb 3, solid 10")
    assert roll(climber, [1, 2, 3], settings=settings, specialisations=2)[0].total == total


@pytest.mark.parametrize(("halving", "total"), [("up", 7), ("down", 6)])
def test_untrained_halves_the_die_and_bonus_before_other_modifiers(halving, total):
    assert (
        roll(sheet("solid 5"), [4], settings=Settings(halving=halving), bonus=4)[0].total == total
    )


def test_a_total_floors_at_zero():
    assert roll(sheet("climb 1, dire 3", JUMPER), [1])[0].total == 0


@pytest.mark.parametrize(("skill", "claimed"), [("climb", 3), ("swim", 1), ("foresight", 1)])
def test_too_many_specialisations_are_refused_before_any_die(skill, claimed):
    seer = sheet("climb 3, foresight 3, turning page 10", SON_OF_JOSEPH)
    with pytest.raises(Refusal, match=f"so {claimed} can't apply"):
        roll(seer, [], skill, specialisations=claimed)


def test_a_power_rolls_as_a_skill():
    assert roll(sheet("foresight 2", SON_OF_JOSEPH), [3, 4], "Foresight")[0].total == 7


def test_turning_page_lends_a_skill_for_the_day_at_nine():
    reader = sheet("turning page 5", active=Technique.TURNING_PAGE)
    rolled, after = roll(reader, [3, 5])
    assert (rolled.page.roll.total, rolled.page.gained, rolled.total) == (9, True, 5)
    assert roll(after, [6], "CLIMB")[0].total == 6
    assert after.on_a_new_day() == reader


def test_turning_page_gets_one_try_a_day_unless_set_to_always():
    rolled, after = roll(sheet("turning page 5", active=Technique.TURNING_PAGE), [2, 6])
    assert (rolled.page.gained, rolled.total) == (False, 3)
    assert roll(after, [6])[0].page is None
    assert roll(after, [3, 6], settings=Settings(turning_page="always"))[0].total == 6
    assert roll(after.on_a_new_day(), [3, 6])[0].total == 6


@pytest.mark.parametrize(("face", "kept"), [(8, 0), (9, 1)])
def test_turning_page_mastery_teaches_for_good_at_twenty_one(face, kept):
    _, after = roll(sheet("cog d12, turning page 10"), [face, 1])
    assert (after.rank("climb"), after.on_a_new_day().rank("climb")) == (1, kept)


def test_turning_page_below_mastery_only_lends():
    reader = sheet("cog d12, turning page 9", active=Technique.TURNING_PAGE)
    assert roll(reader, [12, 1])[1].on_a_new_day().rank("climb") == 0


def test_turning_page_needs_to_be_active_and_gives_no_school():
    assert roll(sheet("turning page 9"), [4])[0].page is None
    assert roll(sheet("turning page 10"), [4], "heat")[0].page is None
