"""Whose turn it is, the card that says so, and how a turn is spent and passes to the next."""

from collections.abc import Collection, Sequence

from bot.play.bbow import turn_actions
from bot.play.bbow.context import BbowContext
from bot.play.bbow.lineup import Entrant, Turn, foes, is_decided, lineup, present_ids
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.cards import Card, card_action
from bot.play.core.facts import Fact, Line
from bot.play.core.report import Button, Choice, Control, Report, Section, Style, Target, Tone
from bot.rules.bbow import fight as rules
from bot.rules.bbow.techniques import Technique
from bot.rules.refusal import Refusal, require
from bot.rules.words import counted
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.fights import Fight, FighterRow, Leaving

# The `fight` package imports this module, so its handlers are known here by name alone.
NEXT, END = "bbow.fight.next", "bbow.fight.end"
LEFT = {Leaving.FLEE.value: "fled", Leaving.YIELD.value: "yielded"}


def under_way(ctx: BbowContext) -> Fight:
    """Return the fight, or refuse if there is none."""
    if ctx.fight is None:
        raise Refusal("There is no fight under way. The GM starts one with /fight start.")
    return ctx.rely_on(ctx.fight, "round")


def current(ctx: BbowContext) -> FighterRow | None:
    return ctx.fighter_row(ctx.fight.turn_id) if ctx.fight and ctx.fight.turn_id else None


def why_unable(ctx: BbowContext, who: BbowCharacter) -> str:
    """Say why a character can't attack or cast, if they can't."""
    sheet = ctx.sheet_of(who)
    if sheet.is_down:
        over = counted(sheet.dire_wounds - sheet.limit + 1, "Dire Wound")
        over = "them" if who.npc else over
        return f"{who.name} is down, and can't act until a spell or the GM heals {over}."
    return f"{who.name} has no action while {sheet.held_by.name} lasts." if sheet.held_by else ""


def require_able(ctx: BbowContext, who: BbowCharacter) -> None:
    if why := why_unable(ctx, who):
        raise Refusal(why)


def require_current(ctx: BbowContext, turn: Turn) -> None:
    if Turn.of(ctx.get(Fight, turn.fight_id)) != turn:
        raise Refusal(f"That turn has passed. Now: {headline(ctx)}. See /fight show.")


def actor(ctx: BbowContext, typed: str) -> BbowCharacter:
    """Return whom a command acts as. A GM with no character acts as the NPC whose turn it is."""
    if not typed and ctx.is_gm and (row := current(ctx)) and not ctx.active_character():
        who = ctx.character_of(row)
        typed = who.name if who.npc else ""
    return ctx.character(typed)


def headline(ctx: BbowContext) -> str:
    """Say where the fight stands, such as “Kestrel's turn”."""
    fight = ctx.fight
    assert fight is not None
    if acting := current(ctx):
        return f"{ctx.character_of(acting).name}'s turn"
    if fight.halted and is_decided(lineup(ctx)):
        return "The fight is decided"
    return f"Round {fight.round} is over"


def buttons(ctx: BbowContext, entrants: Sequence[Entrant]) -> list[Control]:
    """Offer Next while a turn or a round can follow, and End once one side is left."""
    fight = ctx.fight
    assert fight is not None
    onward = Button(
        "Next", Turn.of(fight).target(NEXT), Style.PLAIN if fight.turn_id else Style.MAIN
    )
    if not is_decided(entrants):
        return [onward]
    end = Button("End", Target(END, (fight.id,)), Style.DANGER)
    return [end] if fight.halted else [onward, end]


class ActionCard(Card):
    """The card of an attack, a casting roll or a spell."""

    character_id: int
    # This is the only target or, of several, the one whose answer the card waits for.
    target_id: int | None = None
    target_ids: Sequence[int] = ()
    # This turn passes when the action is resolved.
    turn: Turn | None = None

    @property
    def awaits_defence(self) -> bool:
        return False

    @property
    def aimed_at(self) -> list[int]:
        return list(self.target_ids or filter(None, [self.target_id]))

    def aim_at(self, ctx: BbowContext, *target_ids: int) -> None:
        self.target_id, self.target_ids = None, list(dict.fromkeys(target_ids))
        require(
            len(self.targets(ctx)) == len(self.target_ids),
            "One of those targets is no longer in play. Choose again.",
        )

    def actor(self, ctx: BbowContext) -> BbowCharacter:
        return ctx.get(BbowCharacter, self.character_id)

    def targets(self, ctx: BbowContext) -> list[BbowCharacter]:
        return [who for who in ctx.load(self.aimed_at) if not who.retired]

    def pass_turn(self, ctx: BbowContext) -> None:
        finish(ctx, self.turn)
        self.turn = None

    def cancelled(self, ctx: BbowContext) -> None:
        give_back(ctx, self.turn)

    def abandon(self, ctx: BbowContext) -> None:
        """Make sure that it changes nobody, because its fight is over."""
        self.withdraw(ctx)


def undefended(ctx: BbowContext, character_ids: Collection[int]) -> ActionCard | None:
    """Return an attack or a spell that waits for the defence of one of these characters."""
    waiting = (card for card in ActionCard.open_ones(ctx) if card.awaits_defence)
    return next((card for card in waiting if set(card.aimed_at) & set(character_ids)), None)


def next_step(ctx: BbowContext, entrants: Sequence[Entrant]) -> str:
    """Say what follows the last turn of a round."""
    if ctx.fight is None or ctx.fight.turn_id or ctx.fight.halted:
        return ""
    if undefended(ctx, present_ids(entrants)):
        return "Upkeep waits until the open attack is answered."
    return "The GM presses Next for upkeep."


