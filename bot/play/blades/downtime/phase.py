"""Starting and ending downtime."""

from bot.play.blades.context import BladesContext
from bot.play.blades.crew import cohorts
from bot.play.blades.downtime.allowance import collect_benefits, load_allowance
from bot.play.blades.sheet.away import NoticesAbsence
from bot.play.blades.sheet.harm import refill_armour
from bot.play.blades.sheet.stress import mark_stress
from bot.play.core.facts import Line
from bot.play.core.report import Button, RefusalWithButtons, Style, Target
from bot.play.counters import values as counters
from bot.rules.blades.activities import FREE_ACTIVITIES
from bot.rules.blades.allowance import GROUNDS
from bot.rules.blades.edition import Refill
from bot.rules.counters import Resets
from bot.rules.words import counted, listed
from bot.store.blades.downtime import ActivityTaken, BenefitTaken, Downtime
from bot.store.bulk import flush_alike

# These handlers are in the modules of the card and the forms, which import this one.
START, FLASHBACK, NEXT_ACTIVITY = "downtime.start", "downtime.flashback", "downtime.next"
ASK = "downtime.ask"


class PhaseCard(NoticesAbsence):
    """A card whose buttons stop working once downtime has started or ended."""

    def phase_ended(self, ctx: BladesContext) -> None:
        self.withdraw(ctx)


def under_way(ctx: BladesContext) -> Downtime | None:
    downtime = ctx.first(Downtime)
    return downtime if downtime and downtime.under_way else None


def current(ctx: BladesContext, in_flashback: Target | None = None) -> Downtime:
    """Return the downtime under way, or refuse and offer what can be done instead."""
    downtime = under_way(ctx)
    if downtime is None:
        buttons = [Button("Start downtime", Target(START), Style.MAIN)] if ctx.is_gm else []
        if ctx.edition.activity_in_flashback:
            buttons.append(Button("Do it in a flashback", in_flashback or Target(FLASHBACK)))
        raise RefusalWithButtons(
            "It isn't downtime. The GM opens it with /score payoff or /downtime start.", *buttons
        )
    return ctx.rely_on(downtime, "under_way", "ended_at_id")


def begin(ctx: BladesContext) -> None:
    """Open downtime, after ending any that is still open."""
    finish(ctx)
    _clear(ctx)
    downtime = ctx.first(Downtime) or ctx.add(Downtime())
    downtime.under_way, free = True, load_allowance(ctx).usual
    war = ", since the crew is at war" if free < FREE_ACTIVITIES else ""
    ctx.tell(Line(f"Each character has {counted(free, 'free activity', 'free activities')}{war}."))
    for who in ctx.player_characters():
        refill_armour(ctx, who, Refill.DOWNTIME)
    flush_alike(ctx.session)
    counters.reset(ctx, Resets.DOWNTIME)
    cohorts.heal_all(ctx)


def finish(ctx: BladesContext) -> None:
    downtime = under_way(ctx)
    if downtime is None:
        return
    allowance = load_allowance(ctx)
    if left := [f"{s.name} {n}" for s in allowance.present if (n := allowance.left(s))]:
        ctx.tell(Line(listed(left), label="Activities left unused"))
    for card in PhaseCard.open_ones(ctx):
        card.phase_ended(ctx)
    downtime.under_way, downtime.ended_at_id = False, ctx.campaign.last_id
    collect_benefits(ctx, ending=True)
    for who in ctx.player_characters():
        ctx.rely_on(who, "new_trauma")
        if stress := allowance.withdrawal(ctx.sheet(who)):
            mark_stress(ctx, who, stress, "went without their vice")
        who.new_trauma = False
    flush_alike(ctx.session)
    _clear(ctx)


def _clear(ctx: BladesContext) -> None:
    """Forget what was taken, in downtime or in flashbacks."""
    for card in PhaseCard.open_ones(ctx):
        card.phase_ended(ctx)
    # The hunting grounds' activity stays used until the payoff.
    kept = GROUNDS.key if ctx.crew_sheet().on_grounds else None
    ctx.delete_all([*ctx.all(ActivityTaken), *(b for b in ctx.all(BenefitTaken) if b.boon != kept)])
