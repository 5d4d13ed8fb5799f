"""The rules as the bot applies them, in short entries. Every number comes from the rules' code."""

from bot.rules.bbow import attack, bloodlines, fight, magic, rolls, schools, stats, techniques
from bot.rules.bbow import settings as choices
from bot.rules.bbow.settings import Settings
from bot.rules.bbow.sheet import LOWEST_LIMIT
from bot.rules.bbow.skills import SPECIALISATION_BONUS
from bot.rules.bbow.stats import Stat
from bot.rules.bbow.techniques import Technique
from bot.rules.bbow.wounds import RECOVERY_DIE, WOUNDS_PER_DIRE
from bot.rules.reference import Rule, Topic, game, ruling
from bot.rules.words import listed, signed


def topics(settings: Settings) -> tuple[Topic, ...]:
    """Return what /rules shows in a campaign with these settings."""
    return (
        _stats(settings),
        _skills(settings),
        _specialisations(settings),
        _attack(),
        _defence(settings),
        _wounds(settings),
        _action_points(settings),
        _turns(),
        _techniques(),
        *_each_technique(settings),
        _magic(),
        _spells(),
        _conditions(),
        _bloodlines(),
        _powers(),
        Topic(
            "Settings",
            tuple(ruling(settings.sentence(s)) for s in choices.SETTINGS),
            ("/campaign setting",),
        ),
    )


def _stats(settings: Settings) -> Topic:
    dice = listed((f"d{die}" for die in stats.DICE), "or")
    rules = (
        game(f"The stats are {listed(Stat)}. Each has a die: {dice}."),
        game(
            f"A new character has d{stats.STARTING_DIE} in everything and {stats.RAISES} raises, "
            f"each worth one step up. Dropping a single stat to d{stats.LOWERED_DIE} earns "
            f"{stats.RAISES_FOR_LOWERING} more."
        ),
        ruling(
            "A plus or minus to a stat is a flat bonus beside its die. Bonuses stack, and each "
            "comes and goes with whatever gives it."
        ),
        ruling(settings.sentence(choices.STAT_BONUS)),
        ruling("The limit on raises binds neither NPCs nor the GM's edits. Skills have no budget."),
    )
    return Topic("Stats", rules, ("/character create", "/character set", "/npc create"))


def _skills(settings: Settings) -> Topic:
    rules = (
        ruling(
            "Roll the stat's die once for each rank, add the dice up, and add the stat's bonus."
        ),
        game("Without a fitting skill, roll the stat's die, add its bonus and halve the result."),
        ruling(settings.sentence(choices.HALVING)),
        ruling("Other modifiers come after the halving, and no total goes below 0."),
        ruling("A total that equals the difficulty succeeds."),
        ruling("In an opposed roll both roll, and a tie goes to the one who is acted against."),
    )
    return Topic("Skills", rules, ("/roll skill",))


def _specialisations(settings: Settings) -> Topic:
    rules = [
        game(
            "Every rank after the first brings a named specialisation, which narrows either the "
            "skill or an earlier specialisation."
        ),
        ruling(settings.sentence(choices.SPECIALISATION)),
        ruling("Techniques, schools and bloodline powers have no specialisations."),
        ruling("Where a specialisation applies, so do all that it narrows."),
        ruling("Lowering a rank removes the newest specialisations that no longer fit."),
    ]
    if settings.specialisation != "none":
        rules.append(
            ruling(f"In an attack, each {signed(SPECIALISATION_BONUS)} is on the hit roll.")
        )
    return Topic("Specialisations", tuple(rules), ("/specialise",))


def _attack() -> Topic:
    rules = (
        game(
            f"Share your skill's dice between hitting, rolled with {attack.HIT_STAT}, and damage, "
            f"rolled with {attack.DAMAGE_STAT}."
        ),
        ruling(
            "Each side needs a die. At rank 1 the side without it is rolled untrained, and at "
            "rank 0 both are. If you give no split, your last one for that skill is used, or "
            "else an even one with the odd die on hitting."
        ),
        ruling(
            "The steps are the hit roll, the defender's choice, dodge, damage, parry, armour, "
            f"wounds and {bloodlines.CAINS_MARK}."
        ),
        ruling(
            "A hit total of 0 misses, and costs no defence. "
            "Any other total hits unless it is dodged."
        ),
        ruling("An attack's bonus goes on the hit roll."),
        ruling(
            "You may attack with any skill or power, but not with a technique, a school, "
            "dodge or parry."
        ),
        ruling(
            "Armour, which is 0 by default, comes off physical damage. The rest becomes wounds."
        ),
        ruling(
            "Outside a fight, an attack is a whole round, so defences are fresh and upkeep follows."
        ),
    )
    return Topic("Attack", rules, ("/attack", "/odds attack"))


