"""The stored state of a roll on a table, and the steps that take it from the dice to its end."""

from collections.abc import Sequence
from dataclasses import replace

from bot.play.blades import standing
from bot.play.blades.context import BladesContext
from bot.play.blades.rolls import phrases
from bot.play.blades.sheet import effects
from bot.play.blades.tables import changes
from bot.play.core.cards import Card
from bot.play.core.facts import Line
from bot.play.core.rows import Gone
from bot.rules.blades import table_prose, tables
from bot.rules.blades.crew import CrewSheet
from bot.rules.blades.effects import NO_EFFECTS
from bot.rules.blades.packs.table_format import Outcome, Row, Table
from bot.rules.blades.packs.vocabulary import At, On, Stat
from bot.rules.blades.sums import Sum
from bot.rules.blades.tables import Situation
from bot.rules.sheet_line import key
from bot.rules.status import ALLIED
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.claims import Claim
from bot.store.factions import Faction


class TableState(Card):
    """A roll passes through these states: not rolled, a row to pick, a choice to take, finished.

    Each step skips whatever needs no answer, so a plain table is finished as soon as it is rolled.
    """

    table: str
    is_rolled: bool = True
    # These hold the names and positions of the rows that fit, and later of the picked one.
    options: tuple[str, ...] = ()
    places: tuple[int, ...] = ()
    picked: str | None = None
    # The row's own change has been applied, so only its choices are left.
    applied: bool = False
    finished: bool = False
    character_id: int | None = None
    faction_id: int | None = None
    personal: bool = False
    # The roller may name an action, or dice in place of the table's own.
    action: str | None = None
    dice: int | None = None
    # A counter that has filled so many times is played as a table of one row, under its name.
    filled: int = 0
    # The GM gave this many dice for a table that a choice leads to.
    fortune_dice: int | None = None

    def following(self, table: Table) -> "TableState":
        """Make the state for a table that this one leads to."""
        raise NotImplementedError

    def find_table(self, ctx: BladesContext) -> Table:
        counter = ctx.content.counters.get(key(self.table))
        if self.filled and counter and counter.full:
            return tables.when_full(counter, self.filled)
        if not self.filled and (table := ctx.content.table(self.table)):
            return table
        raise Gone("The campaign's packs no longer have that table. Nothing has changed.")

    def rows(self, ctx: BladesContext) -> list[Row]:
        """Find the rows that fit. A pack that was replaced since may have moved them."""
        table = self.find_table(ctx)
        likely = [table.rows[place : place + 1] for place in self.places]
        found = []
        for at, name in enumerate([self.picked] if self.picked else self.options):
            same = (*(likely[at] if at < len(likely) else ()), *table.rows)
            if not (row := next((row for row in same if table.title(row) == name), None)):
                raise Gone(f"{table.name} no longer has {name}. Nothing has changed.")
            found.append(row)
        return found or list(table.rows)

    def character(self, ctx: BladesContext) -> BladesCharacter | None:
        return ctx.get(BladesCharacter, self.character_id) if self.character_id else None

    def situation(self, ctx: BladesContext) -> Situation:
        who, faction = self.character(ctx), ctx.peek(Faction, self.faction_id)
        return Situation(
            ctx.crew_sheet(),
            ctx.sheet(who) if who else None,
            standing.faction_standing(ctx, faction).tier if faction else None,
            personal=self.personal,
            has_claim=bool(standing.held_claims(ctx)),
            # A hidden ally counts only once the GM names it, or the buttons would give it away.
            has_ally=any(not each.hidden or each is faction for each in allies(ctx)),
        )

    def ways(self, row: Row, now: Situation) -> Sequence[Outcome]:
        """List what can be pressed: the row itself until it is applied, and then its choices."""
        return [row] if row.does_something and not self.applied else now.choices(row)

    def is_ready_to_roll(self, ctx: BladesContext) -> bool:
        table, now = self.find_table(ctx), self.situation(ctx)
        names = self.figures(table)
        return not (
            self.lacks_action(table) or now.lacks_character(names) or now.lacks_faction(names)
        )

    def lacks_action(self, table: Table) -> bool:
        return table.rolls_action and self.dice is None and not (self.action and self.character_id)

    def figures(self, table: Table) -> set[str]:
        """Return the keys of the numbers that the roll reads."""
        if self.dice is None:
            return table.figures
        return set(map(key, table.column.of if table.column else ()))

    def roll(
        self, ctx: BladesContext, use: Sequence[str] = (), crew: CrewSheet | None = None
    ) -> None:
        """Roll the table, if it needs no answer first. `crew` is read in place of today's."""
        self.throw_dice(ctx, use, crew)
        if len(self.options) == 1:
            self.land_on(ctx, 0)

    def throw_dice(
        self, ctx: BladesContext, use: Sequence[str] = (), crew: CrewSheet | None = None
    ) -> None:
        if not self.is_ready_to_roll(ctx):
            return
        table, now = self.find_table(ctx), self.situation(ctx)
        now = replace(now, crew=crew or now.crew)
        if now.crew.exists:
            ctx.rely_on(ctx.crew(), *sorted(table.figures & {"heat", "wanted"}))
        found = NO_EFFECTS
        if table.at == At.ENTANGLEMENT:
            found = effects.crew_offers(ctx, On.ENTANGLEMENT, use)
            found.check()
        pool = tables.pool(table, now, self.action)
        pool = pool and found.pool(pool if self.dice is None else Sum.of("dice", self.dice))
        rolled = tables.roll(ctx.rng, table, now, pool.total if pool else None)
        for step, (column, thrown) in enumerate(rolled.steps):
            if thrown and pool:
                ctx.tell(phrases.dice(thrown, pool))
            if table.column:
                names = [key(name) for name in table.column.of]
                read = (f"{tables.label(n, ctx.content)} {now.numbers.get(n, 0)}" for n in names)
                why = "the next column" if step else " + ".join(read)
                said = table_prose.labelled(table_prose.column_label(table, column), why)
                ctx.tell(Line(said, "working", "Column"))
        ctx.tell(*phrases.text_only(found))
        effects.pay(ctx, found)
        self.is_rolled, self.places = True, rolled.places
        self.options = tuple(table.title(table.rows[place]) for place in rolled.places)

    def land_on(self, ctx: BladesContext, option: int) -> None:
        """Settle on one of the rows that fit, and apply it if it needs no answer."""
        row = self.rows(ctx)[option]
        self.picked, self.places = self.find_table(ctx).title(row), self.places[option : option + 1]
        if row.ally and len(found := allies(ctx)) == 1 and not found[0].hidden:
            self.faction_id = found[0].id
        now = self.situation(ctx)
        asks = now.asks_for_character(row) or now.lacks_faction(row.names)
        if not (asks or (Stat.CLAIM in row.targets and now.has_claim)):
            self.carry_out(ctx, row, row)

    def carry_out(
        self, ctx: BladesContext, row: Row, outcome: Outcome, claim: Claim | None = None
    ) -> None:
        on = changes.Subjects(self.character(ctx), ctx.peek(Faction, self.faction_id), claim)
        cause = "" if self.secret else self.picked or ""
        changes.apply(ctx, outcome, self.situation(ctx), on, cause)
        self.applied = True
        self.finished = outcome is not row or not row.choices
        if then := ctx.content.table(outcome.then):
            self._go_on_to(ctx, then)

    def _go_on_to(self, ctx: BladesContext, table: Table) -> None:
        """Roll the next table. It gets a card of its own only if it needs an answer."""
        self.keep_facts(ctx)
        after = self.following(table)
        after.dice = self.fortune_dice if table.has_plain_dice else None
        after.throw_dice(ctx)
        after.keep_facts(ctx)
        dice = len(after.log)
        if len(after.options) == 1:
            after.land_on(ctx, 0)
            after.keep_facts(ctx)
        if not after.finished:
            after.post(ctx)
            return
        row = after.rows(ctx)[0]
        said = (Line(row.name[:1].upper() + row.name[1:], "strong"), Line(row.text))
        ctx.tell(*(line for line in said if line.text))
        self.log += [*after.log[:dice], *ctx.take_facts(), *after.log[dice:]]


def allies(ctx: BladesContext) -> list[Faction]:
    return [faction for faction in ctx.all(Faction) if faction.status == ALLIED]
