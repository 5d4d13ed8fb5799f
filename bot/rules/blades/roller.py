"""One character's action roll, read against their sheet and those of their teammates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bot.rules.blades import advancement, harm, offers, ratings, threats
from bot.rules.blades.action_dice import ActionDice
from bot.rules.blades.effect import Position, Push, SetUp
from bot.rules.blades.effects import NO_EFFECTS, AppliedEffect, Effects
from bot.rules.blades.packs.content import xp_field
from bot.rules.blades.packs.vocabulary import EDGE, On, Procedure
from bot.rules.blades.planning import adds_nothing, plan, position_of
from bot.rules.blades.rolls import ActionRoll, Circumstances, Plan
from bot.rules.blades.sheet import Sheet


@dataclass(frozen=True)
class Roller:
    sheet: Sheet
    roll: ActionRoll
    helper: Sheet | None = None
    # The roll follows this set-up, which the character with this id made.
    set_up: SetUp | None = None
    set_up_by: int | None = None
    # The group lists everyone who rolls in a group action, the leader first.
    group: Sequence[Sheet] = ()
    # With None, the edition's default stands in for the campaign's setting.
    push_and_bargain: str | None = None
    # The caller finds these problems, since they depend on clocks and counters outside the sheet.
    bargain_problems: tuple[str, ...] = ()

    @cached_property
    def plan(self) -> Plan:
        planned = plan(self.roll, self.circumstances)
        return replace(planned, problems=(*planned.problems, *self.bargain_problems))

    @property
    def circumstances(self) -> Circumstances:
        helping = self.helper.effects(On.ASSIST) if self.helper else NO_EFFECTS
        found = offers.standing(self.ask, self.roll.use)
        return replace(self._before_abilities, effects=found, helper_effects=helping)

    def ask(self, use: Sequence[str]) -> Effects:
        on = (On.GATHER, On.ACTION) if self.roll.gathers else (On.ACTION,)
        position = position_of(self.roll, self._before_abilities)
        return self.sheet.effects(*on, use=use, action=self.roll.action, position=position)

    def using(self, typed: Sequence[str]) -> "Roller":
        """Take just these offers. One that goes with a push brings the usual push with it."""
        use, pushes = offers.taken(self.ask, typed), self.roll.pushes
        if not pushes and self.ask(use).needs_push:
            pushes = [self.usual_push]
        return replace(self, roll=replace(self.roll, use=use, pushes=pushes))

    @property
    def useful_offers(self) -> tuple[AppliedEffect, ...]:
        """List the offers that would do something, and the taken ones, which can be dropped."""
        found = self.plan.effects
        return tuple(
            each
            for each in found.offered
            if each in found.applied or not adds_nothing(each, self.roll, self.sheet.dots)
        )

    @property
    def must_endure(self) -> bool:
        return not self.roll.ignore_harm and harm.SEVERE in self.sheet.hindering_harm

    @property
    def possible_pushes(self) -> list[Push]:
        buys = {Push.DIE: not self.plan.threats, Push.POTENCY: True, Push.ENDURE: self.must_endure}
        return [push for push, possible in buys.items() if possible]

    @property
    def usual_push(self) -> Push:
        """Return what a plain Push buys: with severe harm and no helper, the roll itself."""
        endures = Push.ENDURE in self.roll.pushes or (self.must_endure and not self.helper)
        if endures:
            return Push.ENDURE
        return Push.POTENCY if self.sheet.content.has_threat_rolls else Push.DIE

    @property
    def follows_set_up(self) -> bool:
        """Say whether the set-up counts. It never helps its maker, and a position is shared."""
        helped = self._everyone if self.set_up == SetUp.POSITION else [self.sheet]
        return bool(self.set_up) and all(each.id != self.set_up_by for each in helped)

    @property
    def xp(self) -> tuple[str, int]:
        """Return the field and amount of the roll's xp. With no action there is no field."""
        amount = advancement.DESPERATE_TICKS if self.plan.position is Position.DESPERATE else 0
        if self.sheet.edition.has_desperate_ticks:
            return "desperate_xp", amount
        action, content = self.roll.action, self.sheet.content
        return xp_field(content.attribute_of(action)) if action in content.actions else "", amount

    def gains(self, dice: ActionDice) -> Iterator[tuple[str, int, str]]:
        """Yield each counter that these dice add to, with the amount and the cause."""
        applied = self.plan.effects.applied
        spent = {each.effect.spend for each in applied}
        for each in applied:
            effect = each.effect
            fits = not effect.bands or (dice.faces and dice.band in effect.bands)
            barred = effect.unless_spent and effect.gain in spent
            if (
                effect.gain
                and fits
                and not barred
                and not (effect.position and self.roll.unopposed)
            ):
                yield effect.gain, 1, each.name
        if self.plan.threats and (edge := threats.edge_gained(dice)):
            yield EDGE, edge, "sixes beyond the first"

    @property
    def _everyone(self) -> Sequence[Sheet]:
        return self.group or [self.sheet]

    @cached_property
    def _before_abilities(self) -> Circumstances:
        """Whatever shifts the position of one member of a group shifts everyone's."""
        sheet, everyone = self.sheet, self._everyone
        if self.roll.unopposed:
            # What waits for the next action roll does not apply to a roll with no obstacle.
            sheet = replace(
                sheet, engagement_die=False, worse_position=False, opening_position=None
            )
            everyone = [sheet]
        setback = ""
        if worse := next((each for each in everyone if each.worse_position), None):
            setback = f"{worse.name}'s earlier consequence" if self.group else "earlier consequence"
        opening = everyone[0].opening_position
        return Circumstances(
            sheet.edition,
            dots=sheet.dots,
            labels=sheet.content.labels,
            counters=ratings.of_counters(sheet),
            rules=sheet.content.rules,
            harm=sheet.hindering_harm,
            harm_eased_by=sheet.always.by(Procedure.HARM_HINDERS_LESS),
            assisted=self.helper is not None,
            opening=Position(opening) if opening else None,
            setup=self.set_up if self.follows_set_up else None,
            engagement_die=sheet.engagement_die,
            on_grounds=sheet.crew.on_grounds,
            setback=setback,
            push_and_bargain=self.push_and_bargain,
        )
