"""Reference entries for the long game: coin, advancement, Tier, factions and claims."""

from collections.abc import Iterator

from bot.rules.blades import advancement, cohorts, coin, new_crew, replacement
from bot.rules.blades import hold_points as points
from bot.rules.blades import hold_strength as strength
from bot.rules.blades.cohorts import CohortHarm
from bot.rules.blades.edition import Edition
from bot.rules.blades.hold import TIER_DISCOUNT
from bot.rules.blades.new_crew import Extra, Role
from bot.rules.blades.packs.content import Content
from bot.rules.blades.packs.vocabulary import Feature
from bot.rules.blades.pool import TICKS
from bot.rules.reference import Rule, Topic, game, ruling
from bot.rules.status import ALLIED, WAR
from bot.rules.words import counted, listed, signed


def topics(edition: Edition, content: Content) -> tuple[Topic, ...]:
    by_points = isinstance(edition.hold, points.HoldPoints)
    tier = _tier_by_points() if by_points else _tier_by_strength()
    factions = _factions_by_points() if by_points else _factions_by_strength()
    turn = Rule(edition.srd, f"On its turn a faction rolls Tier on each project: {TICKS} ticks.")
    price = ruling(
        f"Where one benefit halves the price of a Tier and another takes {TIER_DISCOUNT} coin off "
        "it, the halving comes first."
    )
    has_hold = content.has(Feature.HOLD)
    by_hand = ruling("The GM changes the crew's Tier with /crew set.")
    return (
        Topic("Coin and stash", tuple(_coin(edition)), ("/crew coin",)),
        Topic(
            "Advancement",
            (*_advancement(edition, content.rules.most_dots), *_crew_advancement(edition)),
            ("/session end", "/advance"),
        ),
        Topic("A new crew", tuple(_new_crew(edition)), ("/crew create",)),
        Topic(
            "Hold and Tier",
            (*tier, price) if has_hold else (by_hand,),
            ("/crew show", "/crew tier"),
        ),
        Topic(
            "Factions and claims",
            (*(factions if has_hold else ()), turn, *_claims(edition)),
            ("/faction add", "/faction weaken", "/faction turn", "/claim map", "/claim seize"),
        ),
        Topic("Cohorts", tuple(_cohorts(edition)), ("/crew cohort", "/roll cohort")),
    )


def _coin(edition: Edition) -> Iterator[Rule]:
    yield game("The crew may give coin to a character, who may give it to the crew or stash it.")
    rate = edition.stash_per_coin
    yield game(f"Taking out {rate} stash gives 1 coin." if rate else "Stash is permanent.")
    if edition.starting_coin:
        yield game(f"A new crew has {edition.starting_coin} coin.")
    plain, *vaults = coin.CREW_CAPS
    yield Rule(
        edition.srd,
        f"A character keeps up to {coin.CHARACTER_CAP} coin and {coin.STASH_CAP} stash. The crew "
        f"keeps up to {plain} coin, or {listed(map(str, vaults), 'or')} with vaults.",
    )
    lives = (f"from {least}, {life}" for least, life in coin.RETIREMENTS.items())
    yield Rule(edition.srd, f"Stash sets how a retired character lives: {'; '.join(lives)}.")
    yield ruling("Coin over a cap is flagged, and never thrown away.")


def _new_crew(edition: Edition) -> Iterator[Rule]:
    usual, raised = (new_crew.deals(new_crew.USUAL_TRIBUTE, extras) for extras in ((), set(Extra)))

    def status(role: Role) -> str:
        return f"{signed(usual[role].status)}, or {signed(raised[role].status)}"

    tributes = (f"{paid} coin for {signed(n)} status" for paid, n in new_crew.TRIBUTE.items() if n)
    yield Rule(
        edition.srd,
        f"A new crew has its type's upgrades, {new_crew.UPGRADE_BOXES} more, and one ability.",
    )
    if edition.has_hunting_grounds:
        yield Rule(
            edition.srd,
            f"It pays the owner of its hunting grounds {new_crew.USUAL_TRIBUTE} coin. It may "
            f"instead pay {listed(tributes, 'or')}.",
        )
    else:
        yield ruling("Its hunting grounds give nothing, and cost no coin or status.")
    yield Rule(
        edition.srd,
        f"A faction that helped it to an upgrade has status {status(Role.HELPER)} for "
        f"{raised[Role.HELPER].coin} coin. One that lost out has {status(Role.VICTIM)} for "
        f"{raised[Role.VICTIM].coin} coin.",
    )
    yield Rule(
        edition.srd,
        f"A faction that likes the crew's contact has status {status(Role.FRIEND)} if the table "
        f"wishes. One that dislikes the contact has {status(Role.ENEMY)} to match.",
    )


