"""The activities that roll for a result level, and what each level does."""

from contextlib import suppress
from dataclasses import replace

from bot.play.blades import standing
from bot.play.blades.context import BladesContext
from bot.play.blades.crew import assets
from bot.play.blades.downtime.rolls import Rolled
from bot.play.blades.downtime.work import Work
from bot.play.blades.rolls.gather_card import GatherCard
from bot.play.blades.sheet.harm import heal, refill_armour
from bot.play.clocks import edits
from bot.play.clocks.ticks import (
    progress_of,
    reading_of,
    require_may_tick,
    require_open,
    tick,
    why_shut,
)
from bot.play.core.campaign_context import require_in_play
from bot.play.core.facts import Line
from bot.play.core.report import MENU_SIZE, Choice, FormField
from bot.rules import limits, names
from bot.rules.blades import downtime as rules
from bot.rules.blades import gather
from bot.rules.blades.activities import Activity
from bot.rules.blades.cohorts import CohortHarm
from bot.rules.blades.edition import Refill
from bot.rules.blades.packs.vocabulary import Feature
from bot.rules.blades.pool import Band
from bot.rules.clocks import FEWEST_SEGMENTS, MOST_SEGMENTS, ClockKind
from bot.rules.refusal import Refusal, require, within
from bot.rules.words import counted
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Asset, Cohort
from bot.store.clocks import Clock

_NEW_PROJECTS = (4, 6, rules.INVENTION_SEGMENTS)
_CRAFTED = ", crafted"


def able_cohorts(ctx: BladesContext) -> list[Cohort]:
    every = ctx.all(Cohort) if ctx.content.has(Feature.COHORTS) else ()
    return [cohort for cohort in every if cohort.harm < CohortHarm.BROKEN]


def projects_of(ctx: BladesContext, who: BladesCharacter | None) -> list[Clock]:
    """List a character's open projects and the crew's, newest first. None means everyone's."""
    unfinished = (Clock.kind == ClockKind.PROJECT, Clock.filled < Clock.segments)
    clocks = ctx.visible(Clock, *unfinished, Clock.faction_id.is_(None))
    theirs = (c for c in clocks if who is None or c.character_id in (None, who.id))
    return [clock for clock in theirs if not why_shut(ctx, clock)][::-1]


@Work.register
class Recover(Rolled):
    activity = Activity.RECOVER
    title = "Recover"

    def fields(self) -> list[FormField]:
        ctx, edition, action = self.ctx, self.ctx.edition, self.ctx.content.rules.heals_with
        healers = [Choice(c.name, c.name, f"{self._quality(c)}d") for c in able_cohorts(ctx)]
        for who in ctx.present():
            if action:
                rolls = f"{ctx.content.label(action)} {ctx.sheet(who).dots[action]}"
                if who is self.who and edition.self_treatment_stress:
                    rolls += f", for {edition.self_treatment_stress} stress"
                healers.append(Choice(who.name, who.name, rolls))
        cost = f", for {edition.untreated_stress} stress" if edition.untreated_stress else ""
        untreated = f"With no healer and no dice it is untreated: 0d{cost}"
        menus = (
            [FormField("healer", "Who treats you?", choices=healers[:MENU_SIZE])] if healers else []
        )
        return [*menus, FormField("dice", "Another healer's dice", hint=untreated)]

    def headline(self, level: int, gained: int) -> str:
        return f"{counted(gained, 'tick')} of healing" if gained else "Armour refilled"

    def require_possible(self) -> None:
        refusal = f"{self.who.name} has no harm to heal. Pick another activity."
        require(rules.can_recover(self.sheet), refusal)

    def gain(self, level: int, had: int) -> int:
        return rules.healing_ticks(self.sheet, level, had)

    def details(self, roll: rules.DowntimeRoll) -> rules.DowntimeRoll:
        """Use the dice as given, or else a character's healing action, or a cohort's quality."""
        healer, dice = self._healer(), self.request.dice
        if dice is None and self.request.healer:
            dice = self._dice_of(healer)
        return replace(roll, healer_dice=dice, treats_self=healer is self.who)

    def _healer(self) -> BladesCharacter | Cohort | None:
        if not self.request.healer:
            return None
        with suppress(names.Missing):
            return self.ctx.find(BladesCharacter, self.request.healer)
        with suppress(names.Missing):
            return self.ctx.find(Cohort, self.request.healer)
        return None

    def _dice_of(self, healer: BladesCharacter | Cohort | None) -> int:
        if healer is None:
            name = self.request.healer
            raise Refusal(f"{name} is no character or cohort here, so give their dice as well.")
        if isinstance(healer, Cohort):
            return self._quality(healer)
        require_in_play(healer)
        require(not healer.away, f"{healer.name} is away, and can treat nobody. Pick another.")
        action = self.ctx.content.rules.heals_with
        if action is None:
            raise Refusal("This game names no action for healing, so give the healer's dice.")
        return self.ctx.sheet(healer).dots[action]

    def _quality(self, cohort: Cohort) -> int:
        return rules.cohort_roll(self.sheet.crew, cohort.frozen).size

    def apply(self, level: int, had: int) -> None:
        ctx, who = self.ctx, self.who
        if ticks := self.gain(level, had):
            heal(ctx, who, ticks)
        if not had:
            refill_armour(ctx, who, Refill.RECOVER)
        if not had and self.request.healer:
            ctx.tell(Line(f"Healer: {self.request.healer}", "working"))


