"""Listing bloodlines, taking one, and the GM's own."""

from dataclasses import replace

from bot.play.bbow import phrases, turns
from bot.play.bbow.context import BbowContext, save
from bot.play.bbow.sheet import changes
from bot.play.core import marks
from bot.play.core.context import Context
from bot.play.core.facts import Line
from bot.play.core.handlers import Handler, digest, handler
from bot.play.core.pages import page_of
from bot.play.core.report import RefusalWithButtons, Report, Section, Style
from bot.rules.bbow.bloodlines import BLOODLINES, SON_OF_CAIN, Bloodline, define_bloodline
from bot.rules.bbow.sheet import Sheet
from bot.rules.bbow.sheet_line import lost_specialisations
from bot.rules.names import NONE, fold, is_none
from bot.rules.refusal import Refusal, require
from bot.rules.words import listed, shortened
from bot.store.bbow.bloodlines import OwnBloodline
from bot.store.bbow.characters import BbowCharacter

_PAGE = 10


def names(ctx: Context) -> list[str]:
    """List the bloodlines. Any game may ask, since /character create always has the option."""
    return [each.name for each in ctx.bloodlines] if isinstance(ctx, BbowContext) else []


@handler("bbow.bloodlines", "reads")
def show_all(ctx: BbowContext, page: int = 1) -> Report:
    shown = page_of(ctx.bloodlines, page, _PAGE, show_all)
    sections = [
        Section(f"{each.name} ({each.kind or 'our own'})", [Line(shortened(each.summary, 300))])
        for each in shown.items
    ]
    return shown.report("Bloodlines", sections=sections)


def inherit(ctx: BbowContext, who: BbowCharacter, name: str) -> None:
    """Give them the bloodline of this name in place of their own."""
    bloodline = changes.named_bloodline(ctx, name)
    changes.change(ctx, who, ctx.sheet_of(who).with_bloodline(bloodline))


def confirm_losses(ctx: BbowContext, who: BbowCharacter, name: str, confirm: Handler) -> None:
    """Ask first if taking this bloodline would lose ranks or specialisations."""
    if question := _question(ctx, who, name):
        change = confirm.button("Change it anyway", who.id, digest(question), style=Style.DANGER)
        raise RefusalWithButtons(question, change)


def confirmed(ctx: BbowContext, who: BbowCharacter, agreed: str) -> str:
    """Return the bloodline whose question has this digest. It changes if the losses do."""
    for name in (NONE, *names(ctx)):
        if digest(_question(ctx, who, name)) == agreed:
            return name
    raise Refusal("The sheet has changed since that question. Choose the bloodline again.")


def _question(ctx: BbowContext, who: BbowCharacter, name: str) -> str:
    before, bloodline = ctx.sheet_of(who), changes.named_bloodline(ctx, name)
    lost = _lost(before, before.with_bloodline(bloodline))
    becoming = f"As a {bloodline.name}" if bloodline else "With no bloodline"
    return lost and f"{becoming}, {who.name} loses {lost}. Nothing has changed yet."


def _lost(before: Sheet, after: Sheet) -> str:
    powers = [before.label(name) for name in before.powers if not after.power(name)]
    return shortened(listed([*powers, *lost_specialisations(before, after)]), 600)


def take(ctx: BbowContext, character: str, name: str) -> Report:
    who = ctx.character(character)
    confirm_losses(ctx, who, name, take_anyway)
    return _take(ctx, who, name)


@handler("bbow.bloodline.confirm")
def take_anyway(ctx: BbowContext, character_id: int, agreed: str) -> Report:
    who = ctx.pressed_for(character_id)
    return _take(ctx, who, confirmed(ctx, who, agreed))


def _take(ctx: BbowContext, who: BbowCharacter, name: str) -> Report:
    inherit(ctx, who, name)
    if who.bloodline == SON_OF_CAIN.name and not who.cain_1:
        how = marks.code("/character set sheet:cain force physique dex")
        ctx.tell(Line(f"Pick the bloodline's stats: {how}", "warning"))
    return ctx.report("Sheet updated", byline=who.name, secret=who.npc)


def define(ctx: BbowContext, name: str, bonuses: str, powers: str) -> Report:
    """Add a bloodline, or change the parts of one that are given."""
    ctx.require_gm("define a bloodline")
    require(not is_none(name), f"“{NONE}” means having no bloodline. Choose another name.")
    bloodline = define_bloodline(
        name, "" if is_none(bonuses) else bonuses, "" if is_none(powers) else powers
    )
    known = ctx.own_bloodline(bloodline.name)
    if known is None:
        ctx.add(OwnBloodline(bloodline=bloodline))
    else:
        bloodline = replace(
            bloodline,
            bonuses=bloodline.bonuses if bonuses else known.bloodline.bonuses,
            powers=bloodline.powers if powers else known.bloodline.powers,
        )
        _rewrite(ctx, known, bloodline)
    ctx.tell(Line(bloodline.summary))
    return ctx.report(bloodline.name, byline="Bloodline changed" if known else "New bloodline")


def _rewrite(ctx: BbowContext, known: OwnBloodline, bloodline: Bloodline) -> None:
    heirs = ctx.all(BbowCharacter, own_bloodline_id=known.id)
    ctx.load_ranks(who.id for who in heirs)
    sheets = [ctx.sheet_of(who) for who in heirs]
    known.bloodline = bloodline
    for who, before in zip(heirs, sheets, strict=True):
        after = before.with_bloodline(bloodline)
        save(ctx, who, after)
        if lost := _lost(before, after):
            ctx.tell(Line(f"{who.name} loses {lost}.", "warning", secret=who.npc))
        ctx.tell(*phrases.up_or_down(who, before, after))
    turns.skip_if_unable(ctx)


def delete(ctx: BbowContext, name: str) -> Report:
    ctx.require_gm("delete a bloodline")
    require(
        all(fold(name) != fold(each.name) for each in BLOODLINES),
        f"{name} is one of the game's own bloodlines. Only the campaign's own can be deleted.",
    )
    row = ctx.find(OwnBloodline, name, exact=True)
    heirs = [who.name for who in ctx.all(BbowCharacter, own_bloodline_id=row.id)]
    require(
        not heirs,
        f"{row.name} is the bloodline of {shortened(listed(heirs), 300)}. "
        "Give them another with /bloodline set first.",
    )
    ctx.delete(row)
    return ctx.report_deleted(f"{row.name} deleted")
