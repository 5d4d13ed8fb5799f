"""The rules entries for the techniques."""

from bot.rules.bbow import fight, magic, techniques
from bot.rules.bbow import settings as choices
from bot.rules.bbow.settings import Settings
from bot.rules.bbow.stats import Stat
from bot.rules.bbow.techniques import Technique
from bot.rules.reference import Rule, Topic, game, ruling
from bot.rules.words import listed


def technique_topics(settings: Settings) -> tuple[Topic, ...]:
    return (_techniques(), *_each_technique(settings))


def _techniques() -> Topic:
    rules = (
        game(f"The techniques are {listed(Technique)}."),
        game("A technique raises its stat even while inactive. Only one is active at a time."),
        game(f"At rank {techniques.MASTERY_RANK} it is mastered: always active, with no slot."),
        ruling("Switching costs nothing, but in a fight you may switch only once a round."),
    )
    return Topic("Techniques", rules, ("/technique",))


def _technique(technique: Technique, active: str, mastery: str, *more: Rule) -> Topic:
    stat, ranks = techniques.TECHNIQUE_STATS[technique], techniques.TECHNIQUE_RANKS_PER_BONUS
    rules = (
        game(f"Always: one more {stat} for every full {ranks} ranks."),
        game(f"Active: {active}."),
        game(f"Mastery, at rank {techniques.MASTERY_RANK}: {mastery}."),
    )
    return Topic(str(technique), rules + more, ("/technique",))


def _each_technique(settings: Settings) -> tuple[Topic, ...]:
    page_rank = f"rank {techniques.PAGE_RANK}"
    return (
        _technique(
            Technique.DANCING_VIPER,
            "dodges gain its rank, and count as trained with at least one die",
            "dodge as many attacks as come",
        ),
        _technique(
            Technique.IRON_GAZE,
            "the opponent you name loses its rank in action points",
            "every opponent has 0 points in the first round",
            game(f"A master of {Technique.FLEETING_SPARK} ignores the mastery, and only that."),
        ),
        _technique(
            Technique.STEEL_WALL,
            f"{techniques.WALL_ARMOUR_PER_RANK} armour for every rank",
            "give up your next action to cancel physical damage",
            ruling("You choose once the damage is known, and not again until that action is paid."),
        ),
        _technique(
            Technique.RETURNING_BLADES,
            "parries gain its rank, and count as trained with at least one die",
            "parry as many attacks as come",
        ),
        _technique(
            Technique.TURNING_PAGE,
            f"when you lack a skill, roll the {Stat.COGNITION} die plus its bonus and this rank; "
            f"{techniques.PAGE_LENDS_AT} or more lends you the skill at {page_rank} for the day",
            f"{techniques.PAGE_TEACHES_AT} or more on that roll makes {page_rank} yours to keep",
            ruling(
                "It is tried by itself before the roll, attacks and defences included. It gives no "
                "technique, school or power. The GM ends the day with /campaign new-day."
            ),
            ruling(settings.sentence(choices.TURNING_PAGE)),
        ),
        _technique(
            Technique.FLEETING_SPARK,
            f"action points gain its rank, up to {fight.MOST_POINTS}",
            f"start every fight on {fight.MOST_POINTS} points",
        ),
        _technique(
            Technique.INWARD_LIGHT,
            "casting totals gain its rank",
            f"cast with the sum of {techniques.LIGHT_MASTERY_DICE} dice; mana drought needs a "
            f"{magic.DROUGHT_FACE} on each",
        ),
    )
