"""The answers that make a new crew. Each goes straight onto the sheet, in place of the last."""

from collections import Counter
from enum import StrEnum
from typing import Annotated

from pydantic import BaseModel, Field

from bot.play.blades import standing
from bot.play.blades.claims import layouts
from bot.play.blades.context import BladesContext
from bot.play.blades.crew import upgrades
from bot.play.blades.crew.coin import add_coin
from bot.play.blades.sheet.benefits import watching_benefits
from bot.play.core import marks
from bot.play.core.report import Choice
from bot.play.npcs import people
from bot.rules import limits, names
from bot.rules.blades import new_crew as rules
from bot.rules.blades.claims import read_grid
from bot.rules.blades.new_crew import Deal, Extra, Role
from bot.rules.blades.packs.vocabulary import Feature
from bot.rules.blades.upgrades import UpgradeKind
from bot.rules.names import name_and_description
from bot.rules.refusal import require
from bot.rules.sheet_line import key
from bot.rules.words import counted
from bot.store.blades.claims import Claim
from bot.store.blades.crews import Cohort
from bot.store.factions import Faction
from bot.store.npcs import Npc


class Step(StrEnum):
    TYPE = "type"
    REPUTATION = "reputation"
    LAIR = "lair"
    GROUNDS = "hunting_grounds"
    CONTACT = "contact"
    ABILITY = "ability"
    UPGRADES = "upgrades"
    COHORT = "cohort"
    MAP = "map"
    OWNER = "owner"
    HELPER = "helper"
    VICTIM = "victim"
    FRIEND = "friend"
    ENEMY = "enemy"
    TERMS = "terms"


ROLES = {Step(role): role for role in Role}
# Each of these steps is named after a column of the crew.
_COLUMNS = (Step.REPUTATION, Step.LAIR, Step.GROUNDS)


