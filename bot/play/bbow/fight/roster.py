"""Starting a fight, and coming into it."""

from collections.abc import Sequence

from bot.play.bbow import phrases, turns
from bot.play.bbow.context import BbowContext
from bot.play.bbow.fight import departures, initiative
from bot.play.bbow.fight.tracker import TrackerCard
from bot.play.bbow.lineup import lineup, named
from bot.play.core import marks
from bot.play.core.campaign_context import require_in_play
from bot.play.core.facts import Line
from bot.play.core.handlers import handler
from bot.play.core.report import (
    MENU_SIZE,
    Choice,
    Form,
    FormField,
    Report,
    Result,
    Style,
    dismissal,
)
from bot.rules import names
from bot.rules.bbow.fight import NPCS, PLAYERS, default_side
from bot.rules.refusal import require
from bot.rules.words import listed
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.fights import Fight, FighterRow

_MOST_IN_HEADLINE = 8


@handler("bbow.fight.pick", "reads")
def start(ctx: BbowContext, *, fighters: str = "") -> Result:
    _require_may_start(ctx)
    if fighters:
        return _begin(ctx, named(ctx, fighters))
    controls = [everyone_picked.button("Everyone", style=Style.MAIN), choose.button("Choose")]
    return Report("Who fights?", [Line(phrases.names(_able(ctx)))], controls=controls, private=True)


def _require_may_start(ctx: BbowContext) -> None:
    ctx.require_gm("start a fight")
    require(
        ctx.fight is None,
        "A fight is already under way. /fight add brings someone in, and /fight end finishes it.",
    )


def _able(ctx: BbowContext) -> list[BbowCharacter]:
    """List those who could fight, which leaves out the beaten NPCs of earlier fights."""
    beaten = set(departures.beaten(ctx))
    able = [who for who in ctx.all(BbowCharacter, ~BbowCharacter.retired) if who not in beaten]
    require(len(able) > 1, "A fight needs two characters. Make an opponent with /npc create.")
    return able


@handler("bbow.fight.choose", "form")
def choose(ctx: BbowContext) -> Form:
    _require_may_start(ctx)
    everyone = _able(ctx)
    offered = sorted(everyone, key=lambda who: (who.npc, -who.id if who.npc else 0))[:MENU_SIZE]
    choices = [Choice(who.name, who.id, default_side(not who.npc), not who.npc) for who in offered]
    hint = "For others, use the fighters option" if len(offered) < len(everyone) else ""
    field = FormField("fighters", "Fighters", "", hint, True, choices=choices, most=MENU_SIZE)
    return Form("Who fights?", picked.target(), [field])


@handler("bbow.fight.start")
def picked(ctx: BbowContext, *from_menu: int, fighters: Sequence[int] = ()) -> Report:
    """Start with the form's fighters, or with those of a menu that 0.2.0 posted."""
    ids = sorted(fighters or from_menu)
    return _begin_picked(ctx, [ctx.get(BbowCharacter, each) for each in ids])


@handler("bbow.fight.start-all")
def everyone_picked(ctx: BbowContext) -> Report:
    return _begin_picked(ctx, _able(ctx))


def _begin_picked(ctx: BbowContext, characters: Sequence[BbowCharacter]) -> Report:
    _require_may_start(ctx)
    ctx.outbox.further.insert(0, _begin(ctx, characters))
    return dismissal("The fight has started")


def _begin(ctx: BbowContext, characters: Sequence[BbowCharacter]) -> TrackerCard:
    require(len(characters) > 1, "A fight needs two fighters or more. Put commas between them.")
    ctx.load(who.id for who in characters)
    ctx.add(Fight())
    rows = _enter(ctx, characters)
    card = TrackerCard().post(ctx)
    first_turn = initiative.open_round(ctx, rows)
    if len({row.side for row in rows}) == 1:
        how = marks.code("/fight add character: side:")
        ctx.tell(Line(f"Everyone is on one side. Move someone to another with {how}.", "warning"))
    first_turn.keep_facts(ctx)
    ctx.entry.headline = f"A fight starts: {phrases.names(characters, _MOST_IN_HEADLINE)}"
    return card


def _enter(ctx: BbowContext, characters: Sequence[BbowCharacter]) -> list[FighterRow]:
    fight = turns.under_way(ctx)
    for who in characters:
        require_in_play(who)
    departures.require_no_attack_waits(ctx, {who.id for who in characters})
    rows = [
        FighterRow(fight_id=fight.id, character_id=who.id, side=default_side(not who.npc))
        for who in map(ctx.rely_on, characters)
    ]
    ctx.add_all(rows)
    return rows


def sides(ctx: BbowContext) -> list[str]:
    return list(dict.fromkeys([PLAYERS, NPCS, *(entrant.side for entrant in lineup(ctx))]))


def add(ctx: BbowContext, character: str, side: str) -> Report:
    _require_may_add(ctx)
    return _bring_in(ctx, named(ctx, character), side)


@handler("bbow.fight.join")
def join(ctx: BbowContext, first_id: int, last_id: int) -> Report:
    """Bring in the copies that one /npc create made."""
    _require_may_add(ctx)
    made = ctx.all(BbowCharacter, BbowCharacter.id.between(first_id, last_id))
    return _bring_in(ctx, made or [ctx.get(BbowCharacter, first_id)], "")


def _require_may_add(ctx: BbowContext) -> None:
    ctx.require_gm("bring someone into a fight")
    turns.under_way(ctx)


def _bring_in(ctx: BbowContext, characters: Sequence[BbowCharacter], side: str) -> Report:
    rows = ctx.fighters(who.id for who in characters)
    known, were_in = {row.character_id for row in rows}, [row for row in rows if not row.left_by]
    all_were_in = len(were_in) == len(characters)
    require(characters, "Name who joins the fight.")
    first = characters[0].name
    require(side or not all_were_in, f"{first} is already in the fight. Give a side to move them.")
    if side:
        in_use = {names.fold(each): each for each in sides(ctx)}
        side = in_use.get(names.fold(side)) or names.clean_name(side, "A side's name")
    rows += _enter(ctx, [who for who in characters if who.id not in known])
    rows = rows if side else [row for row in rows if row.left_by or row.character_id not in known]
    for row in rows:
        row.left_by, row.side = None, side or row.side
    moved = [ctx.character_of(row) for row in rows]
    if len(moved) > 1:
        ctx.tell(Line(phrases.names(moved)))
    ctx.tell(Line(listed(dict.fromkeys(row.side for row in rows)), label="Side"))
    initiative.roll_late(ctx, rows)
    if len(moved) > 1:
        title = f"{len(moved)} {'change sides' if all_were_in else 'join the fight'}"
    else:
        title = f"{moved[0].name} {'changes sides' if all_were_in else 'joins the fight'}"
    return ctx.report(title)
