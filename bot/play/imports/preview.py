"""/import: a private preview, whose buttons then do exactly what it showed."""

import math
from dataclasses import replace
from typing import Any, Literal

from bot.play.characters import arrivals, roster
from bot.play.characters.pasted import Question
from bot.play.core.caller import Person
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.cards import Card, card_action
from bot.play.core.facts import Line
from bot.play.core.handlers import handler
from bot.play.core.report import (
    MENU_SIZE,
    Choice,
    Control,
    Form,
    FormField,
    RefusalWithButtons,
    Report,
    Result,
    Section,
    Style,
    Tone,
)
from bot.play.imports import characters, summary
from bot.play.imports.apply import Options, rehearse, take
from bot.play.imports.ledger import Ledger
from bot.readers.doubts import Doubtful
from bot.readers.files import Reader
from bot.readers.records import ImportBatch, What
from bot.readers.stored import StoredBatch
from bot.rules import limits
from bot.rules.drafts import Draft
from bot.rules.names import fold
from bot.rules.refusal import require
from bot.rules.words import counted
from bot.store.cards import CardRow
from bot.store.characters import Character

# Only this many of one member's previews can still be imported.
_PREVIEWS = 3
_PAGES_WITHOUT_A_MENU = 3
ClaimsChoice = Literal["merge", "replace"]


def allow(ctx: CampaignContext, what: What | None, player: Person | None) -> Reader:
    """Check the caller's rights before a file is read, and return its reader."""
    if what not in (None, What.CHARACTERS):
        ctx.require_gm(f"import {what}", "A player may import their own character.")
    if player and player.id != ctx.caller.user_id:
        ctx.require_gm("import a character for someone else")
        roster.require_may_play(ctx, player)
    return Reader(ctx.game.sheet_reader.layout(ctx, None), what)


def ask_for_text(ctx: CampaignContext, what: What | None, player: Person | None) -> Form:
    allow(ctx, what, player)
    hint = "A character's sheet, or rows of a spreadsheet with their header"
    fields = [FormField("text", "Paste here", "", hint, True, limits.SHEET_LINE, lines=True)]
    if what in (None, What.CHARACTERS):
        hint = "If it is one sheet, and does not say"
        fields.append(FormField("name", "The character's name", hint=hint, longest=limits.NAME))
    return Form("Import", pasted.target(what or "any", player.id if player else 0), fields)


@handler("import.paste")
def pasted(ctx: CampaignContext, what: str, player_id: int, *, text: str, name: str = "") -> Result:
    kind = next((each for each in What if each == what), None)
    return _offer_text(ctx, text, kind, player_id, name)


def _offer_text(
    ctx: CampaignContext, text: str, what: What | None, player_id: int | None, name: str
) -> Result:
    player = Person(player_id) if player_id else None
    try:
        batch = allow(ctx, what, player).paste(text)
    except Doubtful as doubtful:
        return PasteQuestion.ask(ctx, doubtful.doubt, player_id=player_id or None, name=name)
    return offer(ctx, batch, player, name)


class PasteQuestion(Question):
    kind = "import-question"

    player_id: int | None
    name: str

    def carry_on(self, ctx: CampaignContext, sheet: str) -> Result:
        return _offer_text(ctx, sheet, None, self.player_id, self.name)


def offer(
    ctx: CampaignContext, batch: ImportBatch, player: Person | None, name: str = ""
) -> Result:
    """Show what importing this would do."""
    allow(ctx, None, player)
    if not batch.is_one_sheet:
        ctx.require_gm("import all that", "A player may import their own character.")
    require(
        not player or len(batch.characters) == 1,
        f"The player option is for one character, and this has {len(batch.characters):,}. "
        "Leave it out, and each player can pick theirs afterwards.",
    )
    owner_id = player.id if player else None
    batch = replace(batch, characters=characters.named(ctx, batch.characters, name, owner_id))
    ImportCard.put_aside_old_ones(ctx)
    card = ImportCard(haul=batch, owner_id=owner_id if ctx.is_gm else ctx.caller.user_id)
    card.look(ctx)
    ctx.entry.only_asked = True
    # The card is posted as done, since it waits on nobody and needs no redrawing.
    return card.post(ctx, done=True)


