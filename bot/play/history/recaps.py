"""/recap: a game session told as a story, with the GM's own summary."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select

from bot.play import notes
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.facts import Line, lines_of
from bot.play.core.handlers import handler
from bot.play.core.pages import page_of
from bot.play.core.report import Button, Form, FormField, Report, Section, Style
from bot.play.counters import values as counters
from bot.play.history import sessions
from bot.play.history.story import beats
from bot.rules import limits, names
from bot.rules.counters import Resets
from bot.rules.refusal import require
from bot.rules.words import counted
from bot.store import user_text
from bot.store.journal import PUBLIC_NOTE, PUBLIC_SUMMARY, Entry
from bot.store.notes import NoteRow

_PAGE = 12
# A recap that has no pages lists this many lines of each section.
_MOST_LISTED = 10


def show(ctx: CampaignContext, number: int) -> Report:
    """With no number, show the game session under way or, until it has a story, the one before."""
    *earlier, latest = sessions.every(ctx)
    if not number and earlier and not _story(ctx, latest.number)[0]:
        number = earlier[-1].number
    return show_page(ctx, number or latest.number)


def in_brief(ctx: CampaignContext) -> Report:
    """Recap the game session under way on one page, for the command that ends it."""
    number = sessions.current(ctx)
    story, rolls = _story(ctx, number)
    sections = [Section("What happened", story)] if story else []
    return Report(
        f"Game session {number}",
        _summed_up(ctx, number),
        byline="Recap",
        sections=_trimmed([*sections, *ctx.game.session_changes(ctx)]),
        controls=_buttons(number),
        footer=f"{rolls}. /log has every step.",
    )


@handler("recap.page", "reads")
def show_page(ctx: CampaignContext, number: int, page: int = 1) -> Report:
    story, rolls = _story(ctx, number)
    shown = page_of(story, page, _PAGE, show_page, number)
    under_way = number == sessions.current(ctx)
    facts = _summed_up(ctx, number) if page <= 1 else []
    sections = [Section("What happened", shown.items)] if story else []
    if under_way and page * _PAGE >= len(story):
        sections += _trimmed(ctx.game.session_changes(ctx))
    controls = [ask_summary.button("GM's summary", number)]
    if under_way and not ctx.game.ends_sessions:
        controls.append(end.button("End this session", number, style=Style.MAIN))
    return Report(
        f"Game session {number}, so far" if under_way else f"Game session {number}",
        facts if facts or sections else [Line("There is nothing to tell.")],
        byline="Recap",
        sections=sections,
        controls=[*controls, *shown.buttons],
        footer=". ".join(filter(None, (shown.footer, rolls, "/log has every step."))),
        replaces=True,
    )


@handler("recap.show", "reads")
def show_pressed(ctx: CampaignContext, number: int) -> Report:
    return replace(show_page(ctx, number), replaces=False)


def _buttons(number: int) -> list[Button]:
    return [show_pressed.button("The story", number), ask_summary.button("GM's summary", number)]


@handler("recap.ask", "form")
def ask_summary(ctx: CampaignContext, number: int) -> Form:
    ctx.require_gm("sum up a game session", "Write your own account with /note add.")
    written = _summary(ctx, number)
    text = written.text if written else ""
    field = FormField(
        "text", "What happened, for everyone", text, longest=limits.LONG_TEXT, lines=True
    )
    return Form(f"Game session {number}", save_summary.target(number), [field])


@handler("recap.summary")
def save_summary(ctx: CampaignContext, number: int, *, text: str = "") -> Report:
    ctx.require_gm("sum up a game session")
    text, note = names.clean_note(text, "A summary", limits.LONG_TEXT), _summary(ctx, number)
    if text:
        note = note or notes.write(ctx, f"Game session {number}", "")
        note.text, note.session = text, number
    elif note:
        ctx.delete(note)
    ctx.entry.headline = f"Summed up game session {number}"
    return show_pressed(ctx, number)


@handler("recap.end")
def end(ctx: CampaignContext, number: int) -> Report:
    ctx.require_gm("end a game session")
    require(number == sessions.current(ctx), f"Game session {number} has already ended.")
    sessions.end(ctx)
    counters.reset(ctx, Resets.SESSION)
    return ctx.report(f"Game session {number} ends", controls=_buttons(number))


def _summary(ctx: CampaignContext, number: int) -> NoteRow | None:
    return ctx.first(NoteRow, session=number)


def _summed_up(ctx: CampaignContext, number: int) -> list[Line]:
    summary = _summary(ctx, number)
    if summary is None or summary.hidden:
        return []
    return lines_of(summary.text)


def _trimmed(sections: Sequence[Section]) -> list[Section]:
    """Keep each section's last lines, and count the rest."""
    trimmed = []
    for section in sections:
        facts = list(section.facts[-_MOST_LISTED:])
        if left_out := len(section.facts) - len(facts):
            facts.insert(0, Line(f"{left_out} more before these.", "working"))
        trimmed.append(Section(section.heading, facts))
    return trimmed


def _story(ctx: CampaignContext, number: int) -> tuple[list[Line], str]:
    """Return a game session's story as the players may know it, and a count of its rolls."""
    rolled = (Entry.dice != "") & ~Entry.secret_dice
    told = select(Entry.act, PUBLIC_SUMMARY, PUBLIC_NOTE, rolled).where(
        Entry.campaign_id == ctx.campaign.id,
        sessions.during(ctx, number),
        sessions.STANDING,
        PUBLIC_SUMMARY != "",
    )
    entries = ctx.session.execute(
        told.order_by(Entry.number.desc()).limit(sessions.MOST_READ)
    ).all()
    cut_short = len(entries) == sessions.MOST_READ
    span = f"in its last {len(entries):,} entries" if cut_short else "this game session"
    rolls = f"{counted(sum(has_dice for *_, has_dice in entries), 'roll')} {span}"
    lines = beats(map(tuple, reversed(entries)), ctx.game.wording(ctx) or str)
    # An entry was written in the game's words, so any of Blades' that it has are a person's.
    user_text.note(ctx.session, [text for line in lines for text in (line.label, line.text)])
    return lines, rolls
