"""One character's end of a round."""

from bot.play.bbow import telling
from bot.play.bbow.sheet.saving import save
from bot.play.bbow.table import BbowTable
from bot.play.core.facts import Line
from bot.rules.bbow import wounds
from bot.rules.bbow.wounds import WOUNDS_PER_DIRE
from bot.rules.words import counted
from bot.store.bbow.characters import BbowCharacter


def run(table: BbowTable, who: BbowCharacter, heading: str = "") -> None:
    before = table.sheet_of(who)
    done = wounds.upkeep(table.rng, before, table.rules)
    if done.sheet == before:
        return
    save(table, who, done.sheet)
    new = done.new_dire_wounds
    steps = [f"{new * WOUNDS_PER_DIRE} wounds become {counted(new, 'Dire Wound')}"] * bool(new)
    steps += [f"recovers [{done.recovery}]"] * bool(done.recovery)
    now = f"{telling.wounds(done.sheet)} · {telling.dire_wounds(who, done.sheet)}"
    table.tell(
        Line(f"{', '.join(steps)}\n{now}", label=f"{heading}{who.name}"),
        *telling.rise_or_fall(who, before, done.sheet),
    )
