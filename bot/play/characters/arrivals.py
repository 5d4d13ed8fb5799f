"""Making a character, which may have to wait for the GM."""

from dataclasses import replace
from typing import Any

from bot.play.core import marks
from bot.play.core.caller import Person
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Line
from bot.play.core.report import Report, Result, Style, Tone
from bot.play.core.table import Table
from bot.rules.drafts import Draft
from bot.rules.refusal import require
from bot.rules.settings import JOINING
from bot.store.characters import Character


def create(table: Table[Any], draft: Draft, player: Person | None) -> Result:
    if player and player.id != table.caller.user_id:
        table.require_gm("make a character for someone else")
        require(not player.bot, "A bot can't play a character.")
    owner_id = player.id if player else table.caller.user_id
    return join(
        table, replace(draft, name=table.free_name(Character, draft.name), owner_id=owner_id)
    )


def needs_approval(table: Table[Any], user_id: int | None) -> bool:
    """Whether giving this member a character takes the GM's word, which the caller lacks."""
    is_open = table.is_gm or table.setting(JOINING) == "open"
    return not (is_open or table.count(Character, Character.owner_id == user_id))


def join(table: Table[Any], draft: Draft) -> Result:
    """Add the character, or ask the GM first where the campaign wants that."""
    if not needs_approval(table, draft.owner_id):
        return admit(table, draft)
    require(
        all(card.draft.owner_id != draft.owner_id for card in JoiningCard.open_ones(table)),
        "Your first character is already waiting for the GM; /pending shows the card.",
    )
    table.game.draft_character(table, draft)  # Refuse a bad sheet now, not at the GM's press.
    table.take_facts()
    return JoiningCard(draft=draft).post(table)


def admit(table: Table[Any], draft: Draft) -> Result:
    name = table.free_name(Character, draft.name)
    character = table.game.draft_character(table, draft)
    character.name, character.owner_id = name, draft.owner_id
    table.add(character)
    character.picked = character.id
    table.entry.headline = f"New character: {name}"
    return table.game.welcome_character(table, character, draft)


class JoiningCard(Card):
    kind = "joining"
    shows_cancel = False

    draft: Draft

    def view(self, table: Table[Any]) -> Report:
        facts = [Line(marks.member(self.draft.owner_id), label="Player")]
        facts += [Line(self.draft.sheet, label="Sheet")] if self.draft.sheet else []
        if self.is_done:
            return Report(f"{self.draft.name} has joined", facts, tone=Tone.GOOD)
        controls = [
            self.button("Approve", self.approve, style=Style.ON),
            self.button("Decline", self.cancel),
        ]
        title = f"{self.draft.name} waits for the GM's approval"
        return Report(title, facts, tone=Tone.WAITING, controls=controls)

    def waits_on(self, table: Table[Any]) -> list[None]:
        return [None]

    def may_cancel(self, table: Table[Any]) -> bool:
        return table.is_gm or self.draft.owner_id == table.caller.user_id

    @verb()
    def approve(self, table: Table[Any]) -> Result:
        table.require_gm("approve a character")
        self.close()
        return admit(table, self.draft)
