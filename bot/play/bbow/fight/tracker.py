"""The fight's tracker message, and the GM's private view of it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.play.bbow import phrases, turns
from bot.play.bbow.context import BbowContext
from bot.play.bbow.fight import departures
from bot.play.bbow.lineup import Entrant, lineup
from bot.play.bbow.turns import TurnCard
from bot.play.core import marks
from bot.play.core.cards import Card
from bot.play.core.facts import Line, LineStyle
from bot.play.core.handlers import digest, handler
from bot.play.core.pages import page_of
from bot.play.core.report import Choice, Control, RefusalWithButtons, Report, Style, Tone
from bot.rules.bbow import fight as rules
from bot.rules.bbow.attack import Defence, defences
from bot.rules.bbow.fight import default_side
from bot.rules.bbow.magic import casts_again_in
from bot.rules.bbow.techniques import Technique
from bot.rules.words import counted, shortened
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.fights import FighterRow, Leaving

_NPCS_A_PAGE = 10
_FIGHTERS_A_PAGE = 25


class TrackerCard(Card):
    kind = "bbow-fight"
    pending = False
    shows_cancel = False

    # The number of rounds is set when the fight ends.
    rounds: int = 0

    def view(self, ctx: BbowContext) -> Report:
        if not self.is_open or ctx.fight is None:
            return Report("The fight is over", byline=f"Round {self.rounds}", tone=Tone.SPENT)
        entrants, acting = lineup(ctx), ctx.fight.turn_id
        at = next((n for n, entrant in enumerate(entrants) if entrant.character_id == acting), 0)
        first = max(0, min(at, len(entrants) - phrases.MOST_LISTED))
        shown = entrants[first : first + phrases.MOST_LISTED]
        facts, controls = _lines(ctx, shown), turns.buttons(ctx, entrants)
        if len(shown) < len(entrants):
            facts.append(Line(f"And {len(entrants) - len(shown)} more."))
            controls.append(everyone.button("Everyone"))
        controls.append(show_npcs.button("GM"))
        return Report(
            turns.headline(ctx),
            facts,
            byline=f"Fight · Round {ctx.fight.round}",
            tone=Tone.WAITING,
            controls=controls,
            footer=turns.next_step(ctx, entrants),
        )

    def may_cancel(self, ctx: BbowContext) -> bool:
        return False


def tracker(ctx: BbowContext) -> TrackerCard:
    """Return the card of the fight under way, or refuse if there is none."""
    turns.under_way(ctx)
    (card,) = TrackerCard.open_ones(ctx)
    return card


def show(ctx: BbowContext) -> TrackerCard:
    shown = tracker(ctx).repost(ctx)
    for card in TurnCard.open_ones(ctx):
        # An imported card has no message yet.
        if card.row.message_id is None:
            card.repost(ctx)
    return shown


@handler("bbow.fight.everyone", "reads")
def everyone(ctx: BbowContext) -> Report:
    return replace(turn_everyone(ctx), replaces=False)


@handler("bbow.fight.everyone.page", "reads")
def turn_everyone(ctx: BbowContext, page: int = 1) -> Report:
    turns.under_way(ctx)
    shown = page_of(lineup(ctx), page, _FIGHTERS_A_PAGE, turn_everyone)
    return shown.report("Everyone in the fight", _lines(ctx, shown.items), private=True)


def _lines(ctx: BbowContext, entrants: Sequence[Entrant]) -> list[Line]:
    rows = {row.character_id: row for row in ctx.fighters(p.character_id for p in entrants)}
    return [line for each in entrants for line in _fighter(ctx, rows[each.character_id])]


def _fighter(ctx: BbowContext, row: FighterRow) -> list[Line]:
    who, fight = ctx.character_of(row), turns.under_way(ctx)
    sheet, name = ctx.sheet_of(who), marks.name(who.name)
    if row.side != default_side(not who.npc):
        name += f" ({shortened(row.side, 12)})"
    if row.left_by or sheet.is_down:
        return [Line(f"{name}: {turns.LEFT[row.left_by] if row.left_by else 'down'}", "aside")]
    gauges = [str(g) for g in (phrases.wounds(sheet), phrases.dire_wounds(who, sheet)) if g.value]
    gauges += [phrases.conditions_in_brief(sheet)] if sheet.conditions else []
    details = [Line(" · ".join(gauges), "detail")] if gauges else []
    if row.points is None:
        return [Line("waits for the next round", label=name), *details]
    left = defences(sheet, ctx.rules, dodged=row.dodged, parried=row.parried)
    dodged, parried = Defence.DODGE not in left, Defence.PARRY not in left
    states = {
        "no action": sheet.held_by or not rules.has_action(row.points, ctx.rules),
        "defences used": dodged and parried,
        "dodge used": dodged and not parried,
        "parry used": parried and not dodged,
        "owes an action": row.owes_action,
        "mana drought": casts_again_in(fight.round, row.drought_round),
    }
    parts = [f"Points {row.points}", *(word for word, holds in states.items() if holds)]
    style: LineStyle = "done" if row.acted else "plain"
    style = "current" if row.character_id == fight.turn_id else style
    return [Line(" · ".join(parts), style, name), *details]


@handler("bbow.fight.npcs", "reads")
def show_npcs(ctx: BbowContext) -> Report:
    return replace(_npcs(ctx), replaces=False)


def _npcs(ctx: BbowContext, page: int = 1) -> Report:
    ctx.require_gm("see the NPCs' numbers")
    down = departures.beaten(ctx)
    standing = sorted(entrant for entrant in lineup(ctx) if entrant.npc and entrant.stands)
    shown = page_of(standing, page, _NPCS_A_PAGE, turn_npcs)
    npcs = ctx.load(each.character_id for each in shown.items)
    facts = [line for who in npcs for line in _npc_lines(ctx, who)]
    controls: list[Control] = []
    if choices := [Choice(entrant.name, entrant.character_id) for entrant in shown.items]:
        for how in Leaving:
            controls.append(remove.menu(f"Have some {how}", choices, how, most=len(choices)))
    controls.append(refresh.button("Refresh"))
    if down:
        facts.append(Line(phrases.names(down), label="Beaten"))
        facts.append(Line("Clearing deletes their sheets, and /undo brings them back.", "aside"))
        label = f"Clear {counted(len(down), 'beaten NPC')}"
        controls.append(clear.button(label, _stamp(down), style=Style.DANGER))
    return shown.report(
        f"{counted(len(standing), 'NPC')} standing" if ctx.fight else "Beaten NPCs",
        facts or [Line("There are none.")],
        controls=controls,
        byline=turns.headline(ctx) if ctx.fight else "",
        secret=True,
    )


turn_npcs = handler("bbow.fight.npcs.page", "reads")(_npcs)
refresh = handler("bbow.fight.npcs.refresh", "reads")(_npcs)


def _npc_lines(ctx: BbowContext, who: BbowCharacter) -> list[Line]:
    sheet = ctx.sheet_of(who)
    return [
        Line(f"Armour {sheet.armour}", label=marks.name(who.name)),
        Line(f"{phrases.wounds(sheet)} · Dire Wounds {sheet.dire_wounds}/{sheet.limit}", "detail"),
        *(Line(sheet.label(each), "detail") for each in Technique if sheet.active_rank(each)),
    ]


@handler("bbow.fight.npcs.leave")
def remove(ctx: BbowContext, how: Leaving, *character_ids: int) -> Report:
    ctx.require_gm("have an NPC flee or yield")
    leaving = [ctx.get(BbowCharacter, each) for each in character_ids]
    told = departures.remove(ctx, leaving, how)
    ctx.also(told)
    ctx.entry.headline = told.title
    # A secret reply would keep the entry out of the players' log.
    return replace(_npcs(ctx), secret=False, private=True)


def _stamp(characters: Sequence[BbowCharacter]) -> int:
    """Digest the ids, which would not fit in a button. Posted buttons hold this in decimal."""
    return int(digest(" ".join(str(who.id) for who in characters)), 16)


@handler("bbow.fight.npcs.clear")
def clear(ctx: BbowContext, stamp: int) -> Report:
    ctx.require_gm("clear beaten NPCs")
    down = departures.beaten(ctx)
    if stamp != _stamp(down) or not down:
        raise RefusalWithButtons(
            "Who is beaten has changed since that list.", show_npcs.button("See it again")
        )
    departures.farewell(ctx, down)
    ctx.delete_all(down)
    ctx.tell(Line(phrases.names(down)))
    return ctx.report_deleted(
        f"{counted(len(down), 'beaten NPC')} cleared", "them", private=True, replaces=True
    )
