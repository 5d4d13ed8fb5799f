"""A downtime activity that a pack adds, as a roll table with `at = "activity"`."""

from zlib import crc32

from bot.play.blades.context import BladesContext
from bot.play.blades.downtime.work import Request, Unrolled, Work
from bot.play.blades.rolls.phrases import action_choices
from bot.play.blades.tables import changes
from bot.play.blades.tables.actions import only_asks
from bot.play.blades.tables.card import card_for
from bot.play.core.facts import Line
from bot.play.core.handlers import Stale
from bot.play.core.report import Choice, FormField, Report, Tone
from bot.rules.blades import table_prose
from bot.rules.blades.activities import Activity
from bot.rules.blades.packs.table_format import Outcome, Table
from bot.rules.blades.packs.vocabulary import At
from bot.rules.blades.tables import Situation
from bot.rules.refusal import require
from bot.rules.words import listed

# A menu names one of Blades' activities by its word, and a pack's by a checksum of its name.
Picked = Activity | int


def choices(ctx: BladesContext) -> list[Choice]:
    return [Choice(t.name, _number(t), t.text) for t in ctx.content.tables_at(At.ACTIVITY)]


def request_for(ctx: BladesContext, picked: Picked, *, flashback: bool) -> Request:
    if isinstance(picked, Activity):
        return Request(activity=picked, flashback=flashback)
    for table in ctx.content.tables_at(At.ACTIVITY):
        if _number(table) == picked:
            return Request(activity=Activity.TABLE, track=table.name, flashback=flashback)
    raise Stale


def _number(table: Table) -> int:
    return crc32(table.name.encode())


@Work.register
class PackActivity(Unrolled):
    activity = Activity.TABLE
    title = "Activity"

    @property
    def name(self) -> str:
        return self.table.name

    @property
    def table(self) -> Table:
        table = self.ctx.content.table(self.request.track or "")
        if table is None or table.at != At.ACTIVITY:
            raise Stale
        return table

    @property
    def situation(self) -> Situation:
        return Situation(self.sheet.crew, self.sheet, personal=True)

    def fields(self) -> list[FormField]:
        cost = table_prose.change(self.table.cost, self.ctx.content, self.situation)
        hint = f"It costs: {cost}" if cost else ""
        if not self.table.rolls_action:
            return [FormField("question", "Note", hint=hint)]
        actions = action_choices(self.sheet)
        return [FormField("action", "Action", hint=hint, required=True, choices=actions)]

    def check(self) -> None:
        require(self.request.action or not self.table.rolls_action, "Pick an action to roll.")

    def require_possible(self) -> None:
        """Refuse an activity that can't be paid for, or that only takes from empty counters."""
        now, table = self.situation, self.table
        now.check_affordable(table.cost, "Pick another activity.")
        ways = [way for row in table.rows for way in (row.choices if only_asks(row) else [row])]
        empty = [now.empty_counter(way.change) for way in ways if len(way.targets) == 1]
        require(
            len(empty) < len(ways) or not all(empty),
            f"{table.name} would change nothing, since there is no "
            f"{listed(dict.fromkeys(filter(None, empty)), 'or')}. Pick another activity.",
        )

    def carry_out(self) -> Report:
        ctx, table = self.ctx, self.table
        # Paying for an extra activity may have taken the last coin.
        self.require_possible()
        cost = Outcome(change=table.cost)
        changes.apply(ctx, cost, self.situation, changes.Subjects(self.who), table.name)
        paid = ctx.take_facts()
        card = card_for(table, self.who.id)
        card.action = ctx.content.rollable(self.request.action) if self.request.action else None
        card.roll(ctx)
        if not card.finished:
            card.send(ctx)
            return Report(table.name, paid, self.who.name)
        text = [Line(row.text) for row in card.rows(ctx) if row.text]
        facts = [*text, *card.log, *ctx.take_facts(), *paid]
        return Report(card.picked or table.name, facts, card.byline(ctx), Tone.MIXED)
