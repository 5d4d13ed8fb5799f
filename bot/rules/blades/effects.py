"""What abilities, upgrades and claims do. Every pool, cost, payoff and track size asks `effects`.

Nothing here is stored. It is worked out on each use, so whatever loses a source loses its effect.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from bot.rules.blades.packs import prose
from bot.rules.blades.packs.content import Source
from bot.rules.blades.packs.effect_format import AbilityEffect
from bot.rules.blades.packs.vocabulary import Choose, On, Procedure, SpecialArmour
from bot.rules.blades.sums import Sum
from bot.rules.names import Missing, fold, match, near_miss, numbered
from bot.rules.refusal import Refusal, refuse_all
from bot.rules.sheet_line import key
from bot.rules.words import counted, listed, shortened, taken_from

_MOST_NAMED = 10
_LONGEST_NAME = 80


@dataclass(frozen=True)
class Occasion:
    """The roll or the step of play that effects are looked up for."""

    # A roll can be several things at once, as gathering by an action is. The narrowest is first.
    on: tuple[On, ...]
    action: str | None = None
    attribute: str | None = None
    position: str | None = None
    plan: str | None = None
    # A cohort that rolls has this type.
    cohort: str = ""
    heat: int = 0


ALWAYS = Occasion((On.SHEET,))


@dataclass(frozen=True)
class AppliedEffect:
    """One effect that fits the occasion."""

    # A sum shows this name, and the `use` option takes it.
    name: str
    effect: AbilityEffect
    source: Source

    @property
    def owner_id(self) -> int | None:
        return self.source.owner_id

    @property
    def armour(self) -> SpecialArmour | None:
        return self.effect.special_armour[0] if self.effect.special_armour else None


@dataclass(frozen=True)
class Effects:
    # These effects apply by themselves, or are offers that were taken.
    applied: tuple[AppliedEffect, ...] = ()
    # These offers fit and can be paid for, whether or not they were taken.
    offered: tuple[AppliedEffect, ...] = ()
    # Each clause says why something that was asked for can't be used.
    problems: tuple[str, ...] = ()
    # These text-only abilities were named. They are shown, and change no number.
    named: tuple[str, ...] = ()

    @property
    def used(self) -> list[str]:
        """Return the names of the offers that were taken, and of the text-only abilities named."""
        return [*(fit.name for fit in self.applied if fit.effect.is_offered), *self.named]

    @property
    def armour(self) -> SpecialArmour | None:
        """Return what the special armour box is being spent on, if anything."""
        return next((fit.armour for fit in self.applied if fit.armour), None)

    @property
    def needs_push(self) -> bool:
        return self.armour == SpecialArmour.PUSH or bool(self.by(Procedure.FEAT))

    @property
    def makes_elite(self) -> bool:
        """Say whether an upgrade for a cohort's type, such as Elite Thugs, gives it a die."""
        return any(fit.effect.dice > 0 and fit.source.ability.choose for fit in self.applied)

    def paid_pushes(self, pushes: int) -> int:
        """Count the pushes that cost stress. Special armour may pay for one."""
        return max(0, pushes - 1) if self.armour == SpecialArmour.PUSH else pushes

    def check(self) -> None:
        refuse_all("That can't be used", self.problems)

    def add(self, total: Sum, gift: str) -> Sum:
        """Add to the sum what each source gives of one thing, such as "coin"."""
        for fit in self.applied:
            total = total.plus(fit.source.name, getattr(fit.effect, gift))
        return total

    def pool(self, dice: Sum) -> Sum:
        return self.add(dice, "dice")

    def shifts(self, levels: Sum) -> Sum:
        """Add the levels of effect or, in downtime, of result."""
        return self.add(self.add(levels, "effect"), "result")

    def total(self, gift: str) -> int:
        return self.add(Sum(), gift).total

    def by(self, procedure: Procedure) -> str:
        """Name the source that brings this procedure into play, or return "" if none does."""
        return next((fit.source.name for fit in self.applied if fit.effect.rule == procedure), "")

    def count(self, procedure: Procedure) -> int:
        return sum(fit.effect.rule == procedure for fit in self.applied)


NO_EFFECTS = Effects()