class MakesAsset(Rolled):
    """An activity whose result is the quality of one of the crew's assets."""

    def quality(self, level: int) -> str:
        return rules.asset_quality(level, self.tier, self.ctx.edition)

    def check(self) -> None:
        self.request.asset = names.clean_name(self.request.asset, "Its name")
        self.ctx.crew()
        super().check()

    def gain(self, level: int, had: int) -> int:
        asset = self.ctx.peek(Asset, self.request.asset_id)
        return 0 if had and (asset is None or asset.spent) else level - had

    def keep(self, quality: str, had: int) -> None:
        ctx, request = self.ctx, self.request
        if not had:
            request.asset_id = assets.acquire(ctx, self.who, request.asset).id
        asset = ctx.get(Asset, request.asset_id)
        asset.quality = quality
        ctx.tell(Line(quality, label=asset.name))


@Work.register
class Acquire(MakesAsset):
    activity = Activity.ACQUIRE
    title = "Acquire an asset"

    def fields(self) -> list[FormField]:
        return [FormField("asset", "What you are after", required=True, longest=limits.NAME)]

    def extras(self) -> list[Choice]:
        heat = self.ctx.edition.restricted_heat
        restricted = [Choice("It is restricted", "restricted", f"+{heat} heat")] if heat else []
        return [*super().extras(), *restricted]

    def details(self, roll: rules.DowntimeRoll) -> rules.DowntimeRoll:
        known = assets.known(self.ctx, self.request.asset)
        return replace(roll, acquired_before=bool(known and _CRAFTED not in known.quality))

    def headline(self, level: int, gained: int) -> str:
        quality = self.quality(level)
        return f"{'An' if quality[0] in 'aeiou' else 'A'} {quality} asset"

    def apply(self, level: int, had: int) -> None:
        self.keep(self.quality(level), had)


@Work.register
class Craft(MakesAsset):
    activity = Activity.CRAFT
    title = "Craft an item"

    def fields(self) -> list[FormField]:
        item = FormField("asset", "What you make", required=True, longest=limits.NAME)
        return [item] if self.ctx.content.rules.crafts_with else [item, *super().fields()]

    def check(self) -> None:
        self.request.action = self.request.action or self.ctx.content.rules.crafts_with
        super().check()

    def headline(self, level: int, gained: int) -> str:
        return f"A {self.quality(level)} item"

    def apply(self, level: int, had: int) -> None:
        self.keep(self.quality(level) + _CRAFTED, had)
        if not had and len(self.plan.quality.parts) > 1:
            self.ctx.tell(Line(f"Quality counts from {self.plan.quality.working}", "working"))


