"""Making a character, which may have to wait for the GM."""

from dataclasses import replace
from typing import Any

from bot.play.characters import pasted, roster
from bot.play.core import marks
from bot.play.core.caller import Person
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Line
from bot.play.core.presses import press
from bot.play.core.report import Blank, Form, Report, Result, Style, Tone
from bot.play.core.sheet_reader import take_back
from bot.play.core.table import Table
from bot.rules import limits
from bot.rules.drafts import Draft
from bot.rules.imports.pasted import Doubtful, Pasted, Section
from bot.rules.imports.records import CharacterRecord
from bot.rules.refusal import require
from bot.rules.words import shortened
from bot.store.characters import Character


def create(table: Table[Any], draft: Draft, player: Person | None) -> Result:
    if player and player.id != table.caller.user_id:
        table.require_gm("make a character for someone else")
        require(not player.bot, "A bot can't play a character.")
    owner_id = player.id if player else table.caller.user_id
    draft = replace(draft, name=table.free_name(Character, draft.name), owner_id=owner_id)
    try:
        return join(table, draft)
    except Doubtful as doubtful:
        return ArrivalQuestion.ask(table, doubtful.doubt, draft=draft)


@press("character.ask", "form")
def ask_name(table: Table[Any]) -> Form:
    name = Blank("name", "Their name", required=True, longest=limits.NAME)
    hint = "Paste it here. Leave this empty, and the bot guides you"
    sheet = Blank(
        "sheet", "A sheet that you have", hint=hint, longest=limits.SHEET_LINE, lines=True
    )
    return Form("Make a character", named.target(), [name, sheet])


@press("character.make")
def named(table: Table[Any], *, name: str, sheet: str = "") -> Result:
    return create(table, Draft(name, None, sheet), None)


class ArrivalQuestion(pasted.Question):
    kind = "new-sheet-question"

    draft: Draft

    def carry_on(self, table: Table[Any], sheet: str) -> Result:
        player = Person(self.draft.owner_id or table.caller.user_id)
        return create(table, replace(self.draft, sheet=sheet), player)


def join(table: Table[Any], draft: Draft, record: CharacterRecord | None = None) -> Result:
    """Add the character, or ask the GM first where the campaign wants that.

    An imported one has a `record` in place of the draft's sheet.
    """
    if not roster.needs_approval(table, draft.owner_id):
        return admit(table, draft, record)
    require(
        all(card.draft.owner_id != draft.owner_id for card in JoiningCard.open_ones(table)),
        "Your first character is already waiting for the GM; /pending shows the card.",
    )
    # Refuse a bad sheet now, not at the GM's press.
    table.game.draft_character(table, _tidied(draft, pasted.read(table, draft.sheet, draft.name)))
    table.take_facts()
    return JoiningCard(draft=draft, record=record).post(table)


def admit(table: Table[Any], draft: Draft, record: CharacterRecord | None = None) -> Result:
    read = pasted.read(table, draft.sheet, draft.name)
    draft = _tidied(draft, read)
    character = enrol(table, draft)
    table.entry.headline = f"New character: {character.name}"
    if not (record or read.sections or read.unread):
        return table.game.welcome_character(table, character, draft)
    if record:
        pasted.apply_record(table, character, record)
    else:
        # The draft's own options win over what the sheet says.
        sections = [each for each in read.sections if each.name not in ("playbook", "bloodline")]
        sections += [Section("playbook", draft.playbook), Section("bloodline", draft.bloodline)]
        sections.append(Section("abilities", draft.abilities))
        pasted.apply(table, character, replace(read, sections=tuple(sections)))
    # The sheet shows the rest.
    table.tell(*(f for f in take_back(table) if isinstance(f, Line) and f.style == "warning"))
    return roster.sheet.post(table, character.id)


def enrol(table: Table[Any], draft: Draft) -> Character:
    """Check the draft and add its character, whose sheet is still to be filled in."""
    name = table.free_name(Character, draft.name)
    character: Character = table.game.draft_character(table, draft)
    character.name, character.owner_id = name, draft.owner_id
    table.add(character)
    character.picked = character.id
    return character


def _tidied(draft: Draft, read: Pasted) -> Draft:
    return replace(
        draft,
        sheet=read.line,
        playbook=draft.playbook or shortened("".join(read.texts("playbook")[:1]), limits.NAME),
        bloodline=draft.bloodline or "".join(read.texts("bloodline")[:1]),
    )


class JoiningCard(Card):
    kind = "joining"
    shows_cancel = False

    draft: Draft
    record: CharacterRecord | None = None

    def view(self, table: Table[Any]) -> Report:
        facts = [Line(marks.member(self.draft.owner_id), label="Player")]
        numbers = ", ".join(self.record.numbers).replace('"', "") if self.record else ""
        if sheet := self.draft.sheet or numbers:
            facts.append(Line(sheet, label="Sheet"))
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
        return admit(table, self.draft, self.record)
