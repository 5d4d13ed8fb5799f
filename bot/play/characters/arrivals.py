"""Making a character, which may have to wait for the GM."""

from dataclasses import replace

from bot.play import notes
from bot.play.characters import pasted, roster
from bot.play.core import marks
from bot.play.core.caller import Person
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.cards import Card, card_action
from bot.play.core.facts import Line
from bot.play.core.handlers import handler
from bot.play.core.report import Form, FormField, Report, Result, Style, Tone
from bot.play.core.sheet_reader import discard_facts
from bot.readers.doubts import Doubtful
from bot.readers.layout import Pasted, Section
from bot.readers.records import CharacterRecord
from bot.readers.stored import StoredCharacter
from bot.rules import limits
from bot.rules.drafts import Draft
from bot.rules.refusal import require
from bot.rules.words import shortened
from bot.store.characters import Character


def create(ctx: CampaignContext, draft: Draft, player: Person | None) -> Result:
    if player and player.id != ctx.caller.user_id:
        ctx.require_gm("make a character for someone else")
        roster.require_may_play(ctx, player)
    owner_id = player.id if player else ctx.caller.user_id
    draft = replace(draft, name=ctx.free_name(Character, draft.name), owner_id=owner_id)
    try:
        return join(ctx, draft)
    except Doubtful as doubtful:
        return ArrivalQuestion.ask(ctx, doubtful.doubt, draft=draft)


@handler("character.ask", "form")
def ask_name(ctx: CampaignContext) -> Form:
    name = FormField("name", "Their name", required=True, longest=limits.NAME)
    hint = "Paste it here. Leave this empty, and the bot guides you"
    sheet = FormField(
        "sheet", "A sheet that you have", hint=hint, longest=limits.SHEET_LINE, lines=True
    )
    return Form("Make a character", named.target(), [name, sheet])


@handler("character.make")
def named(ctx: CampaignContext, *, name: str, sheet: str = "") -> Result:
    return create(ctx, Draft(name, None, sheet), None)


class ArrivalQuestion(pasted.Question):
    kind = "new-sheet-question"

    draft: Draft

    def carry_on(self, ctx: CampaignContext, sheet: str) -> Result:
        player = Person(self.draft.owner_id or ctx.caller.user_id)
        return create(ctx, replace(self.draft, sheet=sheet), player)


def join(ctx: CampaignContext, draft: Draft, record: CharacterRecord | None = None) -> Result:
    """Add the character, or ask the GM first where the campaign wants that.

    An imported character has a `record` in place of the draft's sheet.
    """
    if not roster.needs_approval(ctx, draft.owner_id):
        return admit(ctx, draft, record)
    require(
        all(card.draft.owner_id != draft.owner_id for card in JoiningCard.open_ones(ctx)),
        "Your first character is already waiting for the GM; /pending shows the card.",
    )
    # A bad sheet is refused now, and not when the GM approves it.
    ctx.game.draft_character(ctx, _tidied(draft, pasted.read(ctx, draft.sheet, draft.name)))
    ctx.take_facts()
    return JoiningCard(draft=draft, record=record).post(ctx)


def admit(ctx: CampaignContext, draft: Draft, record: CharacterRecord | None = None) -> Result:
    read = pasted.read(ctx, draft.sheet, draft.name)
    draft = _tidied(draft, read)
    character = enrol(ctx, draft)
    ctx.entry.headline = f"New character: {character.name}"
    if not (record or read.sections or read.unread):
        return ctx.game.welcome_character(ctx, character, draft)
    if record:
        pasted.apply_record(ctx, character, record)
        if record.private and draft.owner_id:
            text = shortened(record.private, limits.LONG_TEXT)
            note = notes.write(ctx, notes.imported_title(character.name), text, hidden=True)
            note.author_id = draft.owner_id
    else:
        # The draft's own options win over what the sheet says.
        sections = [each for each in read.sections if each.name not in ("playbook", "bloodline")]
        sections += [Section("playbook", draft.playbook), Section("bloodline", draft.bloodline)]
        sections.append(Section("abilities", draft.abilities))
        pasted.apply(ctx, character, replace(read, sections=tuple(sections)))
    # Only the warnings are told, since the sheet shows the rest.
    ctx.tell(*(f for f in discard_facts(ctx) if isinstance(f, Line) and f.style == "warning"))
    return roster.sheet.post(ctx, character.id)


def enrol(ctx: CampaignContext, draft: Draft) -> Character:
    """Check the draft and add its character, whose sheet is still to be filled in."""
    name = ctx.free_name(Character, draft.name)
    character: Character = ctx.game.draft_character(ctx, draft)
    character.name, character.owner_id = name, draft.owner_id
    ctx.add(character)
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
    record: StoredCharacter | None = None

    def view(self, ctx: CampaignContext) -> Report:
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

    def waits_on(self, ctx: CampaignContext) -> list[None]:
        return [None]

    def may_cancel(self, ctx: CampaignContext) -> bool:
        return ctx.is_gm or self.draft.owner_id == ctx.caller.user_id

    @card_action()
    def approve(self, ctx: CampaignContext) -> Result:
        ctx.require_gm("approve a character")
        self.close()
        return admit(ctx, self.draft, self.record)
