"""The payoff as one form, filled in from the score."""

from collections.abc import Iterator, Sequence

from bot.play.blades import effects, loads, standing
from bot.play.blades.joint_offers import crew_offers
from bot.play.blades.score.payoff import Fallout, PayoffCard, pay_off
from bot.play.blades.score.targets import target_of
from bot.play.blades.table import BladesTable
from bot.play.core import forms
from bot.play.core.cards import Card
from bot.play.core.presses import Stale, press
from bot.play.core.report import MENU_SIZE, Blank, Choice, Form
from bot.rules import limits
from bot.rules.blades import payoff as rules
from bot.rules.blades.effects import On, Procedure
from bot.rules.blades.payoff import Noise
from bot.rules.blades.status import BADLY_HURT, HELPED, HURT
from bot.rules.refusal import require, within
from bot.rules.words import shortened, signed
from bot.store.factions import Faction

# Begins the value of an ability or a claim, among the other things that may be true.
_USE = "use "
_CHANGES = {HELPED: "Helped", HURT: "Hurt", BADLY_HURT: "Badly hurt"}
_NOISES = {
    Noise.QUIET: "Smooth, and hardly noticed",
    Noise.CONTAINED: "Noticed, but kept in bounds",
    Noise.LOUD: "Messy, and widely seen",
    Noise.WILD: "Havoc",
}


@press("score.payoff", "form")
def ask(table: BladesTable, score_id: int) -> Form:
    table.require_gm("pay off a score")
    name, target = target_of(table, loads.pressed_score(table, score_id))
    tier = standing.faction_standing(table, target).tier if target else 0
    noises = [
        Choice(f"{noise.capitalize()}: {noise.heat} heat", noise, meaning, noise is Noise.QUIET)
        for noise, meaning in _NOISES.items()
    ]
    true, status = list(_circumstances(table))[:MENU_SIZE], list(_statuses(table, target))
    blanks = [
        Blank("coin", "Coin, before claims and tithe", str(table.edition.usual_coin), longest=6),
        Blank("tier", "The target's Tier", str(tier), longest=3),
        Blank("noise", "How exposed was it?", required=True, choices=noises),
        Blank("true", "What else is true?", choices=true, most=MENU_SIZE),
    ]
    if status:
        hint = "For any that is not listed, use /faction set." if status[MENU_SIZE:] else ""
        label, choices = "Who was hurt or helped?", status[:MENU_SIZE]
        blanks.append(Blank("status", label, hint=hint, choices=choices, most=MENU_SIZE))
    return Form(f"Payoff: {name}" if name else "Payoff", filled.target(score_id), blanks)


def _circumstances(table: BladesTable) -> Iterator[Choice]:
    edition, found = table.edition, crew_offers(table, On.PAYOFF)
    veil, half = found.by(Procedure.KILLING_ADDS_NO_HEAT), found.by(Procedure.HALF_REP_UNKNOWN)
    killing = f"No heat, by {veil.name}" if veil else f"+{rules.KILLING_HEAT} heat"
    yield Choice("Someone was killed", "killing", killing)
    yield Choice("A high-profile target", "high_profile", f"+{edition.high_profile_heat} heat")
    if edition.hostile_turf_heat:
        yield Choice("On hostile turf", "hostile_turf", f"+{edition.hostile_turf_heat} heat")
    if edition.unknown_earns_no_rep:
        rep = f"Half the rep, by {half.name}" if half else "No rep"
        yield Choice("Nobody knows who did it", "unknown", rep)
    # A crew that had a boss last time most likely has one still.
    last, due = PayoffCard.latest(table), rules.tithe(standing.tier(table))
    yield Choice("The crew pays a tithe", "tithe", f"−{due} coin", bool(last and last.tithe))
    for offer in effects.offer_choices(found):
        yield Choice(offer.label, f"{_USE}{offer.value}", offer.description)


def _statuses(table: BladesTable, target: Faction | None) -> Iterator[Choice]:
    """The target first, and last what a menu that is full can best spare."""
    if target:
        name = shortened(target.name, limits.NAME - 20)
        for change in (HURT, BADLY_HURT):
            yield Choice(f"{_CHANGES[change]} {name}", change, f"{signed(change)} status")
    others = [each for each in table.all(Faction) if each is not target]
    for change, word in _CHANGES.items():
        # A crew most often helps its friends and hurts its enemies.
        likeliest = sorted(others, key=lambda faction: faction.status, reverse=change == HELPED)
        for each in likeliest[: (MENU_SIZE - 2) // 2]:
            value = each.id if change == HELPED else f"{each.id} {change}"
            hidden = ", hidden" if each.hidden else ""
            yield Choice(f"{word} {each.name}", value, f"{signed(change)} status{hidden}")


def _changes(picked: Sequence[str]) -> tuple[int, list[tuple[int, int]]]:
    """The target's change of status, and each other faction's id with its own."""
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


@press("score.paid")
def filled(
    table: BladesTable,
    score_id: int,
    *,
    coin: str = "",
    tier: str = "",
    noise: Noise = Noise.QUIET,
    true: Sequence[str] = (),
    status: Sequence[str] = (),
) -> Card:
    table.require_gm("pay off a score")
    loads.pressed_score(table, score_id)
    take, named_tier = forms.number(coin, "Coin"), forms.number(tier, "Tier")
    hurt, others = _changes(status)
    score = rules.Score(
        noise=noise,
        killing="killing" in true,
        high_profile="high_profile" in true,
        hostile_turf="hostile_turf" in true,
        unknown="unknown" in true,
        tithe="tithe" in true,
        coin=None if take == table.edition.usual_coin else take,
    )
    fallout = Fallout(
        tier=None if named_tier is None else within("Tier", named_tier, 0, limits.POOL),
        status=hurt,
        others=others,
    )
    table.entry.act = "score payoff"
    use = [each.removeprefix(_USE) for each in true if each.startswith(_USE)]
    return pay_off(table, score, fallout, use)
