"""What each button and menu on a table's card does."""

from dataclasses import replace
from typing import ClassVar

from bot.play.blades.context import BladesContext
from bot.play.blades.factions import picker
from bot.play.blades.sheet import teammates
from bot.play.blades.standing import held_claims
from bot.play.blades.tables.state import TableState
from bot.play.core.cards import card_action
from bot.play.core.facts import Line
from bot.play.core.handlers import HANDLERS, AskFirst, Stale
from bot.play.core.report import Form, Report, Target, dismissal
from bot.rules.blades import tables
from bot.rules.blades.packs.table_format import Outcome, Row
from bot.rules.blades.packs.vocabulary import Stat
from bot.rules.blades.tables import Situation
from bot.rules.refusal import require
from bot.rules.status import ALLIED
from bot.rules.words import signed
from bot.store.blades.claims import Claim
from bot.store.blades.downtime import Downtime
from bot.store.factions import Faction

FORTUNE_POOLS = range(6)
# The handler is named by its text, since downtime's activities import this module.
SHOW_DOWNTIME = "downtime.show"


def show_downtime(ctx: BladesContext) -> None:
    if card := HANDLERS[SHOW_DOWNTIME](ctx):
        ctx.also(card)


class TableActions(TableState):
    # The result has a line with this label, which names the choice that was made.
    choice_is: ClassVar[str] = "Choice"
    # The character's player picks among the rows, and not the GM.
    player_picks: ClassVar[bool] = False

    # An entanglement that follows a payoff leads on to downtime.
    leads_on: bool = False

    @card_action(toggle=True)
    def set_action(self, ctx: BladesContext, action: str) -> None:
        self._require_roller(ctx)
        self.action = ctx.content.rollable(action)

    @card_action()
    def roll_pressed(self, ctx: BladesContext, character_id: int = 0) -> Report | None:
        self._require_roller(ctx)
        table, now = self.find_table(ctx), self.situation(ctx)
        if self.is_rolled or now.lacks_faction(self.figures(table)):
            raise Stale
        require(self.action or not self.lacks_action(table), "Pick the action to roll first.")
        if not self.is_ready_to_roll(ctx):
            who = teammates.presser(ctx, character_id, self.target(self.roll_pressed))
            self.character_id = who.id
        self.roll(ctx)
        return self._after(ctx, self.picked or table.name, asked=bool(character_id))

    def _require_roller(self, ctx: BladesContext) -> None:
        if self.character_id:
            ctx.pressed_for(self.character_id)
        else:
            ctx.require_gm("roll this table")

    @card_action(toggle=True)
    def pick(self, ctx: BladesContext, which: str) -> None:
        """Pick a row that only asks its question, which is not worth a journal entry."""
        option = self._option(ctx, which)
        if not only_asks(self.rows(ctx)[option]):
            raise Stale
        self.land_on(ctx, option)

    @card_action()
    def take_row(self, ctx: BladesContext, which: str, asked: bool = False) -> Report | None:
        self.land_on(ctx, self._option(ctx, which))
        self._close_if_finished(ctx)
        return replace(dismissal("Done"), secret=self.secret) if asked else None

    def _close_if_finished(self, ctx: BladesContext) -> None:
        if self.finished:
            self.close()
            self.lead_on(ctx)

    def lead_on(self, ctx: BladesContext) -> None:
        """Post downtime's card, or a game by post would wait on nobody."""
        if self.leads_on and not self.secret and ctx.first(Downtime, under_way=True):
            self.keep_facts(ctx)
            self.leads_on = False
            show_downtime(ctx)

    def _option(self, ctx: BladesContext, which: str) -> int:
        """Check who picks, and find the row by its id or its position among those that fit."""
        if self.player_picks and self.character_id:
            ctx.pressed_for(self.character_id)
        else:
            ctx.require_gm("pick what happens")
        require(not self.picked, f"It is already {self.picked}.")
        rows = self.rows(ctx)
        option = next((n for n, row in enumerate(rows) if which in (row.id, str(n))), None)
        if option is None or not self.is_rolled:
            raise Stale
        return option

    @card_action(toggle=True)
    def set_dice(self, ctx: BladesContext, dice: int) -> None:
        ctx.require_gm("set the fortune dice")
        if dice not in FORTUNE_POOLS:
            raise Stale
        self.fortune_dice = dice

    @card_action(form=True)
    def ask_faction(self, ctx: BladesContext) -> Form:
        ctx.require_gm("name the faction")
        return picker.faction_form(self.target(self.name_faction))

    @card_action(toggle=True)
    def name_faction(self, ctx: BladesContext, *, faction: str) -> None:
        ctx.require_gm("name the faction")
        self.set_faction(ctx, ctx.find(Faction, faction).id)

    @card_action(toggle=True)
    def set_faction(self, ctx: BladesContext, faction_id: int) -> None:
        ctx.require_gm("name the faction")
        faction = ctx.get(Faction, faction_id)
        require(
            faction.status == ALLIED or not (self.picked and self.rows(ctx)[0].ally),
            f"Only a faction at status {signed(ALLIED)} asks this, and {faction.name} is at "
            f"{signed(faction.status)}.",
        )
        self.faction_id = faction.id

    @card_action()
    def take(
        self, ctx: BladesContext, key: str, coin: int, rep: int, *answers: int
    ) -> Report | None:
        """Take a choice at the price in `coin` and `rep` that its button showed."""
        if self.character_id:
            ctx.pressed_for(self.character_id)
        ctx.require_player("answer this card")
        if not self.picked:
            raise Stale
        row, now = self.rows(ctx)[0], self.situation(ctx)
        way = next((each for each in self.ways(row, now) if id_of(each, row) == key), None)
        if way is None or paid(way, now) != (coin, rep):
            changed = Line("The card now shows the price as it stands. Nothing was paid.")
            return Report("Things have changed", [changed], private=True)
        if way is row or tables.is_the_gms(way):
            ctx.require_gm("make that choice", "Players can pay a price, or suffer it.")
        require(not now.lacks_faction(way.names), "The GM must first name the faction.")

        again: tuple[object, ...] = (key, coin, rep)
        left = list(answers)
        who = self.character(ctx)
        if now.asks_for_character(way):
            who = teammates.presser(ctx, left.pop(0) if left else 0, self.target(self.take, *again))
            again = (*again, who.id)
            now = replace(now, sheet=ctx.sheet(who))
        if way is not row:
            short = not self.personal and now.crew.coin < coin
            give = "Give it coin with /crew coin, or make" if short else "Make"
            now.check_affordable(way.change, f"{give} another choice.")
        claim = None
        if Stat.CLAIM in way.targets and now.has_claim:
            claim = _claim_to_give(ctx, left[0] if left else 0, self.target(self.take, *again))

        self.character_id = who.id if who else None
        if way is not row:
            ctx.tell(Line(way.name, label=self.choice_is))
        self.carry_out(ctx, row, way, claim)
        headline = self.picked if way is row else f"{self.picked}: {way.name}"
        return self._after(ctx, headline, asked=bool(answers))

    def _after(self, ctx: BladesContext, headline: str, *, asked: bool) -> Report | None:
        self._close_if_finished(ctx)
        ctx.entry.headline = headline
        return replace(dismissal("Done"), secret=self.secret) if asked else None


def only_asks(row: Row) -> bool:
    return bool(row.choices) and not row.does_something


def id_of(way: Outcome, row: Row) -> str:
    return "0row" if way is row else way.id or str(row.choices.index(way))


def paid(way: Outcome, now: Situation) -> tuple[int, int]:
    amounts = now.amounts(way.change)
    return -amounts.get(Stat.COIN, 0), -amounts.get(Stat.REP, 0)


def _claim_to_give(ctx: BladesContext, claim_id: int, again: Target) -> Claim:
    """Return the claim to give up, or first ask by a private question that calls `again`."""
    held = held_claims(ctx)
    if claim_id:
        return ctx.get(Claim, claim_id)
    if len(held) == 1:
        return held[0]
    more = "For one that is not listed, the GM uses /claim lose."
    raise AskFirst("Give up which claim?", again, {each.id: each.name for each in held}, more)
