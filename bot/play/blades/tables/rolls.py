"""The ways in which a table comes to be rolled."""

from collections.abc import Sequence

from bot.play.blades.context import BladesContext
from bot.play.blades.tables.card import TableCard, card_for
from bot.rules import limits, names
from bot.rules.blades import tables
from bot.rules.blades.crew import CrewSheet
from bot.rules.blades.packs.vocabulary import At
from bot.rules.counters import Counter
from bot.rules.refusal import Refusal, require, within
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.downtime import Downtime


def table_names(ctx: BladesContext) -> list[str]:
    listed = (table for table in ctx.content.tables.values() if table.listed)
    return [t.name for t in listed if ctx.is_gm or tables.is_open_to_players(t, ctx.content)]


def roll_named(
    ctx: BladesContext, typed: str, dice: int | None, action: str, character: str, secret: bool
) -> TableCard:
    content = ctx.content
    known = ((table.name, table) for table in content.tables.values() if table.listed)
    table = names.match(typed, known, "table", hint="A pack adds tables: see /pack add.")
    if secret or not tables.is_open_to_players(table, content):
        ctx.require_gm(f"roll {table.name}")
    require(dice is None or table.dice, f"{table.name} rolls no dice. Leave dice out.")
    within("The dice", dice or 0, 0, limits.POOL)
    require(not action or table.rolls_action, f"{table.name} rolls no action. Leave action out.")
    is_own = character or action or table.at in tables.PERSONAL or not ctx.is_gm
    card = card_for(table, ctx.character(character).id if is_own else None, secret=secret)
    card.dice, card.action = dice, content.rollable(action) if action else None
    card.roll(ctx)
    return card.send(ctx)


def entanglement(
    ctx: BladesContext,
    *,
    secret: bool = False,
    use: Sequence[str] = (),
    crew: CrewSheet | None = None,
) -> TableCard:
    """Roll the entanglement after a score. The caller has checked who may."""
    ctx.crew()
    if (table := ctx.content.table(At.ENTANGLEMENT)) is None:
        raise Refusal("This game has no entanglements.")
    card = card_for(table, secret=secret)
    card.leads_on = ctx.first(Downtime, under_way=True) is not None
    card.roll(ctx, use=use, crew=crew)
    return card.send(ctx)


def overindulge(ctx: BladesContext, who: BladesCharacter) -> None:
    """Post the price of overindulging. The caller has taken its own facts."""
    if table := ctx.content.table(At.OVERINDULGENCE):
        card = card_for(table, who.id)
        card.roll(ctx)
        card.send(ctx)


def offer(ctx: BladesContext, step: At) -> None:
    """Post each table of this step. One that would roll or change anything waits for a press."""
    for table in ctx.content.tables_at(step):
        card = card_for(table)
        if not table.dice and not any(row.does_something for row in table.rows):
            card.roll(ctx)
        card.send(ctx)


def counter_filled(ctx: BladesContext, counter: Counter, times: int) -> None:
    """Apply a counter's `full`. It gets a card only if it must ask for a character or a faction."""
    card = TableCard(table=counter.name, filled=times, character_id=counter.character_id)
    card.roll(ctx)
    if not card.finished:
        card.post(ctx)
