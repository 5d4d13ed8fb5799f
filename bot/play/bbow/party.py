"""Each character, as the party's view has them."""

from bot.play.bbow import phrases
from bot.play.bbow.table import BbowTable
from bot.play.core.facts import Fact, Line
from bot.store.bbow.characters import BbowCharacter


def condition(table: BbowTable, who: BbowCharacter) -> list[Fact]:
    sheet, fight, fighter = table.sheet_of(who), table.fight, table.fighter(who)
    facts: list[Fact] = [Line(phrases.condition(who, sheet))]
    if active := [each for each in sheet.techniques if sheet.active_rank(each)]:
        facts.append(Line(" · ".join(active), label="Technique"))
    if fight and fighter and fighter.drought_round in (fight.round, fight.round - 1):
        facts.append(Line("Mana drought", "warning"))
    return facts
