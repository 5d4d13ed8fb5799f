"""Registers BBOW."""

from bot.play.bbow.fight import joining
from bot.play.bbow.guide import GUIDE
from bot.play.bbow.sheet import bloodlines, builder, numbers, showing
from bot.play.bbow.table import BbowTable
from bot.play.campaigns import settings
from bot.play.characters import words
from bot.play.core import marks
from bot.play.core.facts import Line
from bot.play.core.game import Game, register
from bot.play.core.report import Control
from bot.rules.bbow import reference
from bot.rules.bbow.settings import SETTINGS, WOUND_RECOVERY, Settings


def _welcome(table: BbowTable) -> list[Control]:
    _, harsher = WOUND_RECOVERY.values
    table.tell(
        Line(
            "Everyone recovers wounds every round, so a duel of low ranks may never end. With "
            f"{marks.code(harsher)}, {WOUND_RECOVERY.meaning(harsher)}.",
            label="One choice for the GM",
        )
    )
    return [settings.switch.button(f"Use {harsher}", WOUND_RECOVERY.name, harsher)]


register(
    Game(
        key="bbow",
        title="BBOW",
        table=BbowTable,
        draft_character=numbers.draft_character,
        welcome_character=builder.welcome,
        set_sheet=numbers.set_sheet,
        show_sheet=showing.show,
        glance=showing.glance,
        words=(
            words.LOOK,
            words.BACKGROUND,
            words.CONTACTS,
            words.ABILITIES,
            words.ITEMS,
            words.PORTRAIT,
        ),
        topics=lambda chosen: reference.topics(Settings.of(chosen)),
        example_sheet="dex d10, force d8, swiftness d8, knives 4, dodge 2",
        example_roll="/roll skill skill:knives stat:dex",
        guide=GUIDE,
        own_settings=SETTINGS,
        welcome=_welcome,
        bloodlines=bloodlines.names,
        new_day=numbers.new_day,
        farewell=joining.farewell,
    )
)