class Founding(BaseModel):
    """What the guide has done, so that a changed answer takes back the old one and no more."""

    # This maps each step to the upgrades or the ability that it gave.
    given: dict[Step, list[str]] = {}
    contact_id: int | None = None
    cohort_id: int | None = None
    # The claim map is a crew type's name, or a grid.
    claim_map: str = ""
    faction_ids: dict[Role, int] = {}
    # The tribute is None until the owner of the hunting grounds is named. In 0.3 it stays so,
    # since the grounds give nothing there and a new crew has no coin.
    tribute: Annotated[int, Field(ge=0, le=max(rules.TRIBUTE))] | None = None
    extras: list[Extra] = []
    paid: int = 0
    # This maps a faction's id to the change of status that was due, and how much of it fitted.
    shifted: dict[int, tuple[int, int]] = {}

    def answers(self, ctx: BladesContext) -> dict[Step, str]:
        """Return the answers as they would be typed, without any hidden person or faction."""
        crew, contact = ctx.crew(), ctx.peek(Npc, self.contact_id)
        found = dict.fromkeys(Step, "") | {
            Step.TYPE: crew.type,
            Step.REPUTATION: crew.reputation,
            Step.LAIR: crew.lair,
            Step.GROUNDS: crew.hunting_grounds,
        }
        found |= {Step(role): faction.name for role, faction in self.factions(ctx).items()}
        for step in (Step.ABILITY, Step.UPGRADES):
            found[step] = ", ".join(self.kept(ctx, step))
        found[Step.CONTACT] = contact.name if contact and not contact.hidden else ""
        if cohort := ctx.peek(Cohort, self.cohort_id):
            found[Step.COHORT] = f"{cohort.name}, {cohort.kind} {cohort.type}".strip()
        found[Step.MAP] = self.claim_map
        return found

    def kept(self, ctx: BladesContext, step: Step) -> list[str]:
        """List what this step gave that the crew still has."""
        return [name for name in self.given.get(step, ()) if upgrades.row_of(ctx, name)]

    def factions(self, ctx: BladesContext) -> dict[Role, Faction]:
        named = {role: ctx.peek(Faction, self.faction_ids.get(role)) for role in Role}
        return {role: faction for role, faction in named.items() if faction and not faction.hidden}

    def choices(self, ctx: BladesContext, step: Step) -> list[Choice]:
        content = ctx.content
        if step == Step.TYPE:
            return [Choice(each.name, each.name, each.text) for each in content.crew_types.values()]
        if step == Step.REPUTATION:
            return [Choice(each, each) for each in dict.fromkeys(content.lists.reputations)]
        if step == Step.CONTACT:
            crew_type = content.crew_type(ctx.crew().type)
            return people.choices(crew_type.contacts if crew_type else ())
        if step in (Step.ABILITY, Step.UPGRADES):
            offered = dict.fromkeys([*self.kept(ctx, step), *upgrades.on_offer(ctx, _kind(step))])
            return [Choice(name, name, upgrades.blurb(ctx, name)) for name in offered]
        if step == Step.COHORT:
            return [Choice(f"A gang of {each}", f"{each}, gang") for each in rules.GANG_TYPES]
        if step == Step.MAP:
            return layouts.choices(ctx)
        if step in ROLES:
            public = sorted(ctx.all(Faction, hidden=False), key=lambda each: each.folded)
            return [Choice(each.name, each.name, each.text) for each in public]
        return []

    def answer(self, ctx: BladesContext, step: Step, text: str) -> None:
        """Write one answer, or take it back if it is empty. Call `settle` after the last one."""
        if step == Step.TYPE:
            self._set_type(ctx, text)
        elif step in _COLUMNS:
            setattr(ctx.crew(), step, text)
        elif step == Step.CONTACT:
            self._set_contact(ctx, text)
        elif step in (Step.ABILITY, Step.UPGRADES):
            self._set_upgrades(ctx, step, names.comma_list(text))
        elif step == Step.COHORT:
            self._set_cohort(ctx, text)
        elif step == Step.MAP:
            self._set_map(ctx, text)
        elif step in ROLES and text:
            self.faction_ids[ROLES[step]] = _faction(ctx, text).id
        elif step in ROLES:
            self.faction_ids.pop(ROLES[step], None)

    @property
    def deals(self) -> dict[Role, Deal]:
        every = rules.deals(self.tribute, self.extras)
        return {role: every[role] for role in self.faction_ids}

    @property
    def due(self) -> int:
        return _cost(self.deals) - self.paid

    def pay_up(self, ctx: BladesContext) -> None:
        """Pay what is due, as far as the crew can, or take back what was paid over."""
        if amount := min(self.due, ctx.crew().coin):
            add_coin(ctx, -amount, "the new crew's terms")
            self.paid += amount

    def settle(self, ctx: BladesContext) -> None:
        """Bring the statuses into line with the answers. A pick never charges, but may refund."""
        purse = ctx.crew().coin + self.paid
        owes = ctx.edition.has_hunting_grounds and Role.OWNER in self.faction_ids
        if owes and self.tribute is None:
            self.tribute = min(rules.USUAL_TRIBUTE, max(0, purse - _cost(self.deals)))
        if self.due < 0:
            self.pay_up(ctx)
        wanted: Counter[int] = Counter()
        for role, deal in self.deals.items():
            wanted[self.faction_ids[role]] += deal.status
        for faction_id in sorted({*wanted, *self.shifted}):
            asked, moved = self.shifted.get(faction_id, (0, 0))
            faction = ctx.peek(Faction, faction_id)
            if faction and wanted[faction_id] != asked:
                start = faction.status - moved
                standing.shift_status(ctx, faction, wanted[faction_id] - moved)
                self.shifted[faction_id] = wanted[faction_id], faction.status - start

    def _set_type(self, ctx: BladesContext, text: str) -> None:
        """A type brings its upgrades, and its claim map unless the table chose another."""
        crew, known = ctx.crew(), ctx.content.crew_types.get(key(text))
        its_map = self.claim_map in ("", crew.type) and self._may_draw(ctx)
        crew.type = known.name if known else names.clean_note(text, "A crew type", limits.NAME)
        self._take_back(ctx, Step.TYPE)
        picked = self.given.get(Step.UPGRADES, [])
        for name in known.upgrades if known else ():
            if name in picked:
                picked.remove(name)
                self.given[Step.TYPE].append(name)
            elif not upgrades.row_of(ctx, name) and upgrades.needs_no_choice(ctx, name):
                upgrades.gain(ctx, name)
                self.given[Step.TYPE].append(name)
        if its_map and ctx.content.has(Feature.CLAIMS):
            self._set_map(ctx, known.name if known and known.claims else "")

    def _set_upgrades(self, ctx: BladesContext, step: Step, picked: list[str]) -> None:
        kind, most = _kind(step), 1 if step == Step.ABILITY else rules.UPGRADE_BOXES
        require(
            len(picked) <= most,
            f"A new crew picks {counted(most, kind, 'upgrades')}. The GM gives more with "
            "/crew upgrade.",
        )
        had = self.kept(ctx, step)
        self._take_back(ctx, step)
        for name in picked:
            # Quoting a name that was accepted before keeps it from being asked about again.
            typed = f'"{name}"' if name in had else name
            settled = upgrades.settle(ctx, typed, kind)
            require(settled.kind == kind, f"{settled.name} is an {settled.kind}. Pick an {kind}.")
            upgrades.gain(ctx, typed, kind, None if most == 1 else most // len(picked))
            self.given[step].append(settled.name)

    def _take_back(self, ctx: BladesContext, step: Step) -> None:
        if rows := [row for name in self.kept(ctx, step) if (row := upgrades.row_of(ctx, name))]:
            with watching_benefits(ctx):
                ctx.delete_all(rows)
        self.given[step] = []

    def _set_contact(self, ctx: BladesContext, text: str) -> None:
        if old := ctx.peek(Npc, self.contact_id):
            old.contact = False
        self.contact_id = None
        if text:
            contact, _ = people.find_or_add(ctx, text)
            contact.contact, self.contact_id = True, contact.id

    def _set_cohort(self, ctx: BladesContext, text: str) -> None:
        cohort = ctx.peek(Cohort, self.cohort_id)
        if not text:
            self.cohort_id = None
            ctx.delete_all([cohort] if cohort else [])
            return
        name, about = name_and_description(text)
        name = ctx.free_name(Cohort, name, but=cohort.id if cohort else 0)
        kind, trade = rules.read_cohort(about)
        cohort = cohort or ctx.add(Cohort(name=name, kind=kind))
        cohort.name, cohort.kind, cohort.type, self.cohort_id = name, kind, trade, cohort.id

    def _may_draw(self, ctx: BladesContext) -> bool:
        return layouts.is_blank(ctx) or (bool(self.claim_map) and not standing.held_claims(ctx))

    def _set_map(self, ctx: BladesContext, text: str) -> None:
        replace = marks.code("/claim layout replace:True")
        require(self._may_draw(ctx), f"There is a claim map in use. The GM can {replace}.")
        if known := ctx.content.crew_type(text):
            layouts.draw_up(ctx, layouts.of_type(ctx, known.name))
        elif text:
            layouts.draw_up(ctx, read_grid(text))
        elif self.claim_map and (claims := ctx.all(Claim)):
            ctx.delete_all(claims)
        self.claim_map = known.name if known else text


def _kind(step: Step) -> UpgradeKind:
    return UpgradeKind.ABILITY if step == Step.ABILITY else UpgradeKind.UPGRADE


def _cost(deals: dict[Role, Deal]) -> int:
    return sum(deal.coin for deal in deals.values())


def _faction(ctx: BladesContext, typed: str) -> Faction:
    """Find the public faction of this name, or make one. A near miss is asked about."""
    name = names.clean_name(names.in_quotes(typed) or typed, "A faction's name")
    public = {each.name: each for each in ctx.all(Faction, hidden=False)}
    if same := [each for each in public.values() if each.folded == names.fold(name)]:
        return ctx.rely_on(same[0])
    require(
        not ctx.visible(Faction, folded=names.fold(name)),
        f"{name} is hidden, and everyone sees this guide. Set its status with /faction set.",
    )
    if name == typed.strip():
        begun = [each for each in public if names.starts_with(each, name)]
        if len(begun) == 1:
            return ctx.rely_on(public[begun[0]])
        near = next((each for each in public if names.nearly_one_of(name, [each])), "")
        require(
            not near,
            f"There is no faction called “{name}”. Did you mean {near}? To add a new one, put it "
            f'in quotes: "{name}".',
        )
    return ctx.add(Faction(name=name))
