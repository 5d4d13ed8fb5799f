"""Notes. Anyone in play may write one, and its author and the GM may change it."""

from collections import Counter
from dataclasses import replace

from sqlalchemy import ColumnElement, select, true

from bot.play.core import marks, panels
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.facts import Line, lines_of
from bot.play.core.handlers import handler
from bot.play.core.pages import page_of
from bot.play.core.report import Choice, Form, FormField, Report, Style
from bot.play.core.rows import Gone
from bot.rules import limits, names
from bot.rules.refusal import require
from bot.rules.words import shortened
from bot.store import user_text
from bot.store.notes import NoteRow

_PAGE = 12
_GLIMPSE = 90
_KEPT_TITLE = 40


def readable(ctx: CampaignContext) -> ColumnElement[bool]:
    """Pick out the notes that the caller may know of."""
    if ctx.is_gm:
        return true()
    return ~NoteRow.hidden | (NoteRow.author_id == ctx.caller.user_id)


def titles(ctx: CampaignContext) -> dict[str, int]:
    """Map the readable notes' titles to ids, newest first. A title used twice ends in its id."""
    query = select(NoteRow.title, NoteRow.id).where(NoteRow.campaign_id == ctx.campaign.id)
    found = ctx.session.execute(query.where(readable(ctx)).order_by(NoteRow.id.desc())).all()
    user_text.note(ctx.session, [title for title, _ in found])
    shared = Counter(names.fold(title) for title, _ in found)
    return {
        title if shared[names.fold(title)] == 1 else f"{title} (#{note_id})": note_id
        for title, note_id in found
    }


def write(
    ctx: CampaignContext,
    title: str,
    text: str,
    *,
    hidden: bool = False,
    quoted_id: int | None = None,
) -> NoteRow:
    """Add a note of the caller's. A title that is in use gets a number."""
    taken = set(map(names.fold, titles(ctx)))
    wanted = names.clean_name(shortened(" ".join(title.split()), limits.NAME), "A title")
    free, author_id = names.unused(wanted, taken), ctx.caller.user_id
    return ctx.add(
        NoteRow(title=free, text=text, hidden=hidden, author_id=author_id, quoted_id=quoted_id)
    )


def imported_title(name: str) -> str:
    """Return the title of the hidden note that keeps the rest of an imported sheet."""
    return f"{shortened(name, limits.NAME - len(' (imported)'))} (imported)"


def add(ctx: CampaignContext, title: str, text: str, hidden: bool) -> Report:
    ctx.require_player("write a note")
    note = write(ctx, _free_title(ctx, title), text, hidden=hidden)
    return _journalled(ctx, note, "New note")


def keep(ctx: CampaignContext, text: str, quoted_id: int | None, hidden: bool) -> Report:
    """Keep a message as a note, titled by its first words. `quoted_id` is whoever wrote it."""
    ctx.require_player("keep a note")
    text = shortened(names.clean_note(text, longest=None), limits.LONG_TEXT)
    require(names.fold(text), "That message has no words to keep. /note add writes a note.")
    first_line = next(line for line in text.splitlines() if names.fold(line))
    note = write(ctx, shortened(first_line, _KEPT_TITLE), text, hidden=hidden, quoted_id=quoted_id)
    report = _journalled(ctx, note, "Kept as a note")
    report.private = True
    if not hidden:
        report.footer = "Everyone in the campaign can read it."
        report.controls = [*report.controls, set_hidden.button("Hide", note.id, True)]
    return report


def show(ctx: CampaignContext, title: str) -> Report:
    return view(_named(ctx, title))


@handler("note.show", "reads")
def show_pressed(ctx: CampaignContext, note_id: int) -> Report:
    report = view(_pressed(ctx, note_id))
    report.private = True
    return report


def view(note: NoteRow) -> Report:
    """Show a note with its buttons. A hidden one is shown to the caller alone."""
    facts = lines_of(note.text)
    source = f"By {marks.member(note.author_id)}"
    if note.quoted_id:
        source = f"From {marks.member(note.quoted_id)}, kept by {marks.member(note.author_id)}"
    controls = [open_form.button("Edit", note.id)]
    if note.hidden:
        controls.append(set_hidden.button("Reveal", note.id, False, style=Style.MAIN))
    return Report(
        note.title,
        [*facts, Line(source, "aside")],
        byline="Hidden note" if note.hidden else "Note",
        controls=controls,
        secret=note.hidden,
    )