def effects(
    occasion: Occasion,
    sources: Sequence[Source],
    use: Iterable[str] = (),
    text_only: Sequence[str] = (),
) -> Effects:
    """Find what applies and what is on offer. This never refuses, so any card can be drawn.

    `use` may also name any of the `text_only` abilities.
    """
    applied: list[AppliedEffect] = []
    offers: dict[str, AppliedEffect] = {}
    for fit in (fit for source in sources for fit in _fitting(occasion, source)):
        if not fit.effect.is_offered:
            if not _shortfall(fit):
                applied.append(fit)
        # Where several characters hold one ability, it is offered once.
        elif fit.name not in offers or _shortfall(offers[fit.name]):
            offers[fit.name] = fit
    offered = tuple(fit for fit in offers.values() if not _shortfall(fit))
    problems, named = [], []
    for typed in use:
        if exact := [name for name in text_only if key(name) == key(typed)]:
            named.append(exact[0])
            continue
        try:
            fit = _asked_for(typed, offers, applied, sources)
        except Refusal as refusal:
            begun = [name for name in text_only if key(name).startswith(key(typed))]
            if len(begun) == 1:
                named += begun
            else:
                problems.append(str(refusal))
            continue
        if fit in applied:
            continue
        if shortfall := _shortfall(fit, applied):
            problems.append(shortfall)
        else:
            applied.append(fit)
    return Effects(
        tuple(applied), offered, tuple(problems[:_MOST_NAMED]), tuple(dict.fromkeys(named))
    )


def _fitting(occasion: Occasion, source: Source) -> Iterator[AppliedEffect]:
    """Yield the effects that fit. A second offer of one source has what it gives in its name."""
    fitting = [effect for effect in source.ability.effects if _fits(effect, occasion, source)]
    fitting.sort(key=lambda effect: [place not in effect.on for place in occasion.on])
    taken: set[str] = set()
    for effect in fitting:
        name = source.name
        if effect.is_offered and taken:
            name = shortened(f"{name} ({prose.gifts(effect)[0].split(',')[0]})", _LONGEST_NAME)
            name = next(each for each in numbered(name) if each not in taken)
        if effect.is_offered:
            taken.add(name)
        yield AppliedEffect(name, effect, source)


def _fits(effect: AbilityEffect, occasion: Occasion, source: Source) -> bool:
    if not any(place in effect.on for place in occasion.on):
        return False
    if effect.heat_at_most is not None and occasion.heat > effect.heat_at_most:
        return False
    if source.ability.choose == Choose.ACTION and fold(source.choice) != occasion.action:
        return False
    if source.ability.choose == Choose.COHORT and _kind(source.choice) not in _kind(
        occasion.cohort
    ):
        return False
    # An extra dot's actions are those to pick from, not a condition.
    actions = () if effect.rule == Procedure.EXTRA_DOT else effect.action
    terms = (
        (actions, occasion.action),
        (effect.attribute, occasion.attribute),
        (effect.position, occasion.position),
        (effect.plan, occasion.plan),
    )
    return all(value in allowed for allowed, value in terms if allowed)


def _kind(cohort_type: str) -> str:
    return fold(cohort_type).removesuffix("s")


def _shortfall(fit: AppliedEffect, beside: Sequence[AppliedEffect] = ()) -> str:
    """Say why an effect can't be paid for along with those beside it, or return ""."""
    effect, resources = fit.effect, fit.source.resources
    if effect.uses and resources.used >= effect.uses:
        return f"{fit.name} has had its {counted(effect.uses, 'use')} in this score"
    if (effect.stress or fit.armour) and resources.payer_id is None:
        return f"{fit.name} needs a character to pay for it"
    if fit.armour and not resources.special_armour:
        return f"{fit.name} takes special armour, which is spent until downtime starts"
    if fit.armour and (other := next((each for each in beside if each.armour), None)):
        return f"{other.name} and {fit.name} take the same special armour box, so drop one"
    spent = Counter(each.effect.spend for each in beside)
    if effect.spend and resources.counters.get(effect.spend, 0) <= spent[effect.spend]:
        return f"{fit.name} takes {taken_from(1, effect.spend)}, and none is left"
    return ""


def _asked_for(
    typed: str,
    offers: Mapping[str, AppliedEffect],
    applied: Sequence[AppliedEffect],
    sources: Sequence[Source],
) -> AppliedEffect:
    """Find the named effect, even one that applies anyway, or refuse in one clause."""
    known = {fit.name: fit for fit in applied} | dict(offers)
    if exact := [fit for name, fit in known.items() if key(name) == key(typed)]:
        return exact[0]
    for source in sources:
        if key(typed) in (key(source.name), key(source.ability.name)) and source.name not in known:
            raise Refusal(f"{source.name} doesn't fit here ({prose.summary(source.ability)})")
    try:
        return match(typed, known.items(), "ability")
    except Missing:
        names = list(offers)[:_MOST_NAMED]
        hint = near_miss(typed, known).strip()
        hint = hint or (f"On offer: {listed(names)}" if names else "Nothing is on offer here")
        raise Refusal(f"“{shortened(typed, _LONGEST_NAME)}” is not on offer ({hint})") from None
    except Refusal:
        raise Refusal(f"“{typed}” could be several things, so type more of it") from None
