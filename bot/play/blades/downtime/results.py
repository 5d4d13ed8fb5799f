"""What an activity's result level does."""

from collections.abc import Callable

from bot.play.blades.crew import assets
from bot.play.blades.downtime.request import Request
from bot.play.blades.sheet.harm import harm_lines
from bot.play.blades.sheet.numbers import gauge
from bot.play.blades.standing import add_heat
from bot.play.blades.table import BladesTable
from bot.play.clocks.ticks import tick
from bot.play.core.facts import Line
from bot.rules.blades import downtime as rules
from bot.rules.blades import harm
from bot.rules.blades.activities import Activity
from bot.rules.words import counted
from bot.store.blades.characters import HARM_COLUMNS, BladesCharacter
from bot.store.blades.crews import Asset
from bot.store.clocks import Clock


def headline(table: BladesTable, request: Request, tier: int, level: int) -> str:
    match request.activity:
        case Activity.ACQUIRE:
            quality = rules.asset_quality(level, tier, table.edition)
            return f"{'An' if quality[0] in 'aeiou' else 'A'} {quality} asset"
        case Activity.GATHER:
            return f"Learned in {rules.detail(level)} detail"
        case Activity.HEAT:
            return f"Clears {rules.heat_cleared(level, table.edition)} heat"
        case Activity.RECOVER:
            return f"{counted(rules.ticks(level), 'tick')} of healing"
    return f"{counted(rules.ticks(level), 'tick')} of work"


def apply(
    table: BladesTable, who: BladesCharacter, request: Request, tier: int, level: int, had: int = 0
) -> None:
    """`had` is the level already applied, when a better one has been bought."""

    def more(worth: Callable[[int], int]) -> int:
        return worth(level) - (worth(had) if had else 0)

    match request.activity:
        case Activity.ACQUIRE:
            asset = table.get(Asset, request.asset_id) if had else None
            asset = asset or assets.acquire(table, who, request.asset)
            request.asset_id = asset.id
            assets.grade(table, asset, rules.asset_quality(level, tier, table.edition))
        case Activity.HEAT:
            if not table.rely_on(table.crew(), "heat").heat:
                table.tell(Line("There was no heat to clear. /undo takes this back.", "warning"))
            add_heat(table, -more(lambda each: rules.heat_cleared(each, table.edition)))
        case Activity.PROJECT:
            tick(table, table.get(Clock, request.clock_id), more(rules.ticks))
        case Activity.RECOVER:
            _heal(table, who, more(rules.ticks))


def _heal(table: BladesTable, who: BladesCharacter, ticks: int) -> None:
    was_harmed = bool(harm.harms(who.harm_slots))
    healed = harm.heal(who.harm_slots, who.healing, ticks)
    table.rely_on(who, "healing", *HARM_COLUMNS)
    who.harm_slots, who.healing = healed.slots, healed.healing
    table.tell(gauge(who, "healing", table.edition, ticks))
    if healed.levels and was_harmed:
        levels = counted(healed.levels, "level")
        table.tell(Line(f"The healing clock filled: every harm drops {levels}.", "strong"))
        table.tell(*harm_lines(who, table.edition) or [Line("No harm is left.")])