class ImportCard(Card):
    kind = "import"
    pending = False

    # The records are dropped once they have been applied or cancelled.
    haul: StoredBatch | None
    owner_id: int | None
    title: str = ""
    lines: tuple[Line, ...] = ()
    changes_anything: bool = True
    can_share: bool = False
    # The file's map lacks this many of the crew's claims, and the GM says what becomes of them.
    other_claims: int = 0
    claims_choice: ClaimsChoice | None = None
    page: int = 1

    def view(self, ctx: CampaignContext) -> Report:
        if self.haul is None:
            return Report(self.title, tone=Tone.SPENT, private=True)
        pages = summary.pages(self.lines)
        page = min(max(self.page, 1), len(pages))
        sections = pages[page - 1]
        # The counts have no heading, and stand directly under the title.
        facts = list(sections.pop(0).facts) if sections and not sections[0].heading else []
        controls = self._decisions()
        cancel = [self.button("Cancel", self.put_aside)] if controls else []
        footer = "Nothing has changed yet." if controls else ""
        if self._waits_for_a_choice:
            claims = counted(self.other_claims, "claim")
            question = f"The crew has {claims} that the file's map lacks. Pick a map below."
            facts.insert(0, Line(question, "warning"))
        if len(pages) > 1:
            controls.append(
                self.button("Previous", self.turn, page - 1, disabled=page == 1, new_row=True)
            )
            controls.append(self.button("Next", self.turn, page + 1, disabled=page == len(pages)))
            footer = f"Page {page} of {len(pages)}. {footer}".strip()
        controls += [*cancel, *self._page_menu(pages)]
        return Report(
            self.title, facts, "Import", Tone.WAITING, sections, controls, footer, private=True
        )

    @property
    def _waits_for_a_choice(self) -> bool:
        return bool(self.other_claims) and self.claims_choice is None

    def _decisions(self) -> list[Control]:
        controls: list[Control] = []
        waits = self._waits_for_a_choice
        if self.other_claims:
            choices = [
                Choice(label, value, about, chosen=value == self.claims_choice)
                for label, value, about in (
                    ("Use the file's map", "replace", "The crew's other claims are deleted"),
                    ("Merge the two maps", "merge", "The crew's other claims stay"),
                )
            ]
            controls.append(self.menu("Which claim map?", choices, self.choose_claims))
        if self.changes_anything:
            controls.append(self.button("Import", self.apply, style=Style.MAIN, disabled=waits))
        if self.can_share:
            controls.append(self.button("Import and share", self.share, disabled=waits))
        return controls

    def _page_menu(self, pages: list[list[Section]]) -> list[Control]:
        if len(pages) <= _PAGES_WITHOUT_A_MENU:
            return []
        choices = [
            Choice(f"Page {at + 1}", at + 1, pages[at][0].heading if pages[at] else "")
            for at in range(0, len(pages), math.ceil(len(pages) / MENU_SIZE))
        ]
        return [self.menu("Go to a page", choices, self.turn)]

    def agreed(self, ctx: CampaignContext) -> str:
        """Give every page of the preview as the terms, and not only the one that is shown."""
        return "\n".join(map(str, self.lines))

    def known_to(self, ctx: CampaignContext) -> bool:
        return self.row.author_id == ctx.caller.user_id

    @classmethod
    def put_aside_old_ones(cls, ctx: CampaignContext) -> None:
        """Drop the records of a member's older previews, since each holds a whole file."""
        theirs = (CardRow.kind == cls.kind, CardRow.author_id == ctx.caller.user_id)
        older = ctx.select(CardRow, *theirs).order_by(CardRow.id.desc()).offset(_PREVIEWS - 1)
        for row in ctx.session.scalars(older.limit(_PREVIEWS)):
            if row.state["haul"]:
                cls.get(ctx, row.id)._finish("Nothing was imported")

    @classmethod
    def exported(cls, state: dict[str, Any]) -> dict[str, Any]:
        """Leave a waiting file out. Its private message stays behind, and it may be too large."""
        dropped: dict[str, Any] = {"haul": None, "lines": [], "title": "Nothing was imported"}
        return state | dropped if state.get("haul") else state

    def look(self, ctx: CampaignContext) -> None:
        """Rehearse the import, and keep what it would do."""
        ledger = rehearse(ctx, self._batch(ctx), self._options)
        self.lines, self.page = tuple(summary.preview(ledger, is_gm=ctx.is_gm)), 1
        self.title, self.changes_anything = summary.title(ledger), bool(ledger.moving)
        self.can_share = any(item.shareable for item in ledger.items)
        self.other_claims = len(ledger.other_claims) if ledger.moving else 0

    @card_action(afterwards=True)
    def look_again(self, ctx: CampaignContext) -> Result:
        self.look(ctx)
        ctx.entry.only_asked = True
        return self.repost(ctx)

    @card_action(toggle=True, afterwards=True)
    def turn(self, ctx: CampaignContext, page: int) -> None:
        self.page = page

    @card_action(toggle=True, afterwards=True)
    def choose_claims(self, ctx: CampaignContext, choice: ClaimsChoice) -> None:
        self.claims_choice = choice
        self.look(ctx)

    @card_action(afterwards=True)
    def put_aside(self, ctx: CampaignContext) -> None:
        self._batch(ctx)
        ctx.entry.only_asked = True
        self._finish("Nothing was imported")

    @card_action(afterwards=True)
    def apply(self, ctx: CampaignContext) -> Result:
        batch = self._batch(ctx)
        if _waits_for_approval(ctx, batch):
            self._finish("Sent to the GM")
            texts = [batch.characters[0].private, *(note.text for note in batch.notes)]
            record = replace(batch.characters[0], private="\n".join(filter(None, texts)))
            return arrivals.join(ctx, Draft(record.name, self.owner_id), record)
        ledger = take(ctx, batch, self._options)
        self._require_as_shown(ctx, ledger)
        return self._imported(ctx, ledger)

    @card_action(afterwards=True)
    def share(self, ctx: CampaignContext) -> Result:
        batch = self._batch(ctx)
        ctx.require_gm("share an import")
        self._require_as_shown(ctx, rehearse(ctx, batch, self._options))
        return self._imported(ctx, take(ctx, batch, replace(self._options, shares=True)))

    @property
    def _options(self) -> Options:
        return Options(self.owner_id, replaces_claims=self.claims_choice == "replace")

    def _require_as_shown(self, ctx: CampaignContext, ledger: Ledger) -> None:
        has_no_answer = ledger.other_claims and self.claims_choice is None
        if has_no_answer or tuple(summary.preview(ledger, is_gm=ctx.is_gm)) != self.lines:
            raise RefusalWithButtons(
                "That preview is out of date, so nothing was imported.",
                self.button("Preview it again", self.look_again, style=Style.MAIN),
            )

    def _imported(self, ctx: CampaignContext, ledger: Ledger) -> Report:
        self._finish("Imported")
        if ledger.unplayed:
            characters.UnplayedCard(character_ids=ledger.unplayed).post(ctx)
        return summary.result(ctx, ledger)

    def _batch(self, ctx: CampaignContext) -> ImportBatch:
        require(self.haul, "That import is over. Run /import again.")
        assert self.haul is not None
        if not self.haul.is_one_sheet or self.owner_id != ctx.caller.user_id:
            ctx.require_gm("import that")
        return self.haul

    def _finish(self, title: str) -> None:
        self.haul, self.lines, self.title = None, (), title


def _waits_for_approval(ctx: CampaignContext, batch: ImportBatch) -> bool:
    if not roster.needs_approval(ctx, ctx.caller.user_id):
        return False
    return not ctx.first(Character, folded=fold(batch.characters[0].name))
