"""Looking after characters: showing, setting, switching, renaming, giving, retiring, deleting."""

from typing import Any

from bot.play.characters import pasted
from bot.play.core import cards, marks
from bot.play.core.caller import Person
from bot.play.core.facts import Line
from bot.play.core.follow import pinned
from bot.play.core.pages import page_of
from bot.play.core.presses import press
from bot.play.core.report import Report, Result, Tone
from bot.play.core.seats import is_barred
from bot.play.core.table import Table, require_in_play
from bot.rules.imports.pasted import Doubtful
from bot.rules.refusal import require
from bot.rules.settings import JOINING
from bot.store.characters import Character
from bot.store.clocks import Clock

_PAGE = 12


def kept(table: Table[Any], typed: str, *, exact: bool = False) -> Any:
    """A character that the caller may look after, retired or not."""
    return table.act_as(table.named_character(typed, exact=exact), even_retired=True)


@pinned("sheet")
def sheet(table: Table[Any], character_id: int) -> Result:
    """`sheet.post(table, id)` sends a character's sheet, as the one that keeps itself current."""
    return table.game.show_sheet(table, table.get(table.characters, character_id))


def show(table: Table[Any], character: str) -> Result:
    return sheet.post(table, table.named_character(character).id)


def show_all(table: Table[Any], page: int = 1) -> Report:
    everyone = sorted(table.all(table.characters), key=lambda c: (c.retired, c.npc, c.folded))
    shown = page_of(everyone, page, _PAGE, turn_page)
    lines = []
    for character in shown.items:
        player = marks.member(character.owner_id) if character.owner_id else "the GM's"
        glance = "retired" if character.retired else table.game.glance(table, character)
        lines.append(Line(f"{player} · {glance}", label=character.name))
    return Report(
        "Characters",
        lines or [Line(f"None yet. Make one with {marks.code('/character create')}.")],
        byline=table.campaign.name,
        controls=shown.buttons,
        footer=shown.footer,
        replaces=True,
    )


turn_page = press("character.list", "reads")(show_all)


def set_sheet(table: Table[Any], character: str, line: str) -> Result:
    return change_sheet(table, kept(table, character), line)


def change_sheet(table: Table[Any], who: Character, typed: str) -> Result:
    """Apply a typed or pasted sheet, or ask what it means. The caller has checked who may."""
    try:
        read = pasted.read(table, typed, who.name, who)
    except Doubtful as doubtful:
        return ChangeQuestion.ask(table, doubtful.doubt, character_id=who.id)
    pasted.apply(table, who, read)
    return table.report("Sheet updated", byline=who.name, secret=who.npc)


class ChangeQuestion(pasted.Question):
    kind = "sheet-question"

    character_id: int

    def carry_on(self, table: Table[Any], sheet: str) -> Result:
        who = table.act_as(table.get(table.characters, self.character_id), even_retired=True)
        return change_sheet(table, who, sheet)


def switch(table: Table[Any], character: str) -> Report:
    who = table.named_character(character)
    require(
        table.owns(who),
        f"{who.name} is not yours to switch to."
        + (" As GM, name them with a command's character option." if table.is_gm else ""),
    )
    require_in_play(who)
    who.picked = table.next_id()
    return table.report(f"Now playing {who.name}")


def rename(table: Table[Any], character: str, name: str) -> Report:
    who = kept(table, character)
    old, who.name = who.name, table.free_name(Character, name, but=who.id)
    return table.report(f"Now called {who.name}", byline=old)


def needs_approval(table: Table[Any], user_id: int | None) -> bool:
    """Whether giving this member a character takes the GM's word, which the caller lacks."""
    is_open = table.is_gm or table.setting(JOINING) == "open"
    return not (is_open or table.count(Character, Character.owner_id == user_id))


def require_may_play(table: Table[Any], player: Person) -> None:
    require(not player.bot, "A bot can't play a character.")
    barred = f"{marks.member(player.id)} is barred from this campaign."
    require(not is_barred(table.campaign, player.id), barred)


def give(table: Table[Any], character: str, player: Person) -> Report:
    who, mention = kept(table, character), marks.member(player.id)
    require_may_play(table, player)
    require(who.owner_id != player.id, f"{mention} already plays {who.name}.")
    if needs_approval(table, player.id):
        table.require_gm("give a newcomer their first character here")
    # A gift must not change whom the receiver's next command acts as.
    who.owner_id, who.npc, who.picked = player.id, False, 0
    table.tell(Line(f"{mention} plays {who.name} from now on."))
    return table.report(f"{who.name} changes hands", footer="/character switch picks who you play.")


def retire(table: Table[Any], character: str, retired: bool) -> Report:
    if not retired:
        # Retiring withdraws open cards, so coming back at will would dodge a consequence.
        table.require_gm("bring a character back", "If it was a slip, use /undo.")
    who = kept(table, character)
    require(who.retired != retired, f"{who.name} is already {'retired' if retired else 'in play'}.")
    if retired:
        table.game.farewell(table, who)
    who.retired = retired
    title = f"{who.name} retires" if retired else f"{who.name} is back"
    return table.report(title, footer="The sheet is kept." if retired else "")


def delete(table: Table[Any], character: str) -> Report:
    who = kept(table, character, exact=True)
    table.game.farewell(table, who)
    cards.see_off(table, who)
    for project in table.visible(Clock, Clock.character_id == who.id):
        table.tell(Line(f"The project {project.name} passes to the crew.", secret=project.hidden))
    table.delete(who)
    return table.report(f"{who.name} deleted", tone=Tone.SPENT, footer="/undo brings them back.")
