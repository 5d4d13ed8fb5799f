"""Reference entries for what follows a score."""

from collections.abc import Iterator

from bot.rules import status
from bot.rules.blades import advancement, downtime, payoff, table_prose, vice
from bot.rules.blades.activities import FREE_ACTIVITIES, Activity
from bot.rules.blades.edition import Edition, Refill
from bot.rules.blades.effect import Push
from bot.rules.blades.incarceration import SENTENCES, WANTED_CLEARED
from bot.rules.blades.packs.content import Content
from bot.rules.blades.packs.vocabulary import MOST_WANTED
from bot.rules.blades.payoff import Noise
from bot.rules.blades.pool import TICKS, Band, ByBand
from bot.rules.reference import Rule, Topic, game, ruling
from bot.rules.words import listed, signed


def topics(edition: Edition, content: Content) -> tuple[Topic, ...]:
    activities = tuple(f"/downtime {a}" for a in edition.activities)
    return (
        Topic("Payoff and heat", (*_payoff(edition), *_heat(edition, content)), ("/score payoff",)),
        *table_prose.topics(content),
        Topic("Downtime", tuple(_downtime(edition, content)), ("/downtime status",)),
        Topic(
            "Vice and other activities",
            (*_vice(edition, content), *_activities(edition, content)),
            activities,
        ),
    )


def _payoff(edition: Edition) -> Iterator[Rule]:
    if not edition.rep_by_tier_gap:
        yield game(f"A score earns {payoff.REP_PER_TIER} rep for each Tier of its target.")
    else:
        yield game(
            f"A score earns {payoff.EVEN_MATCH_REP} rep, plus the target's Tier, minus the "
            "crew's, and never less than none."
        )
    if edition.unknown_earns_no_rep:
        yield game("If nobody knows who did it, it earns no rep.")
    rich = f" The bot warns above {edition.most_coin}." if edition.most_coin else ""
    if edition.usual_coin:
        yield game(f"A score pays {edition.usual_coin} coin unless the GM names another sum.{rich}")
        yield Rule(edition.srd, f"A tithe to a boss is Tier + {payoff.TITHE_OVER_TIER} coin.")
    else:
        yield game("The GM names the coin that a score pays.")
    yield game(
        f"Status with a faction that a score hurts changes by {signed(status.HURT)} or "
        f"{signed(status.BADLY_HURT)}. A score may advance or set back a faction's project."
    )
    yield Rule(
        edition.srd,
        f"Status with a faction that a score helps changes by {signed(status.HELPED)}. Status runs "
        f"from {signed(status.WAR)} to {signed(status.ALLIED)}.",
    )


def _heat(edition: Edition, content: Content) -> Iterator[Rule]:
    extras = (
        (payoff.KILLING_HEAT, "a killing"),
        (edition.high_profile_heat, "a high-profile target"),
        (edition.hostile_turf_heat, "hostile turf"),
        (edition.war_heat, "being at war"),
    )
    if edition.usual_coin:
        yield Rule(edition.srd, f"Heat goes by noise: {listed(f'{n} {n.heat}' for n in Noise)}.")
        yield game(
            f"Add heat: {listed(f'{amount} for {what}' for amount, what in extras if amount)}."
        )
    else:
        yield game("The GM names the heat that it draws.")
    yield Rule(
        edition.srd,
        f"At {content.rules.heat_boxes} heat, wanted rises and the excess carries over.",
    )
    yield ruling(f"At wanted {MOST_WANTED}, heat stops at {content.rules.heat_boxes}.")
    if content.rules.regions:
        yield game(
            f"Heat and wanted are kept for each of {listed(content.rules.regions)}. Those of the "
            "latest score's region are the ones that count."
        )
    if edition.has_incarceration:
        good = SENTENCES.success
        yield game(
            f"Incarceration clears heat and {WANTED_CLEARED} wanted level. The prisoner rolls "
            f"Tier: a {Band.FAILURE.label} brings a trauma, a {Band.SUCCESS.label} brings a prison "
            f"claim and {signed(good.status)} status with one faction, and a critical brings both "
            f"and {SENTENCES.critical.rep} rep."
        )