def _advancement(edition: Edition, most_dots: int) -> Iterator[Rule]:
    if edition.has_vote:
        yield game(
            "When a game session ends, or a score that spans several, the other players vote an "
            f"attribute {counted(advancement.VOTE_TICKS, 'tick')}. The player then gives one "
            f"{counted(advancement.UNTRAINED_TICKS, 'tick')}, or {advancement.TRAINED_TICKS} if "
            "the crew has its training."
        )
        yield ruling("The GM breaks ties, and votes for anyone absent.")
    where = "the playbook" if edition.has_vote else "any track"
    yield game(
        f"Each of a playbook's xp items marks {where} once for each time that it was met in the "
        f"session, up to {advancement.MOST_PER_ITEM}."
    )
    yield Rule(
        edition.srd,
        f"A character starts with {len(advancement.CHARACTER_ITEMS)} xp items and the crew with "
        f"{len(advancement.CREW_ITEMS)}. They can be edited.",
    )
    upgrade = "Mastery" if edition.top_dots_need_mastery else "training in that attribute"
    limit = f"An action has {most_dots} dots at most."
    if most_dots > edition.untrained_dots:
        limit = f"Going past {edition.untrained_dots} dots needs the crew's {upgrade}."
    xp = _xp(edition)
    yield game(
        f"{edition.attribute_track} {xp} in an attribute buy a dot in one of its actions. {limit}"
    )
    yield game(
        f"{edition.playbook_track} playbook {xp} buy a special ability{_how_often(edition)}."
    )
    if edition.has_desperate_ticks:
        yield game("Desperate ticks may complete any track, but never fill one alone.")
    yield ruling(f"Any {xp} left after an advance carry over.")


def _crew_advancement(edition: Edition) -> Iterator[Rule]:
    most = edition.most_per_crew_item
    limit = f"up to {most} each" if most else "however often they were met"
    yield game(
        f"The crew marks its own xp items, {limit}. "
        f"{edition.crew_track} {_xp(edition)} buy an ability or "
        f"{counted(edition.upgrades_per_advance, 'upgrade', 'upgrade boxes')}"
        f"{_how_often(edition)}. Each character "
        f"then takes a payout as {'coin or stash' if edition.payout_may_be_coin else 'stash'}."
    )
    if edition.upgrades_per_advance > 1:
        yield game(
            "An upgrade of several boxes may be filled over several advances, and works once it "
            "is full. A cohort takes a whole advance."
        )
    yield Rule(edition.srd, f"The payout is Tier + {advancement.PAYOUT_OVER_TIER}.")


def _xp(edition: Edition) -> str:
    return "ticks" if edition.has_vote else "xp"


def _how_often(edition: Edition) -> str:
    most = edition.advances_per_session
    return f", at most {most} per game session" if most else ""


def _tier_by_points() -> Iterator[Rule]:
    per_tier = points.HOLD_PER_TIER
    yield game(
        "The crew's hold is its rep, plus the hold of claims in force, less hold lost to enemies. "
        f"Anyone under {per_tier} × Tier is vulnerable. At {signed(points.COLLAPSE)} or less they "
        "drop a Tier at once."
    )
    yield ruling(
        "Rep has no cap. A crew that drops has its lost hold cleared. At Tier 0 nothing drops, and "
        f"hold stays at {signed(points.COLLAPSE)}."
    )
    yield game(
        f"To rise, the crew needs hold of {per_tier} × the next Tier, {points.RISE_COIN} coin, and "
        f"a faction {listed(map(str, points.TIERS_ABOVE), 'or')} Tiers above it. Either that "
        f"faction is a patron, at status {signed(ALLIED)}, and the crew has done its next mission; "
        "or it is vulnerable, the crew has exploited that, and it drops a Tier. The GM vouches for "
        "the mission."
    )
    yield game("Rep then resets, and claims stay.")
    yield ruling("If lost hold would take the new Tier straight back, it is cleared.")


