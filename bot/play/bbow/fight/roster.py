"""Starting a fight, and coming into it."""

import string
from collections.abc import Sequence

from bot.play.bbow import phrases, turns
from bot.play.bbow.fight import initiative
from bot.play.bbow.fight.tracker import TrackerCard
from bot.play.bbow.lineup import lineup
from bot.play.bbow.table import BbowTable
from bot.play.core import marks
from bot.play.core.facts import Line
from bot.play.core.presses import press
from bot.play.core.report import MENU_SIZE, Choice, Report, Result, Style, dismissal
from bot.play.core.table import require_in_play
from bot.rules import names
from bot.rules.bbow.fight import NPCS, PLAYERS, default_side
from bot.rules.refusal import require
from bot.rules.words import listed
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.fights import Fight, FighterRow


def start(table: BbowTable, fighters: str) -> Result:
    _require_may_start(table)
    if not fighters:
        return _picker(table)
    return _begin(table, _named(table, names.comma_list(fighters)))


@press("bbow.fight.pick", "reads")
def pick_fighters(table: BbowTable) -> Result:
    return start(table, "")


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
    return dismissal("The fight has started")


def _begin(table: BbowTable, named: Sequence[BbowCharacter]) -> TrackerCard:
    characters = list(dict.fromkeys(named))
    require(len(characters) > 1, "A fight needs two fighters or more. Put commas between them.")
    for who in characters:
        require_in_play(who)
    table.fight = table.add(Fight())
    rows = _enter(table, characters)
    card = TrackerCard().post(table)
    first_turn = initiative.open_round(table)
    if len({row.side for row in rows}) == 1:
        how = marks.code("/fight add character: side:")
        table.tell(Line(f"Everyone is on one side. Move someone to another with {how}.", "warning"))
    first_turn.keep_facts(table)
    table.entry.headline = "A fight starts"
    return card


def _enter(table: BbowTable, characters: Sequence[BbowCharacter]) -> list[FighterRow]:
    fight = turns.under_way(table)
    rows = [
        FighterRow(fight_id=fight.id, character_id=who.id, side=default_side(not who.npc))
        for who in map(table.rely_on, characters)
    ]
    table.add_all(rows)
    return rows


def sides(table: BbowTable) -> list[str]:
    return list(dict.fromkeys([PLAYERS, NPCS, *(place.side for place in lineup(table))]))


def add(table: BbowTable, character: str, side: str) -> Report:
    _require_may_add(table)
    return _bring_in(table, _named(table, [character]), side)


@press("bbow.fight.join")
def join(table: BbowTable, first_id: int, last_id: int) -> Report:
    """From the reply that made these copies."""
    _require_may_add(table)
    made = table.all(BbowCharacter, BbowCharacter.id.between(first_id, last_id))
    return _bring_in(table, made or [table.get(BbowCharacter, first_id)], "")


def _require_may_add(table: BbowTable) -> None:
    table.require_gm("bring someone into a fight")
    turns.under_way(table)


def _bring_in(table: BbowTable, characters: Sequence[BbowCharacter], side: str) -> Report:
    for who in characters:
        require_in_play(who)
    rows = table.fighters(who.id for who in characters)
    known, were_in = {row.character_id for row in rows}, [row for row in rows if not row.left_by]
    all_were_in = len(were_in) == len(characters)
    first = characters[0].name
    require(side or not all_were_in, f"{first} is already in the fight. Give a side to move them.")
    if side:
        in_use = {names.fold(each): each for each in sides(table)}
        side = in_use.get(names.fold(side)) or names.clean_name(side, "A side's name")
    rows += _enter(table, [who for who in characters if who.id not in known])
    rows = rows if side else [row for row in rows if row.left_by or row.character_id not in known]
    for row in rows:
        row.left_by, row.side = None, side or row.side
    moved = [table.character_of(row) for row in rows]
    if len(moved) > 1:
        table.tell(Line(phrases.names(moved)))
    table.tell(Line(listed(dict.fromkeys(row.side for row in rows)), label="Side"))
    initiative.roll_late(table, rows)
    if len(moved) > 1:
        title = f"{len(moved)} {'change sides' if all_were_in else 'join the fight'}"
    else:
        title = f"{moved[0].name} {'changes sides' if all_were_in else 'joins the fight'}"
    return Report(title, initiative.briefly(table.take_facts()))
