"""/consequence, /resist, /stress, /flashback and /harm"""

from typing import Annotated

from bot.cogs.blades.options import Dice, of_character
from bot.cogs.common import As, Bonus, Note, character_option, clock_option
from bot.cogs.core.commands import command, group
from bot.cogs.core.options import Option
from bot.play.blades import odds
from bot.play.blades.consequences import dealing, resisting
from bot.play.blades.sheet import harm as harms
from bot.play.blades.sheet import stress
from bot.play.blades.table import BladesTable
from bot.play.core.report import Result
from bot.play.core.visit import Visit
from bot.rules.blades.actions import Attribute
from bot.rules.blades.consequences import Kind, Resist
from bot.rules.blades.stress import STRESS_BOXES

group("harm", "Blades: mark and clear harm by hand")

_WOUNDS = "/attack, or /character set with wounds +2"
_LEVEL = "1 lesser, 2 standard or moderate, 3 severe, 4 fatal"
With = Annotated[Attribute | None, Option("The attribute that resists")]
Which = Annotated[str, Option("Which open consequence", of_character(resisting.labelled))]
_HARMS = of_character(lambda _, who: dict(harms.labelled(who)))


@command("consequence", "Blades: a card to resist, stop or take (GM)", instead=_WOUNDS)
def consequence(
    table: BladesTable,
    character: Annotated[str, character_option("Who faces it")],
    kind: Annotated[Kind, Option("Extra time, reduced effect, worse position, lost chance…")],
    text: Annotated[str, Option("What happens")] = "",
    level: Annotated[int | None, Option(f"Harm: {_LEVEL}; by default fits their last roll")] = None,
    clock: Annotated[str, clock_option("A clock that it ticks, or starts")] = "",
    ticks: Annotated[int | None, Option("Ticks on that clock; 1 by default")] = None,
    segments: Annotated[int | None, Option("Starts that clock, with this many segments")] = None,
    heat: Annotated[int | None, Option("Heat that a complication adds")] = None,
    attribute: With = None,
    resist: Annotated[Resist | None, Option("Published rules: what resisting does")] = None,
) -> Result:
    sizes = {"level": level, "ticks": ticks, "segments": segments, "heat": heat}
    return dealing.deal_typed(table, character, kind, text, clock, attribute, resist, **sizes)


@command("resist", "Blades: resist a consequence, for stress", anywhere=True)
def resist(
    visit: Visit,
    attribute: With = None,
    dice: Dice = None,
    bonus: Bonus = 0,
    consequence: Which = "",
    note: Note = "",
    character: As = "",
) -> Result:
    return resisting.resist(visit, character, attribute, dice, bonus, consequence, note)


@command("odds resist", "Blades: what resisting may cost", reads=True, private=True, anywhere=True)
def odds_of_resisting(
    visit: Visit,
    attribute: With = None,
    dice: Dice = None,
    bonus: Bonus = 0,
    consequence: Which = "",
    note: Note = "",
    character: As = "",
) -> Result:
    visit.note(note)
    return odds.of_resistance(visit, character, attribute, dice, bonus, consequence)


@command("stress", "Blades: mark stress, or clear it", instead=_WOUNDS)
def mark_stress(
    table: BladesTable,
    amount: Annotated[int, Option("Stress to mark; negative to clear")],
    note: Note = "",
    character: As = "",
) -> Result:
    return stress.adjust(table, character, amount, note)


@command("flashback", "Blades: pay stress for a flashback", instead="/roll skill")
def flashback(
    table: BladesTable,
    amount: Annotated[int, Option("The stress that the GM names", low=0, high=STRESS_BOXES)],
    note: Note = "",
    character: As = "",
) -> Result:
    return stress.flashback(table, character, amount, note)


@command("harm add", "Mark a harm", instead=_WOUNDS)
def add_harm(
    table: BladesTable,
    level: Annotated[int, Option(_LEVEL)],
    text: Annotated[str, Option("What it is")],
    character: As = "",
) -> Result:
    return harms.add(table, character, level, text)


@command("harm clear", "Take a harm off the sheet", instead="/character set with wounds 0")
def clear_harm(
    table: BladesTable, harm: Annotated[str, Option("Which", _HARMS)], character: As = ""
) -> Result:
    return harms.clear(table, character, harm)
