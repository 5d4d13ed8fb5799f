"""Starting a fight, and coming into it or leaving it."""

import string
from collections.abc import Sequence

from bot.play.bbow import turns
from bot.play.bbow.fight import initiative
from bot.play.bbow.fight.tracker import TrackerCard
from bot.play.bbow.table import BbowTable
from bot.play.bbow.turns import announce
from bot.play.core import marks
from bot.play.core.facts import Line
from bot.play.core.presses import press
from bot.play.core.report import MENU_SIZE, Choice, Report, Result, Style, Tone
from bot.play.core.table import require_in_play
from bot.rules import names
from bot.rules.bbow.fight import NPCS, PLAYERS, default_side
from bot.rules.refusal import Refusal, require
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.fights import Fight, FighterRow, Leaving


def start(table: BbowTable, fighters: str) -> Result:
    _require_may_start(table)
    if not fighters:
        return _picker(table)
    return _begin(table, _named(table, names.comma_list(fighters)))


def _named(table: BbowTable, typed: Sequence[str]) -> list[BbowCharacter]:
    """Thug means Thug 1, Thug 2 and so on, unless someone is called just that."""
    everyone = table.all(BbowCharacter)
    meant: dict[str, list[BbowCharacter]] = {}
    for who in everyone:
        if who.npc and not who.retired and (stem := who.folded.rstrip(string.digits)):
            meant.setdefault(stem, []).append(who)
    meant |= {who.folded: [who] for who in everyone}
    found = (meant.get(names.fold(name)) or [table.named_character(name)] for name in typed)
    return [who for copies in found for who in copies]


def _require_may_start(table: BbowTable) -> None:
    table.require_gm("start a fight")
    require(
        table.fight is None,
        "A fight is already under way. /fight add brings someone in, and /fight end finishes it.",
    )


def _in_play(table: BbowTable) -> Sequence[BbowCharacter]:
    return table.all(BbowCharacter, ~BbowCharacter.retired)


def _picker(table: BbowTable) -> Report:
    everyone = _in_play(table)
    require(len(everyone) > 1, "A fight needs two characters. Make an opponent with /npc create.")
    offered = sorted(everyone, key=lambda who: (who.npc, -who.id if who.npc else 0))[:MENU_SIZE]
    choices = [Choice(who.name, who.id, default_side(not who.npc)) for who in offered]
    return Report(
        "Who fights?",
        controls=[
            picked.menu("Pick the fighters", choices, fewest=2, most=MENU_SIZE),
            everyone_picked.button("Everyone", style=Style.MAIN),
        ],
        footer="For those not listed, use the fighters option."
        if len(offered) < len(everyone)
        else "",
        private=True,
    )


@press("bbow.fight.start")
def picked(table: BbowTable, *character_ids: int) -> Report:
    return _begin_picked(table, [table.get(BbowCharacter, each) for each in sorted(character_ids)])


@press("bbow.fight.start-all")
def everyone_picked(table: BbowTable) -> Report:
    return _begin_picked(table, _in_play(table))


def _begin_picked(table: BbowTable, characters: Sequence[BbowCharacter]) -> Report:
    _require_may_start(table)
    table.outbox.further.insert(0, _begin(table, characters))
    return Report("The fight has started", tone=Tone.SPENT, private=True, replaces=True)


def _begin(table: BbowTable, named: Sequence[BbowCharacter]) -> TrackerCard:
    characters = list(dict.fromkeys(named))
    require(len(characters) > 1, "A fight needs two fighters or more. Put commas between them.")
    for who in characters:
        require_in_play(who)
    table.fight, table.fighters = table.add(Fight()), []
    table.load_ranks(who.id for who in characters)
    for who in characters:
        _enter(table, who)
    card = TrackerCard().post(table)
    first_turn = initiative.open_round(table)
    if len({row.side for row in table.fighters}) == 1:
        how = marks.code("/fight add character: side:")
        table.tell(Line(f"Everyone is on one side. Move someone to another with {how}.", "warning"))
    first_turn.keep_facts(table)
    table.entry.headline = "A fight starts"
    return card


def _enter(table: BbowTable, who: BbowCharacter) -> FighterRow:
    fight, side = turns.under_way(table), default_side(not who.npc)
    table.fighters.append(table.add(FighterRow(fight_id=fight.id, character_id=who.id, side=side)))
    table.rely_on(who)
    return table.fighters[-1]


def sides(table: BbowTable) -> list[str]:
    return list(dict.fromkeys([PLAYERS, NPCS, *(row.side for row in table.fighters)]))


def add(table: BbowTable, character: str, side: str) -> Report:
    table.require_gm("bring someone into a fight")
    turns.under_way(table)
    who = table.named_character(character)
    require_in_play(who)
    was_in = table.fighter(who)
    require(side or not was_in, f"{who.name} is already in the fight. Give a side to move them.")
    row = _row_of(table, who) or _enter(table, who)
    row.left_by = None
    if side:
        known = {names.fold(each): each for each in sides(table)}
        row.side = known.get(names.fold(side)) or names.clean_name(side, "A side's name")
    table.tell(Line(row.side, label="Side"))
    initiative.roll_late(table, row)
    return table.report(f"{who.name} {'changes sides' if was_in else 'joins the fight'}")


def leave(table: BbowTable, character: str, how: Leaving) -> Report:
    turns.under_way(table)
    who = table.character(character)
    row = table.fighter(who)
    if row is None:
        raise Refusal(f"{who.name} is not in the fight. /fight show lists who is.")
    row.left_by = how.value
    turns.settle(table)
    if turns.is_decided(table):
        announce(table)
    return table.report(f"{who.name} has {turns.LEFT[how]}")


def _row_of(table: BbowTable, who: BbowCharacter) -> FighterRow | None:
    return next((row for row in table.fighters if row.character_id == who.id), None)