def _defence(settings: Settings) -> Topic:
    rules = (
        game(
            f"Dodge is rolled with {attack.DODGE_STAT}. Match or beat the hit total and nothing "
            "lands; fall short and it takes nothing off."
        ),
        game(f"Parry is rolled with {attack.PARRY_STAT}, and lowers the damage by its total."),
        game("Both are skills, halved when untrained, and each answers one attack in a round."),
        ruling(settings.sentence(choices.DEFENCES)),
        ruling(
            "A dodge that works leaves the parry unspent. "
            "Defending on auto uses every defence that is left."
            if settings.defences == "both"
            else "On auto, the dodge is used first, and the parry on the next attack."
        ),
        ruling("A character who is down can't defend."),
    )
    return Topic("Dodge and parry", rules, ("/defend",))


def _wounds(settings: Settings) -> Topic:
    rules = (
        game(
            f"As a round ends, each full {WOUNDS_PER_DIRE} wounds become a Dire Wound. Then a "
            f"wounded character who is still up recovers 1d{RECOVERY_DIE} wounds."
        ),
        ruling(settings.sentence(choices.WOUND_RECOVERY)),
        game(f"Your limit of Dire Wounds is the size of your {Stat.PHYSIQUE} die plus its bonus."),
        ruling(
            f"The limit is at least {LOWEST_LIMIT}, and the GM may set another. At the limit you "
            "are down; the GM says whether you die."
        ),
        game(f"Each Dire Wound gives your actions {signed(-rolls.DIRE_WOUND_PENALTY)}."),
        ruling(
            "The penalty is on hit, dodge, parry, skill and casting totals. Damage, "
            "action points and "
            f"the roll of {Technique.TURNING_PAGE} are untouched."
        ),
        ruling(
            "When a fight ends, wounds become Dire Wounds one last time, and the rest are cleared."
        ),
        ruling("Only a spell or the GM heals a Dire Wound."),
    )
    return Topic("Wounds", rules, ("/character set",))


def _action_points(settings: Settings) -> Topic:
    rules = (
        game(f"Each round, everyone rolls the {Stat.SWIFTNESS} die plus its bonus for points."),
        ruling(
            "Points only set the order, highest first, and everyone has one action. Ties go to "
            "the larger die, then to player characters, then to whoever joined earlier."
        ),
        ruling(
            f"To the roll add {Technique.FLEETING_SPARK}, stop at {fight.MOST_POINTS}, take off "
            f"the strongest {Technique.IRON_GAZE} aimed at you, and stop at 0. In the first round, "
            "Spark mastery replaces the roll, and an opponent's Gaze mastery applies last."
        ),
        ruling(settings.sentence(choices.ZERO_POINTS)),
        ruling("Those who are down roll no points, and their Gaze does nothing."),
    )
    return Topic("Action points", rules, ("/fight start", "/fight show"))


def _turns() -> Topic:
    rules = (
        ruling(
            "Your opponents are those on any other side. Unless the GM says otherwise, player "
            "characters are one side and NPCs another."
        ),
        ruling(
            "Your turn passes when your attack or spell is resolved. Acting out of turn works, "
            "with a warning."
        ),
        ruling(
            "If the GM cancels your attack or spell during your turn, you have the action back."
        ),
        ruling(
            "After the last turn, Next runs upkeep and rolls the new round. With one side left, "
            "it offers End instead."
        ),
    )
    return Topic(
        "Turns and sides", rules, ("/fight next", "/fight add", "/fight leave", "/fight end")
    )


def _magic() -> Topic:
    paired = listed(f"{school} ({stat})" for school, stat in schools.SCHOOL_STATS.items())
    rules = (
        game(
            f"The schools are {paired}. Every full {schools.SCHOOL_RANKS_PER_BONUS} ranks add one "
            "to the school's stat."
        ),
        game(
            f"To cast, roll the {Stat.WILLPOWER} die, plus its bonus and {Technique.INWARD_LIGHT}, "
            "less Dire Wounds. Then share up to that many points among your schools, none above "
            "its rank."
        ),
        ruling(
            "A mix above your ranks is refused before the roll. If it is only above the total, "
            "the roll stands and you pick another. A total of 0 fails."
        ),
        ruling(
            f"A {magic.DROUGHT_FACE} on the die is mana drought: the spell fizzles, and in a fight "
            "you can't cast again in that round or the next."
        ),
    )
    return Topic("Magic", rules, ("/cast",))


