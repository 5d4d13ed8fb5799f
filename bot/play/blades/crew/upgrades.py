"""The crew's upgrades and abilities."""

from dataclasses import dataclass

from bot.play.blades.content import core_content
from bot.play.blades.context import BladesContext
from bot.play.blades.sheet.abilities import Unsettled, how_to_keep
from bot.play.blades.sheet.benefits import explain, watching_benefits
from bot.play.core.facts import Gauge, Line
from bot.play.core.handlers import handler
from bot.play.core.report import Choice, Report, Tone
from bot.rules import names
from bot.rules.blades import upgrades as rules
from bot.rules.blades.edition import PUBLISHED
from bot.rules.blades.packs.content import Source
from bot.rules.blades.packs.format import Ability
from bot.rules.blades.packs.vocabulary import Choose, Of, On
from bot.rules.blades.spellings import recognised
from bot.rules.blades.upgrades import UpgradeKind
from bot.rules.refusal import Refusal, require
from bot.rules.sheet_line import key
from bot.store.blades.crews import Cohort, Upgrade

_MOST_SUGGESTED = 8
_ELSEWHERE = {
    Of.CHARACTER: "a character's ability, which /ability add takes",
    Of.CLAIM: "a claim, which /claim add puts on the map",
    Of.EVERYONE: "a rule of this game, which everyone has already",
}


@dataclass(frozen=True)
class Settled:
    """The upgrade or crew ability that a typed name means."""

    name: str
    kind: UpgradeKind
    # This many boxes are still to fill, so it is 0 if the crew already has the upgrade.
    boxes: int
    # An upgrade that is text only has no ability.
    ability: Ability | None = None
    # The typed text is kept if it says more than the name.
    text: str = ""

    @property
    def idle(self) -> bool:
        """Say whether the upgrade would do nothing in this edition."""
        return self.ability is not None and _is_idle(self.ability)


def owned(ctx: BladesContext) -> list[str]:
    """Name the upgrades that have every box filled."""
    return [row.name for row in ctx.all(Upgrade) if not row.boxes_left]


def row_of(ctx: BladesContext, name: str) -> Upgrade | None:
    return next((row for row in ctx.all(Upgrade) if key(row.name) == key(name)), None)


def boxes_of(ctx: BladesContext, ability: Ability | None) -> int:
    """An edition whose advance buys one upgrade counts no boxes."""
    return ability.boxes if ability and ctx.edition.upgrades_per_advance > 1 else 1


def on_offer(ctx: BladesContext, kind: UpgradeKind | None = None) -> list[str]:
    """Name what the crew lacks: first any upgrade that it has begun, and then its type's."""
    content, had = ctx.content, set(map(key, owned(ctx)))
    crew_type = content.crew_type(ctx.crew().type)
    own = (*crew_type.abilities, *crew_type.upgrades) if crew_type else ()
    every = sorted(rules.catalogue(content), key=lambda ability: ability.name not in own)
    found = [r.name for r in ctx.all(Upgrade) if r.boxes_left and kind in (None, r.kind)]
    for ability in every:
        first = rules.first_box(ability, content)
        fits = kind in (None, rules.kind_of(ability)) and not _is_idle(ability)
        if fits and (not first or key(first) in had):
            found += _for_cohorts(ctx, ability) if ability.choose else [ability.name]
    return [name for name in dict.fromkeys(found) if key(name) not in had]


def settle(ctx: BladesContext, typed: str, kind: UpgradeKind | None = None) -> Settled:
    """Work out which upgrade or ability was typed. A name in quotes is taken as it stands."""
    name = names.clean_name(names.in_quotes(typed) or typed, "An upgrade's name")
    if names.in_quotes(typed):
        source = rules.exactly(ctx.content, name)
    else:
        source = rules.recognise(ctx.content, name, owned(ctx)) or _by_part(ctx, name)
    if source and source.ability.choose == Choose.COHORT and not source.choice:
        raise Unsettled(
            f"{source.name} is for one type of cohort.",
            f"Name the type, as in {source.name} (Thugs).",
            [Choice(each, each) for each in _for_cohorts(ctx, source.ability)],
        )
    text = name if source and rules.says_more(name, source) else ""
    row, ability = row_of(ctx, source.name if source else name), source.ability if source else None
    kind = rules.kind_of(ability) if ability else UpgradeKind(row.kind) if row else kind
    boxes = row.boxes_left if row else boxes_of(ctx, ability)
    return Settled(
        source.name if source else name, kind or UpgradeKind.UPGRADE, boxes, ability, text
    )


