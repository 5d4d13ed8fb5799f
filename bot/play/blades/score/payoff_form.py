"""The payoff as one form, filled in from the score."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.play.blades import standing
from bot.play.blades.context import BladesContext
from bot.play.blades.score.payoff import Fallout, PayoffCard, pay_off
from bot.play.blades.score.targets import target_of
from bot.play.blades.sheet import effects, loads
from bot.play.core import forms
from bot.play.core.cards import Card
from bot.play.core.handlers import Stale, handler
from bot.play.core.report import MENU_SIZE, Choice, Form, FormField
from bot.rules import limits
from bot.rules.blades import payoff as rules
from bot.rules.blades.effects import Effects
from bot.rules.blades.packs.features import mentions
from bot.rules.blades.packs.vocabulary import Feature, On
from bot.rules.blades.payoff import Noise
from bot.rules.refusal import require, within
from bot.rules.status import BADLY_HURT, HELPED, HURT
from bot.rules.words import shortened, signed
from bot.store.factions import Faction

# This begins the value of an ability or a claim, among the other things that may be true.
_USE = "use "
_CHANGES = {HELPED: "Helped", HURT: "Hurt", BADLY_HURT: "Badly hurt"}
_NOISES = {
    Noise.QUIET: "Smooth, and hardly noticed",
    Noise.CONTAINED: "Noticed, but kept in bounds",
    Noise.LOUD: "Messy, and widely seen",
    Noise.WILD: "Havoc",
}


@handler("score.payoff", "form")
def ask(ctx: BladesContext, score_id: int) -> Form:
    ctx.require_gm("pay off a score")
    name, target = target_of(ctx, loads.pressed_score(ctx, score_id))
    tier = standing.faction_standing(ctx, target).tier if target else 0
    content = ctx.content
    noises = [
        Choice(f"{noise.capitalize()}: {noise.heat} heat", noise, meaning, noise is Noise.QUIET)
        for noise, meaning in _NOISES.items()
    ]
    usual, found = ctx.edition.usual_coin, effects.crew_offers(ctx, On.PAYOFF)
    true, status = list(_circumstances(ctx, found) if usual else ()), list(_statuses(ctx, target))
    true += [replace(each, value=f"{_USE}{each.value}") for each in effects.offer_choices(found)]
    true = [each for each in true if not mentions(each.description, content.rules.without)]
    fields = [
        FormField("coin", "Coin, before any bonus or tithe", str(usual), longest=6)
        if usual
        else FormField("coin", "Coin that the crew earned", required=True, longest=6)
    ]
    if content.has(Feature.REP):
        fields.append(FormField("tier", "The target's Tier", str(tier), longest=3))
    if content.has(Feature.HEAT):
        fields.append(
            FormField("noise", "How exposed was it?", required=True, choices=noises)
            if usual
            else FormField("heat", "Heat that it drew", required=True, longest=3)
        )
    if true := true[:MENU_SIZE]:
        fields.append(FormField("true", "What else is true?", choices=true, most=MENU_SIZE))
    if status:
        hint = "For any that is not listed, use /faction set." if status[MENU_SIZE:] else ""
        label, choices = "Who was hurt or helped?", status[:MENU_SIZE]
        fields.append(FormField("status", label, hint=hint, choices=choices, most=MENU_SIZE))
    return Form(f"Payoff: {name}" if name else "Payoff", filled.target(score_id), fields)


def _circumstances(ctx: BladesContext, found: Effects) -> Iterator[Choice]:
    edition = ctx.edition
    veil, half = rules.killing_excused_by(found), rules.half_rep_by(found)
    killing = f"No heat, by {veil}" if veil else f"+{rules.KILLING_HEAT} heat"
    yield Choice("Someone was killed", "killing", killing)
    yield Choice("A high-profile target", "high_profile", f"+{edition.high_profile_heat} heat")
    if edition.hostile_turf_heat:
        where = "turf" if ctx.content.has(Feature.CLAIMS) else "ground"
        yield Choice(f"On hostile {where}", "hostile_turf", f"+{edition.hostile_turf_heat} heat")
    if edition.unknown_earns_no_rep:
        rep = f"Half the rep, by {half}" if half else "No rep"
        yield Choice("Nobody knows who did it", "unknown", rep)
    # A crew that had a boss last time most likely has one still.
    last, due = PayoffCard.latest(ctx), rules.tithe(standing.tier(ctx))
    yield Choice("The crew pays a tithe", "tithe", f"−{due} coin", bool(last and last.tithe))


def _statuses(ctx: BladesContext, target: Faction | None) -> Iterator[Choice]:
    """Yield the changes of status: the target's first, and last those a full menu can spare."""
    if target:
        name = shortened(target.name, limits.NAME - 20)
        for change in (HURT, BADLY_HURT):
            yield Choice(f"{_CHANGES[change]} {name}", change, f"{signed(change)} status")
    others = [each for each in ctx.all(Faction) if each is not target]
    for change, word in _CHANGES.items():
        # A crew most often helps its friends and hurts its enemies.
        likeliest = sorted(others, key=lambda faction: faction.status, reverse=change == HELPED)
        for each in likeliest[: (MENU_SIZE - 2) // 2]:
            value = each.id if change == HELPED else f"{each.id} {change}"
            hidden = ", hidden" if each.hidden else ""
            yield Choice(f"{word} {each.name}", value, f"{signed(change)} status{hidden}")


def _changes(picked: Sequence[str]) -> tuple[int, list[tuple[int, int]]]:
    """Return the target's change of status, and each other faction's id with its own."""
    pairs = []
    for first, _, second in (each.partition(" ") for each in picked):
        number = forms.number(first, "A faction") or 0
        change = forms.number(second, "A status") or HELPED
        # A number below zero is the target's loss.
        pairs.append((0, number) if number < 0 else (number, change))
    if any(change not in _CHANGES for _, change in pairs):
        raise Stale
    changes = dict(pairs)
    require(
        len(changes) == len(pairs),
        "A faction is helped, hurt or badly hurt, but not two of those. Press Payoff again.",
    )
    return changes.pop(0, 0), list(changes.items())


@handler("score.paid")
def filled(
    ctx: BladesContext,
    score_id: int,
    *,
    coin: str = "",
    tier: str = "",
    noise: Noise = Noise.QUIET,
    heat: str = "",
    true: Sequence[str] = (),
    status: Sequence[str] = (),
) -> Card:
    ctx.require_gm("pay off a score")
    loads.pressed_score(ctx, score_id)
    take, named_tier = forms.number(coin, "Coin"), forms.number(tier, "Tier")
    hurt, others = _changes(status)
    score = rules.Score(
        noise=noise,
        killing="killing" in true,
        high_profile="high_profile" in true,
        hostile_turf="hostile_turf" in true,
        unknown="unknown" in true,
        tithe="tithe" in true,
        coin=None if take == ctx.edition.usual_coin else take,
        heat=forms.number(heat, "Heat"),
    )
    fallout = Fallout(
        tier=None if named_tier is None else within("Tier", named_tier, 0, limits.POOL),
        status=hurt,
        others=others,
    )
    ctx.entry.act = "score payoff"
    use = [each.removeprefix(_USE) for each in true if each.startswith(_USE)]
    return pay_off(ctx, score, fallout, use)