def _spells() -> Topic:
    rules = (
        game(
            "A spell is one exact mix, and does what it did when you last cast it. For a new mix, "
            "say what you intend; the GM decides the effect, and it goes in your spellbook."
        ),
        ruling("The order of the schools doesn't matter. A fight goes on while the GM decides."),
        ruling(
            "An effect may carry dice that wound, heal wounds or heal Dire Wounds, and says "
            "whether armour applies. A spell can't be dodged or parried."
        ),
        ruling(
            "A spell may give a condition, and may have several targets. Its dice are rolled once "
            "for them all. With no target named, the caster is asked."
        ),
    )
    return Topic("Spells", rules, ("/cast", "/spell list", "/spell define"))


def _conditions() -> Topic:
    rules = (
        ruling(
            "A condition gives a flat bonus or penalty to a stat, a skill, casting, armour, action "
            "points or all actions; or wounds or healing at each upkeep; or no action."
        ),
        ruling(
            "One on all actions changes the totals that Dire Wounds lower. Armour stops at 0. "
            f"Action points change from the next roll, before the cap of {fight.MOST_POINTS}."
        ),
        ruling(
            "A condition's wounds or healing come first in upkeep, ignore armour, and set off no "
            f"{bloodlines.CAINS_MARK}. Someone with no action loses their turn, but may defend."
        ),
        ruling(
            "A condition's rounds count down at the end of upkeep, "
            "starting with the round in which "
            "it was given. One with rounds ends with the fight, and one without lasts until it is "
            "removed."
        ),
        ruling("A condition replaces one of the same name. Different conditions add up."),
    )
    return Topic("Conditions", rules, ("/condition", "/spell define"))


def _bloodlines() -> Topic:
    rules = (
        *(game(f"{b.name} ({b.kind}): {b.summary}") for b in bloodlines.BLOODLINES),
        ruling("A character has one bloodline at most. The GM may define more."),
    )
    return Topic("Bloodlines", rules, ("/bloodline list", "/bloodline define"))


def _powers() -> Topic:
    rules = (
        game(
            f"{bloodlines.JUMP_SPEED} adds one to {Stat.SWIFTNESS} for every full "
            f"{bloodlines.JUMP_RANKS_PER_BONUS} ranks."
        ),
        game(f"{bloodlines.CAINS_MARK} gives its rank in wounds to anyone who wounds you."),
        ruling("Nothing defends against a Mark, and it never sets off another."),
        game(
            f"{bloodlines.CLARITY}: a Vamp who drinks from a victim is human until it ends, "
            "loses a vampire's gifts, and uses the victim's rank in a skill where that is higher."
        ),
        ruling("The Vamp borrows techniques and schools too, as they stood then, but no powers."),
        ruling("Any other power is rolled like a skill, and the GM judges the result."),
    )
    return Topic("Bloodline powers", rules, ("/bloodline clarity", "/roll skill"))


def _techniques() -> Topic:
    rules = (
        game(f"The techniques are {listed(Technique)}."),
        game("A technique raises its stat even while inactive. Only one is active at a time."),
        game(
            f"At rank {techniques.MASTERY_RANK} a technique is mastered, "
            "and is always active beside any other."
        ),
        ruling(
            "Switching technique takes no action, but in a fight you may switch only once a round."
        ),
    )
    return Topic("Techniques", rules, ("/technique",))


def _technique(technique: Technique, active: str, mastery: str, *more: Rule) -> Topic:
    stat, ranks = techniques.TECHNIQUE_STATS[technique], techniques.TECHNIQUE_RANKS_PER_BONUS
    rules = (
        game(f"Always: it adds one to {stat} for every full {ranks} ranks."),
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
            game(
                f"A master of {Technique.FLEETING_SPARK} ignores the mastery, "
                "but not the active Gaze."
            ),
        ),
        _technique(
            Technique.STEEL_WALL,
            f"it gives {techniques.WALL_ARMOUR_PER_RANK} armour for every rank",
            "give up your next action to cancel physical damage",
            ruling(
                "You choose once the damage is known, "
                "and can't choose it again until you have lost that action."
            ),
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
                "The bot tries it before any such roll, including an attack or a defence. It gives "
                "no technique, school or power. The GM ends the day with /campaign new-day."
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