class TurnCard(Card):
    """The card of one turn. It closes with the turn, so the lowest Next always works."""

    kind = "bbow-turn"
    goes_stale = False
    shows_cancel = False

    turn: Turn
    title: str
    # A round's first card also shows the upkeep and the action points that led to it.
    upkeep: Sequence[Fact] = ()
    points: Sequence[Fact] = ()
    target_id: int | None = None

    def view(self, ctx: BbowContext) -> Report:
        parts = (Section("Upkeep", self.upkeep), Section("Action points", self.points))
        byline = f"Round {self.turn.round}" if self.turn.character_id else "Fight"
        report = Report(self.title, self.log, byline, Tone.SPENT)
        report.sections = [part for part in parts if part.facts]
        if self.is_open and ctx.fight:
            entrants, report.title = lineup(ctx), headline(ctx)
            report.tone = Tone.WAITING
            report.controls = buttons(ctx, entrants)
            report.footer = next_step(ctx, entrants)
            if (row := current(ctx)) and not row.acted:
                targets = self.menu("Target", self.foes(entrants, row), self.aim)
                turn_actions.offer(ctx, report, self.turn, row, targets)
        return report

    def foes(self, entrants: Sequence[Entrant], row: FighterRow) -> list[Choice]:
        return foes(entrants, row.side, self.target_id or row.last_target_id)

    @card_action(toggle=True)
    def aim(self, ctx: BbowContext, target_id: int) -> None:
        ctx.pressed_for(self.turn.character_id)
        self.target_id = target_id

    def waits_on(self, ctx: BbowContext) -> list[BbowCharacter | None]:
        row = current(ctx)
        if row is None:
            return [] if undefended(ctx, present_ids(lineup(ctx))) else [None]
        # Once they have acted, it is the card of their attack or spell that waits.
        return [] if row.acted else [ctx.character_of(row)]

    @card_action()
    def cancel(self, ctx: CampaignContext) -> None:
        raise Refusal("A turn can't be cancelled. Pass it with /fight next.")


def announce(ctx: BbowContext) -> TurnCard:
    """Post the card of the turn now. A command that passes several posts only the last."""
    turn, title = Turn.of(under_way(ctx)), headline(ctx)
    for card in TurnCard.open_ones(ctx):
        if card.just_posted(ctx):
            card.turn, card.title = turn, title
            return card
        card.close()
    return TurnCard(turn=turn, title=title).post(ctx)


def spend_action(ctx: BbowContext, who: BbowCharacter) -> Turn | None:
    """Spend the action, and return the turn to pass afterwards. Out of turn, only warn."""
    row, acting = ctx.fighter(who), current(ctx)
    if row is None or ctx.fight is None:
        if (left := ctx.fighter_row(who.id)) and left.left_by:
            said = f"{who.name} has {LEFT[left.left_by]}, so this is outside the fight."
            ctx.tell(Line(said, "warning"))
        return None
    if row is acting and not row.acted:
        row.acted = True
        ctx.rely_on(ctx.fight, "turn_id")
        return Turn.of(ctx.fight)
    if row is acting:
        why = "their action is spent"
    else:
        why = f"it is {ctx.character_of(acting).name}'s turn" if acting else "the round is over"
    ctx.tell(Line(f"{who.name} acts out of turn: {why}.", "warning"))
    return None


def give_back(ctx: BbowContext, turn: Turn | None) -> None:
    """Give back the action of a cancelled attack or spell, if its turn has not passed."""
    if ctx.fight and turn == Turn.of(ctx.fight) and (row := current(ctx)):
        row.acted = False


def finish(ctx: BbowContext, turn: Turn | None) -> None:
    """Pass `turn` if it is still the current one."""
    if ctx.fight and turn == Turn.of(ctx.fight):
        advance(ctx)
    elif ctx.fight and not ctx.fight.turn_id:
        # The end of the round may have waited for this action, and now waits on the GM.
        for card in TurnCard.open_ones(ctx):
            card.redraw(ctx)


def advance(ctx: BbowContext) -> TurnCard:
    """End the current turn, if there is one, and give the next."""
    fight = under_way(ctx)
    if acting := current(ctx):
        acting.acted = True
    fight.turn_id = None
    for entrant in [] if fight.halted else lineup(ctx):
        if entrant.acted or not entrant.stands or entrant.points is None:
            continue
        if not rules.has_action(entrant.points, ctx.rules):
            continue
        row = ctx.fighter_row(entrant.character_id)
        assert row is not None
        if why := why_unable(ctx, ctx.character_of(row)):
            row.acted = True
            ctx.tell(Line(why))
        elif row.owes_action:
            _pay_action(ctx, row)
        else:
            fight.turn_id = ctx.rely_on(row, "left_by").character_id
            break
    return announce(ctx)


def skip_if_unable(ctx: BbowContext) -> None:
    """Pass the turn if its holder can no longer take it."""
    acting = current(ctx)
    if acting is None:
        return
    if acting.owes_action and not acting.acted:
        _pay_action(ctx, acting)
    elif not (acting.left_by or why_unable(ctx, ctx.character_of(acting))):
        return
    advance(ctx)


def _pay_action(ctx: BbowContext, row: FighterRow) -> None:
    row.owes_action, row.acted = False, True
    who = ctx.character_of(row)
    cause = "" if who.has_secret_ranks else f" to {Technique.STEEL_WALL}"
    ctx.tell(Line(f"{who.name} loses this action{cause}."))
