"""What each character may do in one downtime: their activities, and what abilities give."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.rules.blades.activities import FREE_ACTIVITIES, Activity
from bot.rules.blades.crew import CrewSheet
from bot.rules.blades.effects import AppliedEffect
from bot.rules.blades.packs.content import Source
from bot.rules.blades.packs.effect_format import AbilityEffect
from bot.rules.blades.packs.format import Ability
from bot.rules.blades.packs.vocabulary import On, Procedure
from bot.rules.blades.pool import PoolRoll
from bot.rules.blades.sheet import Sheet, party_effects
from bot.rules.blades.sums import Sum

# An ability that places ticks on projects has this many in each downtime.
PLACED_TICKS = 2
# The crew's hunting grounds give a spare activity just as an ability would.
_TOWARDS_THE_SCORE = AbilityEffect(on=(On.DOWNTIME,), activities=1, when="towards the score")
_GROUNDS = Ability(name="Hunting grounds", effects=(_TOWARDS_THE_SCORE,))


@dataclass(frozen=True)
class Taken:
    character_id: int
    activity: str
    paid: bool = False
    # An ability gave it, so it is not one of the character's free ones.
    spare: bool = False


@dataclass(frozen=True)
class Benefit:
    """What an ability or a claim gives once in each downtime."""

    applied: AppliedEffect
    # The crew's benefits have no holder.
    holder: Sheet | None
    used: int = 0

    @property
    def name(self) -> str:
        return self.applied.source.name

    @property
    def effect(self) -> AbilityEffect:
        return self.applied.effect

    @property
    def label(self) -> str:
        return f"{self.holder.name}'s {self.name}" if self.holder else self.name

    @property
    def key(self) -> str:
        """The key is stored and goes in buttons' ids, so it is short and must not change."""
        place = self.applied.source.ability.effects.index(self.effect)
        return f"{self.applied.owner_id or 0}-{zlib.crc32(self.name.encode()):x}-{place}"

    @property
    def is_shared(self) -> bool:
        return self.holder is None or self.effect.rule == Procedure.SHARED_ACTIVITY

    @property
    def is_spare_activity(self) -> bool:
        """A spare activity must be claimed. Any other simply adds to the free ones."""
        effect = self.effect
        shared = effect.rule == Procedure.SHARED_ACTIVITY
        return shared or (effect.activities > 0 and effect.is_offered)

    @property
    def is_for_a_cohort(self) -> bool:
        return self.effect.rule == Procedure.COHORT_ACTIVITY

    @property
    def places_ticks(self) -> bool:
        return self.effect.rule == Procedure.PROJECT_TICKS

    @property
    def rolls_income(self) -> bool:
        return self.effect.rule == Procedure.TIER_INCOME

    @property
    def left(self) -> int:
        times = max(1, self.effect.activities) if self.is_spare_activity else 1
        return max(0, (PLACED_TICKS if self.places_ticks else times) - self.used)

    @property
    def can_be_claimed(self) -> bool:
        """Say whether the benefit is used from the downtime card, rather than as an activity."""
        is_activity = self.is_spare_activity or self.is_for_a_cohort
        return bool(self.left and not is_activity and (self.effect.is_offered or self.effect.rule))

    @property
    def comes_unasked(self) -> bool:
        effect = self.effect
        gives = effect.coin or effect.rep or effect.heat or effect.stash
        asked = effect.is_offered or self.is_spare_activity
        return not asked and (self.rolls_income or bool(gives and not effect.rule))

    @property
    def comes_at_the_end(self) -> bool:
        effect = self.effect
        return bool(effect.rule or effect.stash or effect.rep or effect.heat_at_most is not None)

    def for_character(self, sheet: Sheet) -> dict[str, int]:
        """Return what this adds to a character's purses. A loss stops at what they have."""
        if self.holder and self.holder.id != sheet.id:
            return {}
        given = {"stash": self.effect.stash, "coin": self.effect.coin if self.holder else 0}
        return {purse: max(n, -sheet.number(purse)) for purse, n in given.items() if n}

    def for_crew(self, crew: CrewSheet) -> dict[str, int]:
        """Return what this adds to the crew's coin, heat and rep. A loss stops at 0."""
        effect = self.effect
        given = {"coin": 0 if self.holder else effect.coin, "heat": effect.heat, "rep": effect.rep}
        moved = {name: max(n, -getattr(crew, name)) for name, n in given.items()}
        return {name: n for name, n in moved.items() if n and crew.exists}


