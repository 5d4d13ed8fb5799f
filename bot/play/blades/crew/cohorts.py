"""The crew's gangs and experts."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.play.blades import standing
from bot.play.blades.context import BladesContext
from bot.play.core.facts import Line
from bot.play.core.report import Report
from bot.rules.blades import cohorts as rules
from bot.rules.blades.cohorts import CohortHarm, CohortKind
from bot.rules.blades.effects import Occasion, effects
from bot.rules.blades.packs.vocabulary import On
from bot.rules.blades.sums import Sum
from bot.rules.names import comma_list, edited, fold, is_none
from bot.store.blades.crews import Cohort


@dataclass(frozen=True)
class Fields:
    """An option that is left out keeps the cohort's present value."""

    kind: CohortKind | None = None
    type: str = ""
    elite: bool | None = None
    harm: str | None = None
    edges: str = ""
    flaws: str = ""
    armour: bool | None = None


def describe(ctx: BladesContext, cohort: Cohort, tier: int) -> Line:
    kind = CohortKind(cohort.kind)
    found = effects(Occasion((On.COHORT,), cohort=cohort.trade), ctx.crew_sheet().sources)
    sort = f"elite {kind}" if cohort.elite or found.makes_elite else kind
    scale = found.add(Sum.of("Tier", rules.scale(kind, tier)), "scale")
    thanks = f" ({Sum(scale.parts[1:])})" if scale.parts[1:] else ""
    parts = [
        f"{sort} ({cohort.type})" if cohort.type else sort,
        f"Quality {rules.quality(kind, tier)}",
        f"Scale {max(0, scale.total)}{thanks}",
        "armour" if cohort.armoured else "",
        CohortHarm(cohort.harm).label if cohort.harm else "",
        f"Edges: {cohort.edges}" if cohort.edges else "",
        f"Flaws: {cohort.flaws}" if cohort.flaws else "",
    ]
    return Line(" · ".join(filter(None, parts)), label=cohort.name)


def change(ctx: BladesContext, name: str, fields: Fields, remove: bool) -> Report:
    """Add a cohort, or change or remove the one with this name."""
    ctx.require_gm("change the crew's cohorts")
    if remove:
        return _remove(ctx, name)
    crew = ctx.crew()
    cohort = ctx.first(Cohort, folded=fold(name))
    if cohort is None and fields.harm is not None and not (fields.kind or fields.type):
        # Harm alone means one that exists, so a slip of the thumb must not recruit another.
        cohort = ctx.find(Cohort, name)
    title = "Cohort updated" if cohort else "New cohort"
    cohort = cohort or ctx.add(Cohort(name=ctx.free_name(Cohort, name), kind=CohortKind.GANG))
    cohort.kind = fields.kind or cohort.kind
    cohort.type = edited(cohort.type, fields.type)
    cohort.elite = cohort.elite if fields.elite is None else fields.elite
    cohort.armoured = cohort.armoured if fields.armour is None else fields.armour
    cohort.harm = cohort.harm if fields.harm is None else CohortHarm[fields.harm.upper()].value
    cohort.edges = _traits(fields.edges, rules.EDGES) if fields.edges else cohort.edges
    cohort.flaws = _traits(fields.flaws, rules.FLAWS) if fields.flaws else cohort.flaws
    ctx.tell(describe(ctx, cohort, standing.tier(ctx)))
    edges, flaws = len(comma_list(cohort.edges)), len(comma_list(cohort.flaws))
    if (fields.edges or fields.flaws) and (edges != flaws or edges > rules.MOST_EDGES):
        ctx.tell(Line("A cohort usually has one or two edges, and as many flaws.", "warning"))
    return ctx.report(title, byline=crew.name, footer="/roll cohort sends it into action.")


def _traits(typed: str, usual: Sequence[str]) -> str:
    """Read edges or flaws, keeping a group's own as they were typed."""
    named = [] if is_none(typed) else comma_list(typed.replace(" and ", ","))
    return ", ".join(dict.fromkeys(fold(each) if fold(each) in usual else each for each in named))


def _remove(ctx: BladesContext, name: str) -> Report:
    cohort = ctx.find(Cohort, name, exact=True)
    ctx.delete(cohort)
    return ctx.report_deleted(f"{cohort.name} removed")


def heal_all(ctx: BladesContext) -> None:
    """Heal the cohorts, as happens when downtime starts."""
    for cohort in ctx.all(Cohort):
        healed = rules.after_downtime(CohortHarm(cohort.harm))
        if healed != cohort.harm:
            cohort.harm = healed.value
            ctx.tell(Line(f"heals, and is now {healed.label}.", label=cohort.name))
