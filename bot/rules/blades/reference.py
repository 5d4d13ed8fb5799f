"""The rules as the bot applies them, in short entries, for one edition and its settings."""

from collections.abc import Iterator, Mapping

from bot.rules.blades import (
    consequences,
    gather,
    harm,
    outcome,
    pool,
    reference_crew,
    reference_downtime,
    reference_scales,
    reference_threats,
)
from bot.rules.blades.edition import Edition, Refill
from bot.rules.blades.effect import Effect, Factor, Position, Push
from bot.rules.blades.harm import LESSER, SEVERE, STANDARD
from bot.rules.blades.outcome import CRITICAL_EFFECT, FORTUNES, LEADER_STRESS
from bot.rules.blades.packs.content import Content
from bot.rules.blades.packs.features import topics_without
from bot.rules.blades.pool import Band
from bot.rules.blades.rolls import GROUNDS_DICE
from bot.rules.blades.score import ENGAGEMENT_DICE, Load, PlanKind
from bot.rules.blades.sheet import ENCUMBERED_OVER_HEAVY, MOST_STARTING_DOTS
from bot.rules.reference import Rule, Topic, game, ruling
from bot.rules.settings import Setting
from bot.rules.words import counted, listed


def topics(edition: Edition, settings: Mapping[str, str], content: Content) -> tuple[Topic, ...]:
    return tuple(topics_without(_topics(content.edition, settings, content), content.rules.without))


def _topics(edition: Edition, settings: Mapping[str, str], content: Content) -> tuple[Topic, ...]:
    return (
        Topic(
            "Dice and actions",
            (*_dice(edition), *_actions(edition, content)),
            ("/roll action", "/odds action", "/character create", "/character set"),
        ),
        Topic(
            "Action roll",
            tuple(_roll(edition, settings, content)),
            ("/roll action", "/roll prepare"),
        ),
        Topic("Position", tuple(_position(edition, content)), ("/roll action", "/roll prepare")),
        Topic("Effect", tuple(_effect(edition)), ("/roll prepare",)),
        Topic("Stress and trauma", tuple(_stress(edition, content)), ("/stress", "/flashback")),
        Topic("Consequences", tuple(_consequences()), ("/consequence",)),
        Topic("Harm", tuple(_harm(edition)), ("/harm add", "/harm clear")),
        Topic(
            "Resistance and armour",
            tuple(_resistance(edition, settings, content)),
            ("/resist", "/odds resist"),
        ),
        Topic("Teamwork", tuple(_teamwork(edition)), ("/roll group", "/roll setup")),
        Topic("Fortune and gathering", tuple(_fortune(edition)), ("/roll fortune", "/roll gather")),
        Topic(
            "Plans, engagement and load",
            tuple(_score(edition, content)),
            ("/score start", "/roll engagement", "/score item"),
        ),
        *reference_scales.topics(edition, content),
        *reference_downtime.topics(edition, content),
        *reference_crew.topics(edition, content),
    )


def _setting(setting: Setting, settings: Mapping[str, str]) -> Rule:
    value = settings.get(setting.name, setting.default)
    mark = game if value == setting.default else ruling
    return mark(f"Here {setting.meaning(value)} (the setting {setting.name} is {value}).")


def _dice(edition: Edition) -> Iterator[Rule]:
    yield game(
        f"Roll a pool of d{pool.SIDES} and read the highest die. The results are "
        f"{listed(band.label for band in Band)}; a critical is {pool.CRITICAL_SIXES} or more "
        f"sixes. Four figures in a row, such as {pool.TICKS}, give a value for each result."
    )
    yield Rule(
        edition.srd,
        f"With no dice, roll {pool.ZERO_POOL_DICE} and read the lower. That is never a critical.",
    )


def _actions(edition: Edition, content: Content) -> Iterator[Rule]:
    for attribute, actions in content.attributes.items():
        names = listed(map(content.label, actions))
        yield Rule(edition.srd, f"{content.label(attribute)} covers {names}.")
    yield game("An attribute's rating is how many of its actions have a dot.")
    yield Rule(
        edition.srd,
        f"A new character has {content.rules.starting_dots} dots, at most {MOST_STARTING_DOTS} "
        "in one action. The bot warns about any other sheet, and accepts it.",
    )


def _roll(edition: Edition, settings: Mapping[str, str], content: Content) -> Iterator[Rule]:
    push = (
        "" if content.has_threat_rolls else f"a push ({content.rules.push_stress} stress), one for "
    )
    yield game(
        f"Take a die for each dot in the action. Add one for {push}an assist "
        f"({content.rules.assist_stress} stress to the helper), and one for a Devil's Bargain. "
        "One other character may assist, and the GM may add or remove dice."
    )
    for counter in (each for each in content.counters.values() if each.rolls):
        less = f", less {counter.less}" if counter.less else ""
        yield game(f"{counter.name} can be rolled in place of an action{less}.")
    if content.has_threat_rolls:
        yield from reference_threats.roll(content)
        return
    many = edition.pushes_per_roll > 1
    yield game(
        f"A push buys a die, {edition.push_name(Push.POTENCY)}, or an action despite severe harm. "
        + ("Each may be bought once on a roll." if many else "A roll takes one push.")
    )
    if edition.pushes_for_effect:
        yield game("A push for effect adds a level, even while a factor dominates.")
    else:
        yield ruling(
            "Pushing for potency is worth one effect level, unless another factor dominates."
        )
    yield _setting(edition.push_and_bargain, settings)
    yield ruling(
        "Using an ability that needs a push also pushes for a die, unless you name another push. "
        "An ability that gives potency adds nothing where the GM has already given it."
    )
    yield game(
        f"In any position a {Band.SUCCESS.label} succeeds, and a critical also gains "
        f"{counted(CRITICAL_EFFECT, 'effect level')}."
    )


