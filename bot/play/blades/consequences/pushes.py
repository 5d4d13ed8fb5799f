"""Pushing after a threat roll: a resistance roll that makes one threat a step better."""

from bot.play.blades.consequences import resistance
from bot.play.blades.context import BladesContext
from bot.play.blades.rolls.result import PUSH, ResultCard
from bot.play.core.facts import Line
from bot.play.core.handlers import handler
from bot.play.core.report import Choice, Control, Report, Tone
from bot.rules.blades.resistance import Resistance
from bot.rules.blades.threats import Step
from bot.rules.refusal import require

_NOTHING_LEFT = "That roll has no such threat left to push against. Nothing has changed."


@handler(PUSH, "reads")
def ask(ctx: BladesContext, result_id: int, place: int | None = None) -> Report:
    result = ResultCard.get(ctx, result_id)
    require(result.pushable, _NOTHING_LEFT)
    place = place if place is not None and place in result.pushable else result.pushable[0]
    step = result.due_threats[place].step(result.position)
    facts = [Line(f"Roll an attribute and pay stress, and it is {Step(step + 1).label}.")]
    controls: list[Control] = []
    if len(result.pushable) > 1:
        choices = [Choice(result.threat_name(n), n, chosen=n == place) for n in result.pushable]
        controls.append(ask.menu("Which threat?", choices, result_id))
    for attribute in ctx.content.attributes:
        resisting = _resistance(ctx, result, attribute)
        label = f"{ctx.content.label(attribute)} {max(0, resisting.pool.total)}d"
        facts.append(Line(resistance.forecast(resisting).replace(" ·", ","), "working", label))
        controls.append(push.button(label, result_id, place, attribute))
    title = f"Push: {result.threat_name(place).lower()} is {step.label}"
    footer = "To add an ability, use /resist."
    return Report(title, facts, controls=controls, footer=footer, private=True, replaces=True)


@handler("roll.pushed")
def push(ctx: BladesContext, result_id: int, place: int, attribute: str) -> Report:
    result = ResultCard.get(ctx, result_id)
    ctx.entry.act = "resist"
    return push_with(ctx, result, place, _resistance(ctx, result, ctx.content.attribute(attribute)))


def push_with(ctx: BladesContext, result: ResultCard, place: int, resisting: Resistance) -> Report:
    require(not result.undecided, "First keep the dice, or swap them, on the roll's card.")
    require(place in result.pushable, _NOTHING_LEFT)
    title = resistance.roll(ctx, resisting)
    result.push(place)
    step = (result.threats or ())[place].step(result.position)
    ctx.tell(Line(f"now {step.label}.", label=result.threat_name(place)))
    return ctx.report(title, byline=resisting.sheet.name, tone=Tone.GOOD)


def _resistance(ctx: BladesContext, result: ResultCard, attribute: str) -> Resistance:
    who = ctx.pressed_for(result.leader_id)
    return Resistance(ctx.sheet(who), attribute, dared=dict(result.dares).get(who.id, ""))