def gain(
    ctx: BladesContext,
    typed: str,
    kind: UpgradeKind | None = None,
    boxes: int | None = None,
    *,
    text: str = "",
) -> int:
    """Fill so many of an upgrade's boxes, or all of them, and return the number filled."""
    settled = settle(ctx, typed, kind)
    require(settled.boxes, f"The crew already has {settled.name}. Pick something else.")
    filled = min(boxes or settled.boxes, settled.boxes)
    with watching_benefits(ctx):
        row = row_of(ctx, settled.name) or ctx.add(Upgrade(name=settled.name, kind=settled.kind))
        ctx.rely_on(row, "boxes_left").boxes_left = settled.boxes - filled
        row.text = text or settled.text or row.text
        if row.boxes_left:
            ctx.tell(_progress(ctx, row, filled))
        else:
            ctx.tell(Line(row.name, label=f"New {row.kind}"), *explain(settled.ability, row.text))
    return filled


def boxes_filled(ctx: BladesContext, row: Upgrade) -> str:
    """Write an unfinished upgrade's boxes, such as `2/4`."""
    gauge = _progress(ctx, row)
    return f"{gauge.value}/{gauge.top}" if row.boxes_left else ""


def reading(ctx: BladesContext, row: Upgrade) -> str:
    """Write an upgrade's name, with its boxes while some are still to fill."""
    return str(_progress(ctx, row)) if row.boxes_left else row.name


def blurb(ctx: BladesContext, name: str) -> str:
    """Describe an upgrade for a menu."""
    source = rules.exactly(ctx.content, name)
    if source is None:
        return ""
    boxes = boxes_of(ctx, source.ability)
    return f"{boxes} boxes. {source.ability.text}" if boxes > 1 else source.ability.text


def needs_no_choice(ctx: BladesContext, name: str) -> bool:
    source = rules.exactly(ctx.content, name)
    return source is not None and not source.ability.choose


def change(ctx: BladesContext, typed: str, kind: UpgradeKind, text: str, remove: bool) -> Report:
    ctx.require_gm("change the crew's upgrades")
    crew = ctx.crew()
    if remove:
        return _remove(ctx, typed)
    source = rules.recognise(ctx.content, typed)
    row = row_of(ctx, source.name if source else typed)
    if row and text and not row.boxes_left:
        row.text = "" if names.is_none(text) else text
        ctx.tell(*explain(source.ability if source else None, row.text))
        return ctx.report(f"{row.name} updated", byline=crew.name)
    try:
        settled = settle(ctx, typed, kind)
    except Unsettled as unsettled:
        if text or not unsettled.choices:
            raise
        raise unsettled.with_menu(grant, kind) from None
    gain(ctx, typed, kind, text=text)
    return ctx.report(f"The crew gains an {settled.kind}", byline=crew.name, tone=Tone.GOOD)


@handler("crew.upgrade")
def grant(ctx: BladesContext, kind: UpgradeKind, name: str) -> Report:
    return change(ctx, name, kind, "", remove=False)


def _remove(ctx: BladesContext, typed: str) -> Report:
    source = rules.recognise(ctx.content, typed)
    row = row_of(ctx, typed) or (row_of(ctx, source.name) if source else None)
    row = row or ctx.find(Upgrade, typed, exact=True)
    with watching_benefits(ctx):
        ctx.delete(row)
    return ctx.report(f"{row.name} removed", byline=ctx.crew().name, tone=Tone.SPENT)


def size_of(ctx: BladesContext, name: str) -> int:
    """Count the boxes of the upgrade with this name."""
    source = rules.exactly(ctx.content, name)
    return boxes_of(ctx, source.ability if source else None)


def _progress(ctx: BladesContext, row: Upgrade, change: int = 0) -> Gauge:
    top = max(size_of(ctx, row.name), row.boxes_left)
    return Gauge(row.name, top - row.boxes_left, top, change, why="works when full")


def _is_idle(ability: Ability) -> bool:
    """Say whether an upgrade is useless without its rule, as Mastery is and a workshop is not."""
    if ability.effects or not ability.needs_other_edition:
        return False
    whole = core_content(PUBLISHED).abilities.get(key(ability.name))
    return whole is not None and all(each.rule or On.PRISON in each.on for each in whole.effects)


def _for_cohorts(ctx: BladesContext, ability: Ability) -> list[str]:
    types = (each for cohort in ctx.all(Cohort) for each in names.comma_list(cohort.trade))
    return [f"{ability.name} ({each})" for each in dict.fromkeys(types) if len(each) < 40]


def _by_part(ctx: BladesContext, name: str) -> Source | None:
    """Find an upgrade by the start of its name, or by the book's. A near miss is asked about."""
    content = ctx.content
    if row_of(ctx, name):
        return None
    if other := content.recognise(name):
        raise Refusal(f"{other.name} is {_ELSEWHERE[other.ability.of]}. {how_to_keep(name)}")
    if ours := recognised(content, name, Of.CREW, Of.UPGRADE):
        return ours
    known = [ability.name for ability in rules.catalogue(content)]
    begun = [each for each in known if names.starts_with(each, name, key)]
    if len(begun) == 1:
        return rules.recognise(content, begun[0], owned(ctx))
    near = begun[:_MOST_SUGGESTED] or list(filter(None, [names.slip_for(name, known)]))
    if near:
        raise Unsettled.near_miss("upgrade or crew ability", name, near)
    return None
