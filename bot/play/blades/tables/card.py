"""The card of a roll on a table: the dice, the pick among rows, and a button for each choice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.play.blades.context import BladesContext
from bot.play.blades.factions import picker
from bot.play.blades.tables.actions import (
    FORTUNE_POOLS,
    SHOW_DOWNTIME,
    TableActions,
    id_of,
    only_asks,
    paid,
)
from bot.play.blades.tables.state import allies
from bot.play.core.cards import card_action
from bot.play.core.facts import Fact, Line
from bot.play.core.report import (
    MENU_SIZE,
    Button,
    Choice,
    Control,
    Report,
    Style,
    Target,
    Tone,
)
from bot.rules.blades import table_prose, tables
from bot.rules.blades.packs.table_format import Outcome, Row, Table
from bot.rules.blades.packs.vocabulary import At
from bot.rules.blades.tables import Situation
from bot.rules.refusal import Refusal
from bot.rules.words import listed, shortened
from bot.store.blades.characters import BladesCharacter
from bot.store.factions import Faction

_MOST_BUTTONS = 6
_LONGEST_LABEL = 80


def to_downtime(style: Style) -> Button:
    return Button("Downtime", Target(SHOW_DOWNTIME), style)


def card_for(table: Table, character_id: int | None = None, *, secret: bool = False) -> "TableCard":
    """Make a card that is not yet rolled or posted."""
    kinds = {At.ENTANGLEMENT: EntanglementCard, At.OVERINDULGENCE: OverindulgenceCard}
    return (kinds.get(table.at, TableCard) if table.at else TableCard)(
        table=table.name,
        is_rolled=False,
        character_id=character_id,
        personal=table.at in tables.PERSONAL,
        secret=secret,
    )


class TableCard(TableActions):
    kind = "table"

    def following(self, table: Table) -> "TableCard":
        """An entanglement falls on the whole crew. Any other table keeps this one's subjects."""
        if table.at == At.ENTANGLEMENT:
            return card_for(table, secret=self.secret)
        card = card_for(table, self.character_id, secret=self.secret)
        card.faction_id, card.personal = self.faction_id, card.personal or self.personal
        return card

    def send(self, ctx: BladesContext) -> "TableCard":
        self.keep_facts(ctx)
        if self.finished:
            self.lead_on(ctx)
        return self.post(ctx, done=self.finished)

    def byline(self, ctx: BladesContext) -> str:
        who, table = self.character(ctx), None if self.filled else ctx.content.table(self.table)
        name = table.name if table else self.table
        # A row with no name has the table's as its heading, which the byline need not repeat.
        parts = (who.name if who and self.personal else "", "" if name == self.picked else name)
        return ": ".join(filter(None, parts))

    def view(self, ctx: BladesContext) -> Report:
        if self.is_done:
            return self._result(ctx)
        table, now = self.find_table(ctx), self.situation(ctx)
        if not self.is_rolled:
            facts = [*_text(table.text), *self._about_faction(ctx, now, self.figures(table))]
            controls = list(self._roll_controls(ctx, table, now))
            return Report(table.name, facts, "To be rolled", Tone.WAITING, controls=controls)
        if not self.picked:
            return self.pick_view(ctx, table, now)
        row = self.rows(ctx)[0]
        ways = self.ways(row, now)
        names = {name for way in ways for name in way.names}
        facts = [*_text(row.text), *self._about_faction(ctx, now, names, row), *self.log]
        for way in ways:
            if way is not row:
                facts += self._explained(ctx, way, now)
            elif len(label := self._label(ctx, "Apply", row, now)) > _LONGEST_LABEL:
                facts.append(Line(label))
        controls = list(self._choice_controls(ctx, row, ways, now))
        return Report(self.picked, facts, self.byline(ctx), Tone.WAITING, controls=controls)

    def pick_view(self, ctx: BladesContext, table: Table, now: Situation) -> Report:
        rows = self.rows(ctx)
        labels = [self._label(ctx, table.title(row), row, now) for row in rows]
        controls: list[Control] = [
            self.button(label, self.pick if only_asks(row) else self.take_row, n)
            for n, (row, label) in enumerate(zip(rows, labels, strict=True))
        ]
        if len(rows) > _MOST_BUTTONS:
            choices = [Choice(each, n) for n, each in enumerate(labels)]
            pages = range(0, len(choices), MENU_SIZE)
            controls = [
                self.menu("Pick one", choices[n : n + MENU_SIZE], self.ask_row) for n in pages
            ]
        texts = [Line(row.text, label=row.name) for row in rows[:_MOST_BUTTONS] if row.text]
        texts += [Line(label) for label in labels[:_MOST_BUTTONS] if len(label) > _LONGEST_LABEL]
        if texts and len(rows) > _MOST_BUTTONS:
            texts.append(Line(f"And {len(rows) - _MOST_BUTTONS} more in the menu.", "aside"))
        title = listed(map(table.title, rows), "or") if len(rows) <= 3 else table.name
        byline = "The GM picks" if title == table.name else f"{self.byline(ctx)}: the GM picks"
        return Report(title, [*self.log, *texts], byline, Tone.WAITING, controls=controls)

    @card_action(form=True)
    def ask_row(self, ctx: BladesContext, which: str) -> Report:
        """Show the row that was picked from a menu, since only a button may roll or charge."""
        row = self.rows(ctx)[self._option(ctx, which)]
        name = self.find_table(ctx).title(row)
        facts = [Line(self._label(ctx, name, row, self.situation(ctx)), "strong"), *_text(row.text)]
        take = self.button("Pick it", self.take_row, which, True, style=Style.MAIN)
        return Report("Is it this one?", facts, controls=[take], private=True)

    def _result(self, ctx: BladesContext) -> Report:
        try:
            text = self.rows(ctx)[0].text
        except Refusal:
            text = ""
        faction = ctx.peek(Faction, self.faction_id)
        facts = [*_text(text), *([_named(faction)] if faction else []), *self.log]
        onward = [to_downtime(Style.MAIN)] if self.leads_on else []
        tone = Tone.BAD if isinstance(self, OverindulgenceCard) else Tone.MIXED
        return Report(self.picked or self.table, facts, self.byline(ctx), tone, controls=onward)

    def _label(self, ctx: BladesContext, name: str, outcome: Outcome, now: Situation) -> str:
        price = table_prose.price(outcome, ctx.content, now, personal=self.personal)
        return table_prose.labelled(name, price)

    def _explained(self, ctx: BladesContext, way: Outcome, now: Situation) -> Iterator[Line]:
        """Say what a choice's button has no room for."""
        label = self._label(ctx, way.name, way, now)
        if way.text or len(label) > _LONGEST_LABEL:
            yield Line(way.text or label, label=label if way.text else "")
        then = ctx.content.table(way.then)
        said = then and table_prose.chances(then, ctx.content, now, personal=self.personal)
        if then and said and not then.column:
            yield Line(said, label="Fortune" if then.has_plain_dice else way.name)

    def _about_faction(
        self, ctx: BladesContext, now: Situation, names: set[str], row: Row | None = None
    ) -> Iterator[Fact]:
        if faction := ctx.peek(Faction, self.faction_id):
            yield _named(faction)
        elif now.lacks_faction(names):
            yield Line("The GM names the faction.", "aside")
        elif row and row.ally:
            for unseen in allies(ctx):
                yield Line(f"{unseen.name} could ask, if you name them.", secret=True)

    def _roll_controls(self, ctx: BladesContext, table: Table, now: Situation) -> Iterator[Control]:
        if tables.names_a_faction(self.figures(table)):
            yield from picker.faction_menu(
                self, ctx.all(Faction), self.set_faction, self.faction_id
            )
            yield self.button("Name a faction", self.ask_faction)
        if table.rolls_action and self.dice is None:
            content = ctx.content
            choices = [
                Choice(content.label(a), a, chosen=a == self.action) for a in content.rollables
            ]
            yield self.menu("Pick an action", choices[:MENU_SIZE], self.set_action)
        waiting = now.lacks_faction(self.figures(table))
        yield self.button("Roll", self.roll_pressed, style=Style.MAIN, disabled=waiting)

    def _choice_controls(
        self, ctx: BladesContext, row: Row, ways: Sequence[Outcome], now: Situation
    ) -> Iterator[Control]:
        if tables.involves_a_faction(row):
            factions = allies(ctx) if row.ally else ctx.all(Faction)
            yield from picker.faction_menu(self, factions, self.set_faction, self.faction_id)
        leads_to = (ctx.content.table(way.then) for way in ways if way is not row)
        if then := next((each for each in leads_to if each and each.has_plain_dice), None):
            dice = (
                now.value(then.dice)
                if self.fortune_dice is None and then.dice
                else self.fortune_dice
            )
            pools = [Choice(f"Fortune on {n}d", n, chosen=n == dice) for n in FORTUNE_POOLS]
            yield self.menu("GM: the fortune dice", pools, self.set_dice)
        for way in ways:
            name, waiting = "Apply" if way is row else way.name, now.lacks_faction(way.names)
            is_idle = way is not row and now.empty_counter(way.change) is not None
            label = shortened(name if waiting else self._label(ctx, name, way, now), _LONGEST_LABEL)
            shown = (id_of(way, row), *paid(way, now))
            yield self.button(
                label, self.take, *shown, style=Style.MAIN, disabled=waiting or is_idle
            )
        if tables.involves_a_faction(row):
            yield self.button("Name a faction", self.ask_faction, new_row=True)

    def waits_on(self, ctx: BladesContext) -> Sequence[BladesCharacter | None]:
        who = self.character(ctx)
        if self.secret or not self.is_rolled:
            return [None if self.secret else who]
        if not self.picked:
            return [who if self.player_picks else None]
        row, now = self.rows(ctx)[0], self.situation(ctx)
        theirs = (
            way is not row and not tables.is_the_gms(way) and not now.lacks_faction(way.names)
            for way in self.ways(row, now)
        )
        # Only the GM knows whether there is a hidden ally.
        if not any(theirs) or (row.ally and not now.has_ally):
            return [None]
        return (
            [who] if who else [*(each for each in ctx.player_characters() if not each.away), None]
        )


class EntanglementCard(TableCard):
    kind = "entanglement"
    choice_is = "Way out"

    table: str = At.ENTANGLEMENT.value

    def byline(self, ctx: BladesContext) -> str:
        return "Entanglement"


class OverindulgenceCard(TableCard):
    kind = "overindulgence"
    player_picks = True

    table: str = At.OVERINDULGENCE.value
    personal: bool = True

    def byline(self, ctx: BladesContext) -> str:
        return f"{ctx.get(BladesCharacter, self.character_id).name} overindulged"

    @card_action()
    def pick(self, ctx: BladesContext, which: str) -> None:
        self.take_row(ctx, which)

    def pick_view(self, ctx: BladesContext, table: Table, now: Situation) -> Report:
        who = ctx.get(BladesCharacter, self.character_id)
        report = super().pick_view(ctx, table, now)
        return replace(report, title="Pick the price of overindulging", byline=who.name)


def _text(text: str) -> list[Fact]:
    return [Line(text)] if text else []


def _named(faction: Faction) -> Line:
    return Line(faction.name, label="Faction", secret=faction.hidden)