def _tier_by_strength() -> Iterator[Rule]:
    yield game(
        f"Hold is weak or strong, and a new crew's is strong. Rep is full, and stops, at "
        f"{strength.REP_TRACK} minus turf, counting {strength.MOST_TURF} turf at most."
    )
    yield game(
        "With full rep, a weak crew becomes strong. A strong one may pay "
        f"{strength.COIN_PER_TIER} coin × the next Tier to rise, and is then weak. Rep resets."
    )
    yield game("Losing hold makes a strong crew weak. A weak one loses a Tier, and stays weak.")
    yield game(
        f"Status {signed(WAR)} with any faction is war. While it lasts, the hold of the crew and "
        "of that faction is a step lower, so whichever is weak counts as a Tier lower."
    )
    yield ruling("A crew at war rises from the hold and Tier that it would have in peace.")


def _factions_by_points() -> Iterator[Rule]:
    yield game(
        "An operation may strike at a faction's hold. It does more if the target is smaller than "
        "the crew or its ally, if a claim of theirs is seized or destroyed, or if it is "
        "high-profile or shaming."
    )
    yield ruling(
        f"It takes {points.OPERATION_HOLD} hold, and {points.OPERATION_EDGE} more for each of "
        "those, unless the GM names an amount."
    )
    yield ruling(
        f"A new faction has hold of {points.HOLD_PER_TIER} × its Tier, and so does one that has "
        "just dropped a Tier, whether it collapsed or was exploited."
    )


def _factions_by_strength() -> Iterator[Rule]:
    yield game("An operation makes a strong faction weak, or costs a weak one a Tier.")
    yield ruling(
        "The GM may rule that an operation does that more than once. A new faction is strong."
    )


def _claims(edition: Edition) -> Iterator[Rule]:
    yield game(
        "Claims are linked on a map that starts from the lair. Each begins in some faction's "
        "hands, and gives a benefit once the crew seizes it."
    )
    if edition.claims_need_path:
        yield game(
            "A claim may also give hold. It is in force only while the crew's own claims join it "
            "to the lair. One that is cut off stays owned, and counts again when the path is back."
        )
    else:
        yield game(
            "A claim needs no path to be in force. Losing one loses only that one; losing the "
            "lair suspends them all."
        )
    starts = ", and it starts cut off" if edition.claims_need_path else ""
    yield ruling(f"The GM must confirm seizing a claim that touches none of the crew's{starts}.")


def _cohorts(edition: Edition) -> Iterator[Rule]:
    yield Rule(
        edition.srd,
        "A gang's quality and scale are the crew's Tier. An expert's quality is Tier + "
        f"{cohorts.EXPERT_QUALITY}. A cohort rolls its quality, {signed(cohorts.ELITE_DICE)}d if "
        "it is elite.",
    )
    yield Rule(
        edition.srd,
        f"A cohort has one or two edges ({listed(cohorts.EDGES, 'or')}) and as many flaws "
        f"({listed(cohorts.FLAWS, 'or')}). The table applies them, and the bot does not.",
    )
    yield Rule(
        edition.srd,
        f"Harm leaves a cohort {listed((harm.label for harm in CohortHarm if harm), 'or')}. A "
        f"living one heals {counted(cohorts.HEALS_PER_DOWNTIME, 'level')} in each downtime.",
    )
    yield Rule(
        edition.srd,
        f"Replacing a dead cohort takes {replacement.ACTIVITIES} downtime activities and Tier + "
        f"{replacement.COIN_OVER_TIER} coin.",
    )
    yield ruling(
        "A weakened cohort loses an effect level, an impaired one loses a die, and a broken one "
        "can't act. Only its present level of harm counts."
    )
