"""Imported characters: whose they are, and the menu on which players pick theirs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.play.characters import arrivals, pasted, roster
from bot.play.core import marks
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Line
from bot.play.core.report import MENU_SIZE, Choice, Report, Tone
from bot.play.core.sheet_reader import take_back
from bot.play.core.table import Table
from bot.play.imports.ledger import Ledger
from bot.rules.drafts import Draft
from bot.rules.imports.records import CharacterRecord
from bot.rules.names import clean_name, fold
from bot.rules.refusal import Refusal, require
from bot.store.characters import Character


def named(
    table: Table[Any], records: Sequence[CharacterRecord], name: str
) -> list[CharacterRecord]:
    """Each with a name. A lone sheet takes the one given, or else is the caller's character's."""
    if len(records) == 1 and not (name or records[0].name):
        active = table.active_character()
        name = active.name if active else ""
    if len(records) == 1 and name:
        return [replace(records[0], name=clean_name(name))]
    if not all(record.name for record in records):
        raise Refusal("A sheet does not say whose it is. Start it with a line such as Name: Vex.")
    return [replace(record, name=clean_name(record.name)) for record in records]


def take(
    table: Table[Any], records: Sequence[CharacterRecord], owner_id: int | None, ledger: Ledger
) -> list[Character]:
    """Make or update each, and give the new ones that nobody plays."""
    if not records:
        return []
    known = {who.folded: who for who in table.all(table.characters)}
    table.require_room(Character, len({fold(record.name) for record in records} - known.keys()))
    unplayed = []
    for record in records:
        found = known.get(fold(record.name))
        if found:
            who = table.act_as(table.rely_on(found), even_retired=True)
            if owner_id not in (None, who.owner_id):
                who.owner_id, who.npc, who.picked = owner_id, False, 0
                table.tell(Line(f"Played by {marks.member(owner_id)} from now on"))
        else:
            who = known[fold(record.name)] = arrivals.enrol(table, Draft(record.name, owner_id))
            take_back(table)  # Remarks on a blank sheet are not true of this one.
            if owner_id is None:
                unplayed.append(who)
            else:
                table.tell(Line(f"Played by {marks.member(owner_id)}"))
        pasted.apply_record(table, who, record)
        ledger.enter_told(table, "character", who.name, new=not found, hidden=who.npc)
    return unplayed


class UnplayedCard(Card):
    """Saves the GM a /character give for each veteran."""

    kind = "unplayed-characters"
    pending = False

    character_ids: list[int]

    def view(self, table: Table[Any]) -> Report:
        party = self._party(table)
        facts = [
            Line(marks.member(who.owner_id) if who.owner_id else "nobody yet", label=who.name)
            for who in party
        ]
        free = [Choice(who.name, who.id) for who in party if who.owner_id is None]
        if not free:
            return Report("Everyone has a player", facts, tone=Tone.GOOD)
        menu = self.menu("Pick your character", free, self.pick)
        return Report("Which one is yours?", facts, tone=Tone.WAITING, controls=[menu])

    def agreed(self, table: Table[Any]) -> str:
        return ""

    @verb()
    def pick(self, table: Table[Any], character_id: int) -> None:
        party = self._party(table)
        who = next((each for each in party if each.id == character_id), None)
        if who is None or who.owner_id is not None:
            raise Refusal("That character is no longer free. The GM can use /character give.")
        require(
            not roster.needs_approval(table, table.caller.user_id),
            "The GM approves newcomers here. Ask them to use /character give.",
        )
        who.owner_id, who.picked = table.caller.user_id, table.next_id()
        table.entry.headline = f"{who.name} has a player"
        if all(each.owner_id for each in party):
            self.close()

    def _party(self, table: Table[Any]) -> Sequence[Character]:
        listed = Character.id.in_(self.character_ids[:MENU_SIZE])
        return table.all(Character, listed, ~Character.npc, ~Character.retired)