GROUNDS = Benefit(
    AppliedEffect(_GROUNDS.name, _TOWARDS_THE_SCORE, Source(_GROUNDS, _GROUNDS.name)), None
)


def income(crew: CrewSheet, roll: PoolRoll) -> Sum:
    return Sum.of("die read", roll.result).plus("heat", -crew.heat).at_least(0)


@dataclass(frozen=True)
class Allowance:
    crew: CrewSheet
    party: Sequence[Sheet]
    activities: Sequence[Taken] = ()
    # A benefit's key is listed once for each use.
    uses: Sequence[str] = ()

    @property
    def usual(self) -> int:
        """Return the free activities that each character has before abilities."""
        crew = self.crew
        return crew.edition.activities_at_war if crew.suffers_from_war else FREE_ACTIVITIES

    @property
    def present(self) -> list[Sheet]:
        return [sheet for sheet in self.party if not sheet.away]

    @cached_property
    def benefits(self) -> list[Benefit]:
        """Return every benefit in force, used or not: the crew's, and then each character's."""
        used = Counter(self.uses)
        return [Benefit(each.applied, each.holder, used[each.key]) for each in self._in_force()]

    def taken(self, sheet: Sheet) -> list[Taken]:
        return [each for each in self.activities if each.character_id == sheet.id]

    def free(self, sheet: Sheet) -> int:
        theirs = (each for each in self.benefits if not each.holder or each.holder.id == sheet.id)
        added = sum(each.effect.activities for each in theirs if not each.is_spare_activity)
        return max(0, self.usual + added)

    def free_left(self, sheet: Sheet) -> int:
        used = sum(not (each.paid or each.spare) for each in self.taken(sheet))
        return max(0, self.free(sheet) - used)

    def spares(self, sheet: Sheet) -> list[Benefit]:
        """Return the spare activities that a character could claim, their own or not."""
        unused = (each for each in self.benefits if each.is_spare_activity and each.left)
        return [each for each in unused if each.is_shared or each.applied.owner_id == sheet.id]

    def claimable(self, sheet: Sheet, *, flashback: bool) -> list[Benefit]:
        """Return the spare activities that could stand for the next activity.

        One with a condition may be claimed early, since the activity that fits may come first.
        """
        spares = self.spares(sheet)
        if flashback:
            return [each for each in spares if each.key == GROUNDS.key]
        return [each for each in spares if each.effect.when or not self.free_left(sheet)]

    def own_spares(self, sheet: Sheet) -> list[Benefit]:
        """List the spare activities that a character takes unasked after their free ones."""
        theirs = (each for each in self.spares(sheet) if each.applied.owner_id == sheet.id)
        return [each for each in theirs if not each.effect.is_offered]

    def for_cohorts(self) -> list[Benefit]:
        return [each for each in self.benefits if each.is_for_a_cohort and each.left]

    def left(self, sheet: Sheet) -> int:
        return self.free_left(sheet) + sum(each.left for each in self.own_spares(sheet))

    def most(self, sheet: Sheet) -> int:
        spares = sum(each.left for each in self.own_spares(sheet))
        return self.free(sheet) + spares + sum(each.spare for each in self.taken(sheet))

    def withdrawal(self, sheet: Sheet) -> int:
        """Return the stress for going without their vice, if downtime ended now."""
        edition = self.crew.edition
        indulged = any(each.activity == Activity.VICE for each in self.taken(sheet))
        if indulged or sheet.new_trauma or sheet.away or Activity.VICE not in edition.activities:
            return 0
        return sheet.traumas * edition.withdrawal_per_trauma

    def _in_force(self) -> Iterator[Benefit]:
        if self.crew.on_grounds:
            yield GROUNDS
        found = party_effects(self.crew, (), On.DOWNTIME)
        yield from (Benefit(each, None) for each in (*found.applied, *found.offered))
        for sheet in self.present:
            found = sheet.effects(On.DOWNTIME)
            own = (each for each in (*found.applied, *found.offered) if each.owner_id == sheet.id)
            yield from (Benefit(each, sheet) for each in own)
