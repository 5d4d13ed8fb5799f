"""What Blades adds to a faction: its Tier, hold and claims, and weakening it."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace

from bot.play.blades import standing
from bot.play.blades.context import BladesContext
from bot.play.blades.imports.factions import stored_hold
from bot.play.blades.standing import require_hold_option, watching_hold
from bot.play.core import marks
from bot.play.core.faction_rules import FactionRules, Figures
from bot.play.core.facts import Fact, Line
from bot.play.core.report import Report, Section, Tone
from bot.play.factions import views
from bot.rules import names
from bot.rules.blades.hold import Operation, Strength
from bot.rules.refusal import require
from bot.store.blades.claims import Claim
from bot.store.blades.crews import Crew
from bot.store.factions import Faction


class BladesFactions(FactionRules):
    def set_figures(
        self, ctx: BladesContext, faction: Faction, figures: Figures, *, new: bool
    ) -> None:
        rules = ctx.edition.hold
        if figures.hold is not None:
            require_hold_option(ctx, "hold", "strength")
        if figures.strength:
            require_hold_option(ctx, "strength", "hold")
        if new:
            standing.keep_faction(faction, rules.new_faction(faction.name, figures.tier or 0))
        was = standing.faction_figures(faction)
        asked = was if figures.tier is None else rules.faction_at_tier(was, figures.tier)
        asked = replace(
            asked,
            hold=asked.hold if figures.hold is None else figures.hold,
            strength=Strength(figures.strength or was.strength),
        )
        settled = rules.settle_faction(asked)
        standing.keep_faction(faction, settled)
        if settled.tier < asked.tier:
            said = "Its hold collapsed, so it drops a Tier."
            ctx.tell(Line(said, "strong", secret=faction.hidden))
        if figures.hold is None and settled.tier > was.tier:
            _warn_if_vulnerable(ctx, faction)

    def readings(self, ctx: BladesContext, faction: Faction) -> Sequence[Fact]:
        now = standing.faction_standing(ctx, faction)
        return [standing.tier_gauge(now, faction), *standing.hold_facts(now)]

    def sections(self, ctx: BladesContext, faction: Faction) -> Sequence[Section]:
        claims = [claim.name for claim in ctx.all(Claim, faction_id=faction.id)]
        return [Section("Claims", [Line(" · ".join(claims))] if claims else [])]

    def cells(self, ctx: BladesContext, faction: Faction) -> Mapping[str, int | str]:
        hold = {"Hold": stored_hold(ctx.edition, faction)} if ctx.edition.hold.fields else {}
        return {"Tier": faction.tier, **hold}

    def watching_status(self, ctx: BladesContext) -> AbstractContextManager[None]:
        return watching_hold(ctx)


def _warn_if_vulnerable(ctx: BladesContext, faction: Faction) -> None:
    if standing.faction_standing(ctx, faction).vulnerable:
        usual = ctx.edition.hold.new_faction(faction.name, faction.tier).hold
        mend = marks.code(f"/faction set name:{faction.name} hold:{usual}")
        said = f"Its hold did not rise with its Tier, so it is vulnerable. {mend} makes it secure."
        ctx.tell(Line(said, "warning", secret=faction.hidden))


def weaken(ctx: BladesContext, name: str, operation: Operation) -> Report:
    ctx.require_gm("weaken a faction")
    try:
        faction = ctx.find(Faction, name)
    except names.Missing:
        ours = [crew.name for crew in ctx.all(Crew)]
        require(not names.nearly_one_of(name, ours), "That is the crew. /crew set lowers its hold.")
        raise
    weakened = ctx.edition.hold.weaken(standing.faction_figures(faction), operation)
    was = standing.faction_standing(ctx, faction)
    ctx.tell(Line(f"{weakened.loss.total} ({weakened.loss.working})", label="Hold taken"))
    standing.move(ctx, faction, weakened.faction)
    now = standing.faction_standing(ctx, faction)
    if dropped := was.tier - now.tier:
        fate = "drops a Tier" if dropped == 1 else f"drops {dropped} Tiers"
    else:
        fate = "is no weaker" if now == was else "is weakened"
    return ctx.report(
        f"{faction.name} {fate}",
        tone=Tone.GOOD,
        controls=views.reveal_button(faction),
        secret=faction.hidden,
    )
