"""Registers both editions of Blades."""

from functools import partial

from bot.play.blades.guide import guide
from bot.play.blades.sheet import away, numbers, showing, stress
from bot.play.blades.table import BladesTable
from bot.play.characters import words
from bot.play.core.game import Game, register
from bot.play.core.sections import Words
from bot.rules import limits
from bot.rules.blades import reference
from bot.rules.blades.edition import EDITIONS

_WORDS = (
    words.LOOK,
    words.BACKGROUND,
    Words("playbook", "Playbook", longest=limits.NAME),
    Words("vice", "Vice", "What it is, and who supplies it"),
    words.CONTACTS,
    words.ABILITIES,
    words.ITEMS,
    Words("xp_items", "XP items", "One a line. Leave it empty for the usual three"),
    Words("trauma_names", "Traumas", "One a line", stress.traumas_edited),
    Words(
        "away",
        "Away",
        "Why they sit out. Leave it empty when they play",
        away.away_changed,
        limits.NAME,
    ),
    words.PORTRAIT,
)

for _edition in EDITIONS.values():
    register(
        Game(
            key=_edition.key,
            title=_edition.title[0].upper() + _edition.title[1:],
            table=BladesTable,
            draft_character=numbers.draft_character,
            welcome_character=showing.show,
            set_sheet=numbers.set_sheet,
            show_sheet=showing.show,
            glance=showing.glance,
            words=_WORDS,
            topics=partial(reference.topics, _edition),
            example_sheet="prowl 2, finesse 2, survey 1, tinker 1, sway 1",
            example_roll="/roll action action:prowl",
            guide=guide(_edition),
            shared_projects=" Anyone works on the crew's with /downtime project.",
            own_settings=_edition.settings,
        )
    )
