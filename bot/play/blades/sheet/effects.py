"""Asking what abilities, upgrades and claims do on an occasion, and paying for what was used."""

from collections.abc import Iterable
from typing import Unpack

from bot.play.blades.context import BladesContext
from bot.play.blades.sheet import counters, harm
from bot.play.blades.sheet.stress import mark_stress
from bot.play.core.report import MENU_SIZE, Choice
from bot.rules.blades.armour import use_armour
from bot.rules.blades.effects import AppliedEffect, Effects
from bot.rules.blades.packs import prose
from bot.rules.blades.packs.vocabulary import On
from bot.rules.blades.sheet import Terms, party_effects
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.scores import Score


def effects_for(
    ctx: BladesContext, who: BladesCharacter | None, *on: On, **terms: Unpack[Terms]
) -> Effects:
    """Find a character's effects or, with no character, those of the crew and all its members."""
    if who:
        return ctx.sheet(who).effects(*on, **terms)
    return party_effects(ctx.crew_sheet(), ctx.party(), *on, **terms)


def crew_offers(
    ctx: BladesContext, on: On, use: Iterable[str] = (), plan: str | None = None
) -> Effects:
    """Find the effects on the whole crew, for the score's plan unless another is named."""
    score = None if plan else ctx.first(Score)
    return effects_for(ctx, None, on, use=use, plan=score.plan if score else plan)


def require_may_pay(ctx: BladesContext, applied: Iterable[AppliedEffect]) -> None:
    """Anyone may call on a teammate's ability, but not on one that costs them something."""
    for each in applied:
        effect = each.effect
        if each.owner_id and (effect.stress or effect.spend or (effect.is_offered and effect.uses)):
            ctx.pressed_for(each.owner_id)


def pay(ctx: BladesContext, found: Effects) -> None:
    """Take the price of all that applied, and tell it. Refuse what can no longer be paid."""
    spend(ctx, found)
    for each in found.applied:
        if each.effect.stress and (
            payer := ctx.peek(BladesCharacter, each.source.resources.payer_id)
        ):
            mark_stress(ctx, payer, each.effect.stress, each.name)


def spend(ctx: BladesContext, found: Effects) -> None:
    """Pay all but the stress, which a roll marks in one sum to bring one trauma at most."""
    for each in found.applied:
        effect, payer = each.effect, ctx.peek(BladesCharacter, each.source.resources.payer_id)
        if effect.spend:
            counters.spend(ctx, payer, effect.spend, each.name)
        if effect.uses:
            counters.note_use(ctx, payer, each)
        if payer and each.armour:
            spent = use_armour(ctx.sheet(payer).armour_boxes, ctx.edition, special=True)
            harm.set_armour(ctx, payer, spent, each.name)


def offer_choices(found: Effects) -> list[Choice]:
    """Make a menu's choices from the offers. Each value is a name that `use` takes."""
    used = found.used
    offers = (
        Choice(each.name, each.name, prose.offer(each.effect), chosen=each.name in used)
        for each in found.offered
    )
    named = (Choice(name, name, "text only", chosen=True) for name in found.named)
    return [*named, *offers][:MENU_SIZE]