def glimpse(note: NoteRow) -> Line:
    label = f"{note.title} (hidden)" if note.hidden else note.title
    return Line(shortened(" ".join(note.text.split()), _GLIMPSE) or "No text.", label=label)


@handler("note.list", "reads")
def show_all(ctx: CampaignContext, page: int = 1) -> Report:
    shown = page_of(list(titles(ctx).values()), page, _PAGE, show_all)
    notes = ctx.all(NoteRow, NoteRow.id.in_(shown.items))[::-1]
    menu = show_pressed.menu("Read one", [Choice(note.title, note.id) for note in notes])
    report = shown.report(
        "Notes",
        [glimpse(note) for note in notes] or [Line("None yet. Write one with /note add.")],
        controls=[menu] if notes else [],
        private=True,
    )
    return panels.mark(report, show_all.target(page))


def edit(
    ctx: CampaignContext, title: str, new_title: str, text: str, hidden: bool | None
) -> Report:
    note = _theirs(ctx, _named(ctx, title))
    if not (new_title or text or hidden is not None):
        report = view(note)
        report.private, report.footer = True, "Edit opens its title and text."
        return report
    if new_title:
        note.title = _free_title(ctx, new_title, but=note.id)
    note.text = text or note.text
    note.hidden = note.hidden if hidden is None else hidden
    return _journalled(ctx, note, "Note changed")


@handler("note.edit", "form")
def open_form(ctx: CampaignContext, note_id: int) -> Form:
    note = _theirs(ctx, _pressed(ctx, note_id))
    fields = [
        FormField("title", "Title", note.title, required=True, longest=limits.NAME),
        FormField("text", "Text", note.text, longest=limits.LONG_TEXT, lines=True),
    ]
    return Form("Edit a note", save.target(note.id), fields)


@handler("note.save")
def save(ctx: CampaignContext, note_id: int, *, title: str = "", text: str = "") -> Report:
    note = _theirs(ctx, _pressed(ctx, note_id))
    if title != note.title:
        note.title = _free_title(ctx, title, but=note.id)
    note.text = names.clean_note(text, longest=limits.LONG_TEXT)
    return _journalled(ctx, note, "Note changed", replaces=True)


@handler("note.hide")
def set_hidden(ctx: CampaignContext, note_id: int, hidden: bool) -> Report:
    note = _theirs(ctx, _pressed(ctx, note_id))
    require(note.hidden != hidden, f"That note is already {'hidden' if hidden else 'revealed'}.")
    note.hidden = hidden
    return _journalled(ctx, note, "Note hidden" if hidden else "Note revealed", replaces=True)


def delete(ctx: CampaignContext, title: str) -> Report:
    note = _theirs(ctx, _named(ctx, title, exact=True))
    byline = _journalled(ctx, note, "Note deleted").byline
    ctx.delete(note)
    return replace(ctx.report_deleted(note.title, byline=byline, secret=note.hidden), facts=())


def _journalled(
    ctx: CampaignContext, note: NoteRow, what: str, *, replaces: bool = False
) -> Report:
    """Report a change. The title is logged only as its author's remark, which erasing removes."""
    ctx.entry.headline = what
    if note.author_id == ctx.caller.user_id and note.quoted_id is None:
        ctx.note(note.title)
    report = view(note)
    report.byline, report.replaces = what, replaces
    return report


def _named(ctx: CampaignContext, typed: str, *, exact: bool = False) -> NoteRow:
    hint = "/note list shows them all."
    note_id = names.match(typed, titles(ctx).items(), "note", exact=exact, hint=hint)
    note = ctx.get(NoteRow, note_id)
    ctx.outbox.secret_options |= note.hidden
    return note


def _pressed(ctx: CampaignContext, note_id: int) -> NoteRow:
    note = ctx.first(NoteRow, NoteRow.id == note_id, readable(ctx))
    if note is None:
        raise Gone("That note is no longer there. Nothing has changed.")
    return ctx.rely_on(note)


def _theirs(ctx: CampaignContext, note: NoteRow) -> NoteRow:
    require(
        ctx.is_gm or note.author_id == ctx.caller.user_id,
        f"Only {marks.member(note.author_id)} or the GM can change that note.",
    )
    return note


def _free_title(ctx: CampaignContext, typed: str, but: int = 0) -> str:
    title = names.clean_name(typed, "A title")
    taken = {names.fold(each) for each, note_id in titles(ctx).items() if note_id != but}
    require(
        names.fold(title) not in taken,
        f"There is already a note called {title}. Pick another title, or use /note edit.",
    )
    return title