@Work.register
class Gather(Rolled):
    activity = Activity.GATHER
    title = "Gather information"

    def fields(self) -> list[FormField]:
        return [*super().fields(), FormField("question", "What you want to know")]

    def headline(self, level: int, gained: int) -> str:
        return f"Learned in {rules.detail(level)} detail"

    def apply(self, level: int, had: int) -> None:
        """A question that was typed waits for the GM. Any other is answered aloud."""
        if question := self.request.question:
            GatherCard(
                character_id=self.who.id,
                byline=f"{self.who.name}: {self.title}",
                band=Band(level),
                effect=gather.unopposed(Band(level), 0, self.ctx.edition),
                log=[question],
            ).post(self.ctx)


@Work.register
class ReduceHeat(Rolled):
    activity = Activity.HEAT
    title = "Reduce heat"

    def require_possible(self) -> None:
        require(self.ctx.crew().heat, "The crew has no heat to clear. Pick another activity.")

    def gain(self, level: int, had: int) -> int:
        return rules.heat_cleared(self.ctx.crew_sheet(), level, had)

    def headline(self, level: int, gained: int) -> str:
        return f"Clears {gained} heat"

    def apply(self, level: int, had: int) -> None:
        self.ctx.rely_on(self.ctx.crew(), "heat")
        standing.add_heat(self.ctx, -self.gain(level, had))


@Work.register
class Project(Rolled):
    activity = Activity.PROJECT
    title = "Work on a project"

    def fields(self) -> list[FormField]:
        begun = projects_of(self.ctx, self.who)[: MENU_SIZE - len(_NEW_PROJECTS)]
        ritual = ", or a ritual to learn" if self.ctx.content.has(Feature.RITUAL) else ""
        remarks = {rules.INVENTION_SEGMENTS: f"Also an invention{ritual}"}
        choices = [Choice(reading_of(clock), clock.id) for clock in begun] + [
            Choice(f"A new project of {size} segments", f"new {size}", remarks.get(size, ""))
            for size in _NEW_PROJECTS
        ]
        return [
            FormField("project", "The project", required=True, choices=choices),
            FormField("asset", "A new project's name", longest=limits.NAME),
            *super().fields(),
        ]

    def check(self) -> None:
        self._require_open()
        super().check()

    def _require_open(self) -> None:
        ctx, request = self.ctx, self.request
        if request.clock_id is None:
            request.asset = ctx.free_name(Clock, names.clean_name(request.asset, "Its name"))
            within("A project's segments", request.segments or 0, FEWEST_SEGMENTS, MOST_SEGMENTS)
            ctx.require_room(Clock)
            return
        clock = ctx.get(Clock, request.clock_id)
        require(
            clock.kind == ClockKind.PROJECT,
            f"{clock.name} is a {clock.kind} clock. To start a project, give a new name and its "
            "segments.",
        )
        if clock.character_id or clock.faction_id:
            require_may_tick(ctx, clock)
        require_open(ctx, clock)
        require(not clock.full, f"{clock.name} is already complete.")

    def headline(self, level: int, gained: int) -> str:
        return f"{counted(gained, 'tick')} of work"

    def gain(self, level: int, had: int) -> int:
        clock = self.ctx.peek(Clock, self.request.clock_id)
        project = progress_of(self.ctx, clock) if clock else None
        return rules.project_ticks(project, level, had, self.request.segments or 0)

    def apply(self, level: int, had: int) -> None:
        ctx, request = self.ctx, self.request
        if had:
            self._require_open()
        if request.clock_id is None:
            begun = edits.start(ctx, request.asset, ClockKind.PROJECT, request.segments or 0)
            begun.character_id = None if request.cohort_id else self.who.id
            request.clock_id = begun.id
        tick(ctx, ctx.get(Clock, request.clock_id), rules.ticks(level, had))
