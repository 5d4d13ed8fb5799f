"""The GM's private side of the tracker, and taking characters off the table for good."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

from bot.play.bbow import phrases, turns
from bot.play.bbow.magic.casts import CastCard
from bot.play.bbow.sheet.clarity import ClarityCard
from bot.play.bbow.table import BbowTable
from bot.play.bbow.wounds import WoundingCard
from bot.play.core import cards
from bot.play.core.facts import Line
from bot.play.core.pages import page_of
from bot.play.core.presses import press
from bot.play.core.report import Report, Stuck, Style, Tone
from bot.rules.bbow.techniques import Technique
from bot.rules.words import counted, listed, shortened
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.fights import Leaving

_PAGE = 10
_LONGEST_NAME = 32


def beaten(table: BbowTable) -> list[BbowCharacter]:
    """The NPCs who are down, in this fight or from an earlier one."""
    hurt = table.all(
        BbowCharacter, BbowCharacter.npc, ~BbowCharacter.retired, BbowCharacter.dire_wounds > 0
    )
    table.load_ranks(who.id for who in hurt)
    return [who for who in hurt if table.sheet_of(who).is_down]


@press("bbow.fight.npcs", "reads")
def show(table: BbowTable) -> Report:
    return replace(_page(table), replaces=False)


def _page(table: BbowTable, page: int = 1) -> Report:
    table.require_gm("see the NPCs' numbers")
    down = beaten(table)
    present = (table.character_of(row) for row in table.fighters if not row.left_by)
    standing = [who for who in present if who.npc and not table.sheet_of(who).is_down]
    shown = page_of(standing, page, _PAGE, turn_page)
    facts = [_line(table, who) for who in shown.items]
    controls = [refresh.button("Refresh")]
    if down:
        facts.append(Line(_names(down), label="Beaten"))
        facts.append(Line("Clearing deletes their sheets, and /undo brings them back.", "aside"))
        label = f"Clear {counted(len(down), 'beaten NPC')}"
        controls.append(clear.button(label, _stamp(down), style=Style.DANGER))
    return Report(
        f"{counted(len(standing), 'NPC')} standing" if table.fight else "Beaten NPCs",
        facts or [Line("There are none.")],
        byline=turns.headline(table) if table.fight else "",
        controls=[*controls, *shown.buttons],
        footer=shown.footer,
        secret=True,
        replaces=True,
    )


turn_page = press("bbow.fight.npcs.page", "reads")(_page)
refresh = press("bbow.fight.npcs.refresh", "reads")(_page)


def _line(table: BbowTable, who: BbowCharacter) -> Line:
    sheet = table.sheet_of(who)
    hurt = f"{phrases.wounds(sheet)} · Dire Wounds {sheet.dire_wounds}/{sheet.limit}"
    active = [f"{each} {rank}" for each in Technique if (rank := sheet.active_rank(each))]
    guard = " · ".join([f"Armour {sheet.armour}", *active])
    return Line(f"{guard}\n└ {hurt}", label=phrases.brief_name(who.name, _LONGEST_NAME))


def _names(characters: Sequence[BbowCharacter]) -> str:
    return shortened(listed(who.name for who in characters), 600)


def _stamp(characters: Sequence[BbowCharacter]) -> int:
    """Stands for their ids in a button, which has no room for them all."""
    return zlib.crc32(" ".join(str(who.id) for who in characters).encode())


@press("bbow.fight.npcs.clear")
def clear(table: BbowTable, stamp: int) -> Report:
    table.require_gm("clear beaten NPCs")
    down = beaten(table)
    if stamp != _stamp(down) or not down:
        raise Stuck("Who is beaten has changed since that list.", show.button("See it again"))
    farewell(table, down)
    table.delete_all(down)
    table.tell(Line(_names(down)))
    return table.report(
        f"{counted(len(down), 'beaten NPC')} cleared",
        tone=Tone.SPENT,
        footer="/undo brings them back.",
        private=True,
        replaces=True,
    )


def farewell(table: BbowTable, leaving: Sequence[BbowCharacter]) -> None:
    """Before characters are retired or deleted: withdraw their cards, and leave the fight."""
    ids = {who.id for who in leaving}
    for card in cards.Card.open_ones(table):
        if ids.intersection(_parties(card)):
            card.withdraw(table)
    if rows := [row for row in table.fighters if row.character_id in ids]:
        for row in rows:
            row.left_by = Leaving.FLEE.value
        turns.settle(table)
        table.fighters = [row for row in table.fighters if row.character_id not in ids]
        table.delete_all(rows)


def _parties(card: cards.Card) -> tuple[int | None, ...]:
    match card:
        case WoundingCard():
            return card.character_id, card.target_id
        case ClarityCard():
            return card.vamp_id, card.victim_id
        case CastCard():
            return (card.character_id,)
    return ()
