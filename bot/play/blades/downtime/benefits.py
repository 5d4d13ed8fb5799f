"""What abilities and claims give once in each downtime."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.play.blades import effects, phrases, standing
from bot.play.blades.crew.coin import add_coin
from bot.play.blades.sheet.numbers import mark
from bot.play.blades.table import BladesTable
from bot.play.core.facts import Line
from bot.play.core.presses import digest
from bot.rules.blades import downtime as rules
from bot.rules.blades.effects import Boon, Effects, On, Procedure
from bot.rules.blades.packs.format import AbilityEffect
from bot.rules.blades.pool import roll_pool
from bot.rules.blades.sums import Sum
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Crew
from bot.store.blades.downtime import BoonTaken


@dataclass(frozen=True)
class Benefit:
    boon: Boon
    # None for the crew's.
    holder: BladesCharacter | None
    used: int = 0

    @property
    def name(self) -> str:
        return self.boon.held.name

    @property
    def effect(self) -> AbilityEffect:
        return self.boon.effect

    @property
    def label(self) -> str:
        return f"{self.holder.name}'s {self.name}" if self.holder else self.name

    @property
    def key(self) -> str:
        """Short, and safe in a button's id, whatever the name is."""
        place = self.boon.held.ability.effects.index(self.effect)
        return f"{self.boon.owner_id or 0}-{digest(self.name)}-{place}"

    @property
    def is_spare_activity(self) -> bool:
        """An activity that someone must claim, where any other just adds to their free ones."""
        effect = self.effect
        shared = effect.rule == Procedure.SHARED_ACTIVITY
        return shared or (effect.activities > 0 and effect.is_offered)

    @property
    def left(self) -> int:
        times = max(1, self.effect.activities) if self.is_spare_activity else 1
        if self.effect.rule == Procedure.PROJECT_TICKS:
            times = rules.PLACED_TICKS
        return max(0, times - self.used)

    @property
    def comes_unasked(self) -> bool:
        effect = self.effect
        gives = effect.coin or effect.rep or effect.heat or effect.stash
        asked = effect.is_offered or self.is_spare_activity
        return not asked and (
            effect.rule == Procedure.TIER_INCOME or bool(gives and not effect.rule)
        )

    @property
    def comes_at_the_end(self) -> bool:
        effect = self.effect
        return bool(effect.rule or effect.stash or effect.rep or effect.heat_at_most is not None)


def every(table: BladesTable) -> list[Benefit]:
    """Those in force now, used or not: the crew's, and then each character's."""
    used = Counter(each.boon for each in table.kept(BoonTaken))
    return [replace(benefit, used=used[benefit.key]) for benefit in _in_force(table)]


def _in_force(table: BladesTable) -> Iterator[Benefit]:
    for holder in (None, *table.player_characters()):
        found = effects.effects_for(table, holder, On.DOWNTIME)
        for boon in (*found.applied, *found.offered):
            if boon.owner_id == (holder.id if holder else None):
                yield Benefit(boon, holder)


def use(table: BladesTable, benefit: Benefit) -> None:
    """Count one use. The first takes its price, and gives its coin, rep, heat and stash."""
    table.add(BoonTaken(boon=benefit.key, character_id=benefit.boon.owner_id))
    if benefit.used:
        return
    effects.pay(table, Effects((benefit.boon,)))
    effect, name, holder = benefit.effect, benefit.name, benefit.holder
    if effect.stash:
        for who in [holder] if holder else table.player_characters():
            _gain(table, who, "stash", benefit)
    if effect.coin and holder:
        _gain(table, holder, "coin", benefit)
    crew = table.first(Crew)
    if crew is None:
        return
    if effect.coin and not holder:
        add_coin(table, max(effect.coin, -crew.coin), name)
    if effect.heat > 0 or (effect.heat and crew.heat):
        standing.add_heat(table, effect.heat, name)
    if effect.rep:
        standing.add_rep(table, max(effect.rep, -crew.rep), name)
    if effect.rule == Procedure.TIER_INCOME:
        _roll_income(table, name, table.rely_on(crew, "heat").heat)


def _gain(table: BladesTable, who: BladesCharacter, purse: str, benefit: Benefit) -> None:
    mark(table, who, purse, max(getattr(benefit.effect, purse), -who.number(purse)))
    table.tell(Line(f"That is from {benefit.name}.", "working"))


def _roll_income(table: BladesTable, name: str, heat: int) -> None:
    tier = standing.tier(table)
    roll = roll_pool(table.rng, tier)
    table.tell(phrases.dice(roll, Sum.of("Tier", tier), name))
    income = Sum.of("die read", roll.result).plus("heat", -heat).at_least(0)
    add_coin(table, income.total, f"{name}: {income.working}")


def collect(table: BladesTable, *, ending: bool) -> None:
    """Give all that comes unasked and has not come yet."""
    # In two rounds, since what comes at the end may depend on the heat that the rest clears.
    for late in (False, True) if ending else (False,):
        for benefit in every(table):
            if benefit.left and benefit.comes_unasked and benefit.comes_at_the_end == late:
                use(table, benefit)
