"""Editing the crew's name and texts."""

from bot.play.blades.context import BladesContext
from bot.play.core import text_editor
from bot.play.core.handlers import handler
from bot.play.core.report import Form, Report
from bot.play.core.text_editor import TextField
from bot.rules import limits
from bot.rules.blades.advancement import crew_xp_items
from bot.store.blades.crews import Crew

PROSE = (
    TextField("reputation", "Reputation"),
    TextField("lair", "Lair"),
    TextField("hunting_grounds", "Hunting grounds"),
    TextField("contacts", "Contacts", "One a line. /npc create adds one as a person"),
    TextField("notes", "Notes"),
)
_FIELDS = (
    TextField("name", "Name", longest=limits.NAME, required=True),
    TextField("type", "Type", longest=limits.NAME),
    *PROSE,
    TextField(
        "xp_items",
        "XP items",
        "One a line. Leave it empty for the usual four",
        default=lambda ctx, _crew: "\n".join(crew_xp_items(ctx.crew_sheet())),
    ),
)


@handler("crew.edit", "reads")
def edit(ctx: BladesContext) -> Report:
    footer = "Numbers change with /crew set."
    return text_editor.picker(_editable(ctx), _FIELDS, open_section, footer=footer)


@handler("crew.section", "form")
def open_section(ctx: BladesContext, column: str) -> Form:
    return text_editor.form(ctx, _editable(ctx), _FIELDS, column, save_form.target())


@handler("crew.form")
def save_form(ctx: BladesContext, column: str, opened: str, **texts: str) -> Report:
    return text_editor.save(ctx, _editable(ctx), _FIELDS, column, opened, texts)


def _editable(ctx: BladesContext) -> Crew:
    ctx.require_gm("edit the crew's sheet")
    return ctx.crew()
