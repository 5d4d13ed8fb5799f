"""Looking after characters: showing, setting, switching, renaming, giving, retiring, deleting."""

from typing import Any

from bot.play.characters import pasted
from bot.play.core import cards, marks
from bot.play.core.caller import Person
from bot.play.core.campaign_context import CampaignContext, require_in_play
from bot.play.core.facts import Line
from bot.play.core.follow import pinned
from bot.play.core.handlers import handler
from bot.play.core.lookup import is_barred
from bot.play.core.pages import page_of
from bot.play.core.report import Report, Result
from bot.readers.doubts import Doubtful
from bot.rules.refusal import require
from bot.rules.settings import JOINING
from bot.store.characters import Character
from bot.store.clocks import Clock

_PAGE = 12


def kept(ctx: CampaignContext, typed: str, *, exact: bool = False) -> Any:
    """Find a character that the caller may look after, retired or not."""
    return ctx.act_as(ctx.named_character(typed, exact=exact), even_retired=True)


@pinned("sheet")
def sheet(ctx: CampaignContext, character_id: int) -> Result:
    """Draw a character's sheet. `sheet.post(ctx, id)` sends it as the one that is kept current."""
    return ctx.game.show_sheet(ctx, ctx.get(ctx.characters, character_id))


def show(ctx: CampaignContext, character: str) -> Result:
    return sheet.post(ctx, ctx.named_character(character).id)


@handler("character.list", "reads")
def show_all(ctx: CampaignContext, page: int = 1) -> Report:
    everyone = sorted(ctx.all(ctx.characters), key=lambda c: (c.retired, c.npc, c.folded))
    shown = page_of(everyone, page, _PAGE, show_all)
    lines = []
    for character in shown.items:
        player = marks.member(character.owner_id) if character.owner_id else "the GM's"
        glance = "retired" if character.retired else ctx.game.glance(ctx, character)
        lines.append(Line(f"{player} · {glance}", label=character.name))
    return shown.report(
        "Characters",
        lines or [Line(f"None yet. Make one with {marks.code('/character create')}.")],
        byline=ctx.campaign.name,
    )


def set_sheet(ctx: CampaignContext, character: str, line: str) -> Result:
    return change_sheet(ctx, kept(ctx, character), line)


def change_sheet(ctx: CampaignContext, who: Character, typed: str) -> Result:
    """Apply a typed or pasted sheet, or ask what it means. The caller has checked who may."""
    try:
        read = pasted.read(ctx, typed, who.name, who)
    except Doubtful as doubtful:
        return ChangeQuestion.ask(ctx, doubtful.doubt, character_id=who.id)
    pasted.apply(ctx, who, read)
    return ctx.report("Sheet updated", byline=who.name, secret=who.npc)


class ChangeQuestion(pasted.Question):
    kind = "sheet-question"

    character_id: int

    def carry_on(self, ctx: CampaignContext, sheet: str) -> Result:
        who = ctx.pressed_for(self.character_id, even_retired=True)
        return change_sheet(ctx, who, sheet)


def switch(ctx: CampaignContext, character: str) -> Report:
    who = ctx.named_character(character)
    require(
        ctx.owns(who),
        f"{who.name} is not yours to switch to."
        + (" As GM, name them with a command's character option." if ctx.is_gm else ""),
    )
    require_in_play(who)
    who.picked = ctx.next_id()
    return ctx.report(f"Now playing {who.name}")


def rename(ctx: CampaignContext, character: str, name: str) -> Report:
    who = kept(ctx, character)
    old, who.name = who.name, ctx.free_name(Character, name, but=who.id)
    return ctx.report(f"Now called {who.name}", byline=old)


def needs_approval(ctx: CampaignContext, user_id: int | None) -> bool:
    """Say whether giving this member a character needs the GM's approval."""
    is_open = ctx.is_gm or ctx.setting(JOINING) == "open"
    return not (is_open or ctx.count(Character, Character.owner_id == user_id))


def require_may_play(ctx: CampaignContext, player: Person) -> None:
    require(not player.bot, "A bot can't play a character.")
    barred = f"{marks.member(player.id)} is barred from this campaign."
    require(not is_barred(ctx.campaign, player.id), barred)


def give(ctx: CampaignContext, character: str, player: Person) -> Report:
    who, mention = kept(ctx, character), marks.member(player.id)
    require_may_play(ctx, player)
    require(who.owner_id != player.id, f"{mention} already plays {who.name}.")
    if needs_approval(ctx, player.id):
        ctx.require_gm("give a newcomer their first character here")
    # A gift must not change whom the receiver's next command acts as.
    who.owner_id, who.npc, who.picked = player.id, False, 0
    ctx.tell(Line(f"{mention} plays {who.name} from now on."))
    return ctx.report(f"{who.name} changes hands", footer="/character switch picks who you play.")


def retire(ctx: CampaignContext, character: str, retired: bool) -> Report:
    if not retired:
        # Retiring withdraws open cards, so coming back at will would dodge a consequence.
        ctx.require_gm("bring a character back", "If it was a slip, use /undo.")
    who = kept(ctx, character)
    require(who.retired != retired, f"{who.name} is already {'retired' if retired else 'in play'}.")
    if retired:
        ctx.game.farewell(ctx, who)
        ctx.game.tell_retirement(ctx, who)
    who.retired = retired
    title = f"{who.name} retires" if retired else f"{who.name} is back"
    return ctx.report(title, footer="The sheet is kept." if retired else "")


def delete(ctx: CampaignContext, character: str) -> Report:
    who = kept(ctx, character, exact=True)
    ctx.game.farewell(ctx, who)
    cards.withdraw_stranded(ctx, who)
    for project in ctx.visible(Clock, character_id=who.id):
        ctx.tell(Line(f"The project {project.name} passes to the crew.", secret=project.hidden))
    ctx.delete(who)
    return ctx.report_deleted(f"{who.name} deleted", "them")