def _downtime(edition: Edition, content: Content) -> Iterator[Rule]:
    fewer = edition.activities_at_war < FREE_ACTIVITIES
    at_war = f", or {edition.activities_at_war} at war" if fewer else ""
    price = downtime.extra_price(content)
    helped = [each for each in edition.contact_helps if each in edition.activities]
    yield game(
        f"Each character has {FREE_ACTIVITIES} activities{at_war}, and may repeat one. "
        f"Each extra activity costs {price}. A friend or contact adds a die to the "
        f"{listed(helped)} {'activity' if len(helped) == 1 else 'activities'}."
    )
    if edition.result_level_coin:
        yield game(f"After a roll, {edition.result_level_coin} coin raises the result a level.")
    yield ruling(
        "Harm applies to a character's own action rolls: lesser harm lowers the result a level, "
        "and severe harm needs a push to endure, unless it doesn't interfere."
    )
    yield game(f"A roll of your own action may be pushed, for {content.rules.push_stress} stress.")
    yield ruling(f"A push for {edition.push_name(Push.POTENCY)} raises the result a level.")
    if edition.activity_in_flashback:
        yield game(f"An activity in a flashback costs {price}.")
    yield ruling("Someone who is away, whether absent, in prison or lost, takes no activity.")
    yield ruling(
        "Heat and coin that the crew gets in each downtime come after the entanglement. Stash, "
        "rep, and any income that nobody has rolled, come when downtime ends."
    )


def _activities(edition: Edition, content: Content) -> Iterator[Rule]:
    steps = "/".join(signed(downtime.ASSET_TIERS[band]) for band in Band)
    cost = f" and mark {edition.untreated_stress} stress" if edition.untreated_stress else ""
    yield Rule(
        edition.srd,
        f"Recover: roll the healer's dice for {TICKS} ticks on a healing clock of "
        f"{content.rules.healing_segments}. When it fills, every harm drops a level and the excess "
        f"carries over. New harm empties the clock. With no healer, roll no dice{cost}.",
    )
    if edition.armour_refill == Refill.RECOVER:
        yield game("Recover also refills armour, whatever the roll.")
    if edition.self_treatment_stress:
        yield game(f"Treating oneself costs {edition.self_treatment_stress} stress.")
    if not edition.assets_by_tier:
        yield game(f"Acquire: roll Tier for an asset that is {_each(downtime.ASSET_GRADES)}.")
    else:
        yield game(
            f"Acquire: roll Tier, with {signed(edition.acquired_before_dice)}d for something "
            "acquired "
            f"before. Its quality is Tier {steps}, and each level past that costs "
            f"{edition.past_critical_coin} coin. A restricted asset adds "
            f"{edition.restricted_heat} heat."
        )
        yield ruling("Quality is never below 0.")
    rolled = "an action" if Activity.HEAT in edition.action_activities else "Tier"
    yield game(f"Reduce heat: roll {rolled} to clear {edition.heat_cleared} heat.")
    yield Rule(edition.srd, f"Project: roll an action for {TICKS} ticks.")
    if Activity.GATHER in edition.activities:
        yield game("Gather: roll an action, with no consequences.")
        yield ruling(f"It gives {_each(downtime.DETAIL)} detail.")
    if Activity.TRAIN in edition.activities:
        yield game(
            f"Train: mark {advancement.UNTRAINED_TICKS} xp, or {advancement.TRAINED_TICKS} with "
            "the crew's training. Each track may be trained once per downtime."
        )
    if Activity.CRAFT in edition.activities:
        yield game(
            f"Craft: roll for an item whose quality is Tier {steps}. Each coin adds 1 quality, "
            f"without limit. Inventing is a project of {downtime.INVENTION_SEGMENTS} segments."
        )
    if Activity.RITUAL in edition.activities:
        yield game(
            "Ritual: perform one that you know, for the stress that the GM names. Learning one is "
            f"a project of {downtime.INVENTION_SEGMENTS} segments."
        )
    yield Rule(
        edition.srd,
        f"Help a cohort recover: it heals {downtime.TENDING_HEALS} more level of harm, once in "
        "each downtime.",
    )


def _vice(edition: Edition, content: Content) -> Iterator[Rule]:
    prices = table_prose.overindulgences(content)
    if edition.vice_is_rolled:
        yield game(
            "Vice: roll the lowest attribute and clear stress equal to the die read. Clearing more "
            f"than was marked is overindulging, and the player picks a price: {prices}."
        )
        yield ruling("Coin can't raise a vice roll.")
    else:
        yield game(
            f"Indulging clears {vice.VICE_CLEARS} stress plus the vice level, with no roll. "
            f"Choosing to overindulge clears {vice.OVERINDULGING_CLEARS} more."
        )
        yield ruling(f"The vice level is {vice.FIRST_VICE_LEVEL} plus traumas, unless set by hand.")
        yield ruling(f"A player who overindulges picks a price: {prices}.")
    if edition.withdrawal_per_trauma:
        yield game(
            f"Going without a vice costs {edition.withdrawal_per_trauma} stress for each trauma "
            "when "
            "downtime ends, unless a trauma was just taken."
        )
        yield ruling("Someone who is away marks no stress for going without their vice.")


def _each(words: ByBand[str]) -> str:
    return listed((words[band] for band in Band), "or")