def _position(edition: Edition, content: Content) -> Iterator[Rule]:
    yield game(f"Position is how badly a roll can go: {listed(Position, 'or')}. Risky is usual.")
    if content.has_threat_rolls:
        yield from reference_threats.positions()
    for position in () if content.has_threat_rolls else Position:
        for band in (Band.PARTIAL, Band.FAILURE):
            result = outcome.outcome(position, Effect.STANDARD, band)
            costs = listed(
                (
                    f"{harm.level_name(cost.level, edition)} harm"
                    if cost.level
                    else cost.kind.label.lower()
                    for cost in result.consequences
                ),
                "or",
            )
            text = f"{position.label} {band.label}: {result.meaning}"
            yield Rule(edition.srd, f"{text} The GM picks from {costs}." if costs else text)
    earns = "a desperate tick" if edition.has_desperate_ticks else "1 xp in its attribute"
    yield game(f"A desperate roll earns {earns}, however it falls.")


def _effect(edition: Edition) -> Iterator[Rule]:
    yield game("Effect is how much a success achieves. Fix it before rolling; standard is usual.")
    ticks = listed(f"{effect.ticks} for {effect}" for effect in Effect if effect != Effect.EXTREME)
    yield Rule(edition.srd, f"A success ticks the clock that the roll names: {ticks} effect.")
    yield ruling(f"Extreme effect ticks {Effect.EXTREME.ticks}.")
    yield game(
        f"{listed(Factor).capitalize()} each move effect a level up or down. If the GM calls one "
        "dominant, the others don't count. A step of position may be traded for a level of "
        "effect, either way."
    )
    yield ruling(
        "All shifts are added up before the ends of the scale apply. A trade needs something left "
        "to give up and something to gain. No push goes past extreme effect. A controlled "
        f"{Band.PARTIAL.label} ticks only once the player presses on."
    )


def _stress(edition: Edition, content: Content) -> Iterator[Rule]:
    yield Rule(
        edition.srd,
        f"There are {content.rules.stress_boxes} stress boxes, unless the sheet has more. Marking "
        "the last empties them all and brings a trauma, which the player picks: "
        f"{listed(content.lists.traumas, 'or')}. A character with {content.rules.trauma_boxes} "
        "traumas retires.",
    )
    yield ruling(
        "All the stress of one roll is marked at once, so it brings one trauma at most. Losing a "
        "stress box brings none: stress falls until one box is free."
    )
    yield Rule(edition.srd, "A flashback costs whatever stress the GM names.")


def _consequences() -> Iterator[Rule]:
    yield game("A consequence of extra time may tick a clock. A lost opportunity goes in the log.")
    yield game("Reduced effect costs a level, and the roll's clock loses the ticks that it gave.")
    yield game("A worse position makes the position of that character's next roll a step worse.")
    yield game(
        "A complication may tick a clock, start a new one, or mark a counter. It may add heat."
    )
    yield game("Harm goes on the sheet, with its level and a description.")
    yield ruling(
        "A cohort can't resist, but one with armour has a box to fill in each score. Harm brings "
        "a cohort to the harm's level, or makes it one level worse if it is there already."
    )
    yield ruling(
        "Ticks that don't fit on their clock are no part of a consequence, and nobody pays to "
        "resist what would change nothing. A setback may pull a tug-of-war back."
    )
    ticks = listed(f"{count} when {where}" for where, count in consequences.CLOCK_TICKS.items())
    yield ruling(f"The bot suggests ticks by position: {ticks}.")


def _harm(edition: Edition) -> Iterator[Rule]:
    lesser, standard, severe = (
        f"{harm.level_name(level, edition).capitalize()} harm (level {level})"
        for level in (LESSER, STANDARD, SEVERE)
    )
    yield game(
        f"{lesser} costs an effect level. {standard} costs a die. {severe} stops a character "
        "who has neither an assist nor a push to endure."
    )
    yield game("Each level counts once on every roll, unless the player says it doesn't interfere.")
    slots = listed(str(harm.SLOT_LEVELS.count(level)) for level in (LESSER, STANDARD, SEVERE))
    yield Rule(
        edition.srd,
        f"The levels have {slots} slots. Harm that finds its row full moves up a level. Past "
        "severe it is fatal, and the GM decides what happens.",
    )


