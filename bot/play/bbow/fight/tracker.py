"""The tracker: the one message that shows a fight, and keeps itself current."""

from bot.play.bbow import phrases, turns
from bot.play.bbow.fight import npcs
from bot.play.bbow.table import BbowTable
from bot.play.bbow.turns import TurnCard
from bot.play.core.cards import Card
from bot.play.core.facts import Line
from bot.play.core.presses import press
from bot.play.core.report import Report, Tone
from bot.rules.bbow import fight as rules
from bot.rules.bbow.attack import Defence, defences
from bot.rules.bbow.fight import default_side
from bot.rules.words import shortened
from bot.store.bbow.fights import FighterRow

# So that it fits one message, which is all that an edit can change.
_MOST_FIGHTERS = 16
_LONGEST_NAME = 32


class TrackerCard(Card):
    kind = "bbow-fight"
    family = "BBOW"
    pending = False
    shows_cancel = False

    # Set when the fight ends.
    rounds: int = 0

    def view(self, table: BbowTable) -> Report:
        if not self.is_open or table.fight is None:
            return Report("The fight is over", byline=f"Round {self.rounds}", tone=Tone.SPENT)
        rows, acting = _listed(table), turns.current(table)
        first = max(0, min(rows.index(acting) if acting else 0, len(rows) - _MOST_FIGHTERS))
        shown, controls = rows[first : first + _MOST_FIGHTERS], turns.buttons(table)
        facts = [_line(table, row) for row in shown]
        if len(shown) < len(rows):
            facts.append(Line(f"And {len(rows) - len(shown)} more."))
            controls.append(everyone.button("Everyone"))
        controls.append(npcs.show.button("GM"))
        return Report(
            turns.headline(table),
            facts,
            byline=f"Fight · Round {table.fight.round}",
            tone=Tone.WAITING,
            controls=controls,
            footer="" if acting or table.fight.halted else "The GM's Next runs upkeep.",
        )

    def may_cancel(self, table: BbowTable) -> bool:
        return False


def tracker(table: BbowTable) -> TrackerCard:
    turns.under_way(table)
    (card,) = TrackerCard.open_ones(table)
    return card


def show(table: BbowTable) -> TrackerCard:
    shown = tracker(table).repost(table)
    for card in TurnCard.open_ones(table):
        # As after an import.
        if card.row.message_id is None:
            card.repost(table)
    return shown


@press("bbow.fight.everyone", "reads")
def everyone(table: BbowTable) -> Report:
    turns.under_way(table)
    return Report("Everyone in the fight", [_line(table, r) for r in _listed(table)], private=True)


def _listed(table: BbowTable) -> list[FighterRow]:
    """In acting order, and then those who are out of it."""

    def place(row: FighterRow) -> tuple[bool, tuple[int, int, bool]]:
        fighter = turns.as_fighter(table, row)
        is_out = bool(row.left_by) or fighter.sheet.is_down or row.points is None
        return is_out, rules.precedence(fighter, row.points or 0)

    return sorted(table.fighters, key=place)


def _line(table: BbowTable, row: FighterRow) -> Line:
    who, fight = table.character_of(row), turns.under_way(table)
    sheet, name = table.sheet_of(who), phrases.brief_name(who.name, _LONGEST_NAME)
    if row.side != default_side(not who.npc):
        name += f" ({shortened(row.side, _LONGEST_NAME // 2)})"
    if row.left_by or sheet.is_down:
        return Line(f"{name}: {turns.LEFT[row.left_by] if row.left_by else 'down'}", "aside")
    # On a line of its own, and only for the hurt: one long line wraps on a phone.
    gauges = [str(g) for g in (phrases.wounds(sheet), phrases.dire_wounds(who, sheet)) if g.value]
    hurt = f"\n└ {' · '.join(gauges)}" if gauges else ""
    if row.points is None:
        return Line(f"waits for the next round{hurt}", label=name)
    left = defences(sheet, table.rules, dodged=row.dodged, parried=row.parried)
    dodged, parried = Defence.DODGE not in left, Defence.PARRY not in left
    states = {
        "no action": not rules.has_action(row.points, table.rules),
        "defences used": dodged and parried,
        "dodge used": dodged and not parried,
        "parry used": parried and not dodged,
        "owes an action": row.owes_action,
        "mana drought": row.drought_round in (fight.round, fight.round - 1),
    }
    parts = [f"Points {row.points}", *(word for word, holds in states.items() if holds)]
    if row.character_id == fight.turn_id:
        name = f"▶ {name}"
    elif row.acted:
        name = f"✓ {name}"
    return Line(" · ".join(parts) + hurt, label=name)
