"""After the payoff, the GM clears the clocks that belonged to the score."""

from collections.abc import Sequence

from bot.play.blades.context import BladesContext
from bot.play.clocks.ends import watching_clocks
from bot.play.clocks.ticks import reading_of
from bot.play.core.facts import Line
from bot.play.core.handlers import handler
from bot.play.core.report import MENU_SIZE, Choice, Form, FormField, Report
from bot.rules.clocks import ClockKind
from bot.rules.refusal import require
from bot.store.clocks import Clock


def left_over(ctx: BladesContext, payoff_id: int) -> list[Clock]:
    """Return the clocks from before a payoff that are nobody's own and no project, newest first."""
    return [
        clock
        for clock in reversed(ctx.all(Clock))
        if clock.id < payoff_id
        and clock.kind != ClockKind.PROJECT
        and not (clock.faction_id or clock.character_id)
    ]


@handler("score.clocks", "form")
def ask(ctx: BladesContext, payoff_id: int, since: int) -> Form:
    """Ask which clocks to clear, preselecting those made since the payoff with the id `since`."""
    ctx.require_gm("clear the score's clocks")
    choices = [
        Choice(reading_of(c), c.id, f"{'hidden ' * c.hidden}{c.kind} clock", chosen=c.id > since)
        for c in left_over(ctx, payoff_id)[:MENU_SIZE]
    ]
    require(choices, "The score has no clocks left.")
    field = FormField("clocks", "Delete these", choices=choices, most=MENU_SIZE)
    return Form("Clear the score's clocks", clear.target(), [field])


@handler("score.clear")
def clear(ctx: BladesContext, *, clocks: Sequence[int] = ()) -> Report:
    ctx.require_gm("clear the score's clocks")
    require(clocks, "No clock was picked, so nothing has changed.")
    picked = [ctx.get(Clock, each) for each in clocks]
    ctx.tell(*(Line(f"{clock.name} is deleted.", secret=clock.hidden) for clock in picked))
    with watching_clocks(ctx):
        ctx.delete_all(picked)
    secret = all(clock.hidden for clock in picked)
    return ctx.report_deleted("Clocks cleared", "them", secret=secret)
