"""Dealing a consequence to characters and cohorts, who each get a card of their own."""

from dataclasses import replace

from bot.play.blades.consequences.card import ConsequenceCard
from bot.play.blades.consequences.cohort_card import CohortConsequenceCard
from bot.play.blades.consequences.edits import UNSAID
from bot.play.blades.consequences.threat import TICKING_KINDS, Threat
from bot.play.blades.context import BladesContext
from bot.play.blades.rolls.result import ResultCard
from bot.play.core.campaign_context import require_in_play
from bot.play.counters import values
from bot.rules import names
from bot.rules.blades.cohorts import CohortHarm
from bot.rules.blades.consequences import HARM_LEVEL, Kind, resist_mode
from bot.rules.blades.edition import Resist
from bot.rules.blades.effect import Position
from bot.rules.blades.threats import FacedThreat
from bot.rules.refusal import require
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Cohort
from bot.store.clocks import Clock

Victim = BladesCharacter | Cohort
MOST_VICTIMS = 12
STILL_SWAPPING = "The roller has yet to say which die goes to which threat."


def deal_typed(
    ctx: BladesContext,
    /,
    *,
    character: str,
    kind: Kind,
    text: str,
    clock: str,
    counter: str,
    attribute: str,
    resist: Resist | None,
    **sizes: int | None,
) -> None:
    ctx.require_gm("deal a consequence", "You can mark your own with /harm add or /stress.")
    settled: dict[int, FacedThreat | None] = {}
    for place, who in enumerate(_all_named(ctx, character)):
        latest, aimed = ResultCard.latest_of(ctx, who), clock
        if (
            kind is Kind.EFFECT
            and clock
            and latest
            and ctx.find(Clock, clock).id == latest.clock_id
        ):
            aimed = ""  # The roll's own clock gives ticks back anyway.
        threat = Threat.read(ctx, kind, text, clock=aimed, counter=counter, **sizes)
        require(threat.size == threat.consequence, "Name the clock as well.")
        if place and kind not in TICKING_KINDS:
            threat = threat.without_clock()
        if kind is Kind.HARM and not threat.consequence.level:
            level = HARM_LEVEL[latest.position if latest else Position.RISKY]
            if latest and latest.due_threats:
                level = latest.result.consequences[0].level
            threat.consequence = replace(threat.consequence, level=level)
        if latest and latest.id not in settled:
            require(not (latest.threats and latest.undecided), STILL_SWAPPING)
            settled[latest.id] = latest.settle_one()
        card = card_for(ctx, who, threat, latest, settled[latest.id] if latest else None, resist)
        if isinstance(card, ConsequenceCard):
            card.attribute = ctx.content.attribute(attribute) if attribute else None
        else:
            require(not attribute, "A cohort can't resist. Leave attribute out.")
            require(not threat.is_blank, UNSAID)
        card.post(ctx)


def faces(ctx: BladesContext) -> list[str]:
    """Return the names of all who can be dealt a consequence."""
    return [*ctx.names(BladesCharacter, ~BladesCharacter.retired), *ctx.names(Cohort)]


def _all_named(ctx: BladesContext, typed: str) -> list[Victim]:
    found = [_named(ctx, name) for name in names.one_or_several(typed, faces(ctx))]
    require(0 < len(found) <= MOST_VICTIMS, f"Name from 1 to {MOST_VICTIMS} who face it.")
    return list(dict.fromkeys(found))


def _named(ctx: BladesContext, typed: str) -> Victim:
    cohort = ctx.first(Cohort, folded=names.fold(typed))
    if cohort is None or ctx.first(BladesCharacter, folded=cohort.folded):
        require_in_play(who := ctx.named_character(typed))
        return who
    require(cohort.harm < CohortHarm.DEAD, f"{cohort.name} is dead, and past any consequence.")
    return ctx.rely_on(cohort)


def card_for(
    ctx: BladesContext,
    who: Victim,
    threat: Threat,
    result: ResultCard | None,
    faced: FacedThreat | None,
    resist: Resist | None = None,
) -> ConsequenceCard | CohortConsequenceCard:
    """Make the card. `result` is the roll that it follows, and `faced` the threat of that roll."""
    if threat.counter:
        owner = who if isinstance(who, BladesCharacter) else None
        threat.counter = values.find(ctx, owner, threat.counter).name
    # Without a headline, the log would repeat that of the roll whose card is redrawn.
    dealt = (ctx.entry.headline, f"{who.name} faces {threat.label}")
    ctx.entry.headline = "; ".join(filter(None, dealt))
    mode = resist_mode(resist, ctx.edition, ctx.settings)
    if result:
        if faced and resist is None:
            mode = faced.resist_mode(result.position)
        if result.result.succeeds and threat.consequence.kind is Kind.EFFECT:
            threat.result_id = None if result.withdrew else result.id
    if isinstance(who, Cohort):
        theirs = CohortConsequenceCard(cohort_id=who.id, threat=threat, mode=mode)
        if result:
            theirs.sender_id = result.leader_id
            theirs.armoured_by = dict(result.armoured).get(who.id, "")
        return theirs
    card = ConsequenceCard(character_id=who.id, threat=threat, mode=mode)
    if result:
        card.pushed = bool(faced and faced.pushed)
        card.dared = dict(result.dares).get(who.id, "")
        if result.action in ctx.content.actions:
            card.suggested = ctx.content.attribute_of(str(result.action))
    return card