def _resistance(edition: Edition, settings: Mapping[str, str], content: Content) -> Iterator[Rule]:
    clears = edition.critical_resistance_clears
    if prices := content.rules.resist_stress:
        verb = "push" if content.has_threat_rolls else "resist"
        yield game(f"To {verb}, roll an attribute and mark {pool.ByBand(*prices)} stress.")
    else:
        yield game(
            f"To resist, roll an attribute and mark {pool.SIDES} stress minus the die read. "
            + (
                f"A critical clears {clears} stress."
                if clears
                else "A critical gives nothing back."
            )
        )
    if setting := edition.resistance:
        yield _setting(setting, settings)
        yield game("The GM may say otherwise of any one consequence, before it is answered.")
        yield ruling(
            f"Reducing a consequence takes {consequences.REDUCED_BY} from its harm level, "
            "ticks and "
            "heat. A consequence with none of those is avoided. What is left after armour can be "
            "reduced by another box, and then resisted once."
        )
    else:
        yield game("Resisting always avoids the consequence.")
    yield game(
        f"Filling an armour box does the same as resisting, with no roll and no stress. It "
        f"refills {edition.armour_refill}."
    )
    if edition.special_armour_refill:
        yield game(
            f"The boxes are {listed(edition.armour_boxes)}. Special armour is a separate box, "
            "which "
            f"needs an ability that uses it, and refills {edition.special_armour_refill}."
        )
    else:
        boxes = counted(len(edition.armour_boxes), "box", "boxes")
        yield ruling(f"A character has {boxes} unless the sheet says otherwise.")


def _teamwork(edition: Edition) -> Iterator[Rule]:
    yield Rule(
        edition.srd,
        "In a group action everyone rolls the same action, and the best single roll counts; sixes "
        f"on different rolls make no critical. The leader marks {LEADER_STRESS} stress for each "
        f"{Band.FAILURE.label}, including their own.",
    )
    yield ruling(
        "A group has one position, which is a step worse if any member carries a worse position. "
        "The effect is the best roller's; between equal results, it is the better effect. A set-up "
        "never helps its maker, so one for position doesn't count while they are in the group."
    )
    yield Rule(
        edition.srd,
        "A set-up that succeeds gives an effect level or a better position, as the roller picks, "
        "to teammates who follow through. It lasts until the GM clears it or the score ends.",
    )
    yield Rule(edition.srd, "Someone outside a group may assist one of its members.")
    yield Rule(edition.srd, "A cohort rolls its quality, or no dice outside its types.")
    yield ruling("A cohort may roll in a group, and its failure costs the leader stress too.")
    if edition.has_protect:
        yield game("To protect a teammate, take their consequence. You may resist it as usual.")


def _fortune(edition: Edition) -> Iterator[Rule]:
    results = listed((FORTUNES[band] for band in Band), "or")
    yield game(
        "When chance decides, the GM rolls a fitting trait, with dice added or removed for "
        f"advantages. The result is {results}."
    )
    yield Rule(edition.srd, f"On a clock, a fortune roll is worth {pool.TICKS} ticks.")
    details = listed((gather.detail(gather.unopposed(band, 0, edition)) for band in Band), "or")
    yield ruling(
        "Gathering information outside downtime is an action roll or a fortune roll. With no "
        f"position it has no consequences, and its result gives {details} detail. With a "
        "position, its effect gives the detail."
    )


def _score(edition: Edition, content: Content) -> Iterator[Rule]:
    plans = listed((f"{plan} ({plan.detail})" for plan in PlanKind), "or")
    yield Rule(edition.srd, f"Pick a plan and name its detail: {plans}.")
    yield game(
        f"The engagement roll is {ENGAGEMENT_DICE}d, which the GM adjusts for how exposed the "
        "target is. "
        + " ".join(f"{b.label.capitalize()}: {edition.engagement[b].headline}." for b in Band)
    )
    if edition.engagement.critical.bonus_die:
        yield game(
            "The edge is a die on each character's first action roll of the score, unless the GM "
            "names another bonus."
        )
    else:
        yield game("The engagement roll sets the position of each character's first action roll.")
    yield Rule(
        edition.srd,
        "Four questions each add or remove a die. Is the plan bold, or overly complex? Does it "
        "hit a weak side, or a strong one? Do friends help, or enemies interfere? Does anything "
        "else count, such as Tier?",
    )
    loads = listed(content.loads_in_words(content.rules.loads), "or")
    yield Rule(
        edition.srd,
        f"Each character picks a load for the score, usually {loads}, and declares items as they "
        f"are used. Carrying up to {ENCUMBERED_OVER_HEAVY} more than a "
        f"{content.load_name(Load.HEAVY)} load leaves them encumbered.",
    )
    if edition.has_hunting_grounds:
        yield game(
            "A score of the crew's preferred kind on its hunting grounds gives "
            f"+{GROUNDS_DICE}d to gather information, and one free downtime activity towards it. "
            "The GM says when that holds, and it lasts until the payoff."
        )
    if edition.armour_refill == Refill.LOAD:
        yield game("Armour is an item, so filling its box declares the item.")
