"""The crew's advance, and each character's payout."""

from collections.abc import Sequence
from typing import Any

from bot.play.blades import standing, teammates
from bot.play.blades.crew import cohorts, upgrades
from bot.play.blades.crew.sheet import xp_gauge
from bot.play.blades.sheet.abilities import Unsettled
from bot.play.blades.sheet.numbers import mark
from bot.play.blades.table import BladesTable
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Line
from bot.play.core.presses import press
from bot.play.core.report import (
    MENU_SIZE,
    Blank,
    Button,
    Choice,
    Control,
    Form,
    Report,
    Stuck,
    Style,
    Tone,
)
from bot.play.core.table import Table
from bot.rules import limits
from bot.rules.blades import advancement as rules
from bot.rules.blades.cohorts import CohortKind
from bot.rules.blades.upgrades import UpgradeKind
from bot.rules.names import comma_list
from bot.rules.refusal import require
from bot.rules.words import counted, listed
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Cohort, Crew
from bot.store.characters import Character

_ONLY_GM = "advance the crew"


def is_ready(table: BladesTable) -> bool:
    crew = table.first(Crew)
    return bool(crew and not rules.crew_advance_problems(crew.xp, crew.advances, table.edition))


def advance_buttons(table: BladesTable) -> list[Button]:
    return [offer.button("Advance the crew", style=Style.ON)] if is_ready(table) else []


def advance(table: BladesTable, choice: str = "", kind: UpgradeKind | None = None) -> Report:
    """Buy what is named, with commas between; or with no names, offer the choices."""
    return _buy(table, comma_list(choice), kind) if choice else _offer(table)


@press("advance.crew", "reads")
def offer(table: BladesTable) -> Report:
    return _offer(table)


def _offer(table: BladesTable) -> Report:
    _due(table)
    crew, boxes = table.crew(), table.edition.upgrades_per_advance
    controls: list[Control] = []
    if found := _choices(table, UpgradeKind.ABILITY):
        controls.append(pick.menu("Pick an ability", found, UpgradeKind.ABILITY))
    if found := _choices(table, UpgradeKind.UPGRADE):
        prompt = f"Or fill {counted(boxes, 'upgrade box', 'upgrade boxes')}"
        controls.append(pick.menu(prompt, found, UpgradeKind.UPGRADE, most=boxes))
    controls += [
        ask.button(counted(boxes, "upgrade"), UpgradeKind.UPGRADE),
        ask.button("An ability", UpgradeKind.ABILITY),
        ask_cohort.button("A cohort"),
    ]
    facts = [xp_gauge(table, crew)]
    footer = "The buttons take any name."
    return Report(
        "Advance the crew", facts, crew.name, controls=controls, footer=footer, private=True
    )


def _choices(table: BladesTable, kind: UpgradeKind) -> list[Choice]:
    settled = (upgrades.settle(table, name) for name in upgrades.on_offer(table, kind)[:MENU_SIZE])
    return [
        Choice(
            f"{each.name} ({each.boxes} boxes to fill)" if each.boxes > 1 else each.name,
            each.name,
            each.ability.text if each.ability else "",
        )
        for each in settled
    ]


@press("advance.crew-picks")
def pick(table: BladesTable, kind: UpgradeKind, *named: str) -> Report:
    table.entry.act = take.name
    return _buy(table, named, kind)


@press("advance.ask-crew", "form")
def ask(table: BladesTable, kind: UpgradeKind) -> Form:
    table.require_gm(_ONLY_GM)
    hint = ", ".join(upgrades.on_offer(table, kind))
    boxes = table.edition.upgrades_per_advance if kind is UpgradeKind.UPGRADE else 1
    blanks = [
        Blank(f"name{place}", kind.capitalize(), hint=hint, required=not place, longest=limits.NAME)
        for place in range(boxes)
    ]
    return Form("Advance the crew", take.target(kind), blanks)


@press("advance.crew-takes")
def take(table: BladesTable, kind: UpgradeKind, **named: str) -> Report:
    return _buy(table, [name for name in named.values() if name], kind)


@press("advance.ask-cohort", "form")
def ask_cohort(table: BladesTable) -> Form:
    _due(table)
    kinds = [Choice(kind.capitalize(), kind) for kind in CohortKind]
    blanks = [
        Blank("name", "Its name", required=True, longest=limits.NAME),
        Blank("kind", "Gang or expert", required=True, choices=kinds),
        Blank("trade", "Its type", hint="Such as Thugs, or Doctor", longest=limits.NAME),
    ]
    return Form("A new cohort", take_cohort.target(), blanks)


@press("advance.cohort")
def take_cohort(table: BladesTable, *, name: str, kind: CohortKind, trade: str = "") -> Report:
    """A cohort takes a whole advance."""
    due = _due(table)
    cohort = table.add(Cohort(name=table.free_name(Cohort, name), kind=kind, type=trade))
    table.tell(cohorts.describe(table, cohort, standing.tier(table)))
    table.entry.act = take.name
    return _spend(table, due)


def _due(table: BladesTable) -> rules.CrewAdvanced:
    table.require_gm(_ONLY_GM)
    crew = table.crew()
    return rules.advance_crew(crew.xp, standing.tier(table), crew.advances, table.edition)


def _buy(table: BladesTable, named: Sequence[str], kind: UpgradeKind | None) -> Report:
    """One ability, or the advance's boxes. One upgrade with room for them takes them all."""
    due, boxes = _due(table), table.edition.upgrades_per_advance
    price = f"The advance buys one ability or {counted(boxes, 'upgrade')}"
    require(
        0 < len(named) <= boxes, f"{price}, and this names {len(named)}. Commas separate names."
    )
    # One unknown name, where upgrades come in pairs, can only be an ability.
    kind = kind or (UpgradeKind.ABILITY if len(named) < boxes else UpgradeKind.UPGRADE)
    for typed in named:
        settled = _settled(table, typed, kind, alone=len(named) == 1)
        is_ability = settled.kind is UpgradeKind.ABILITY
        require(not is_ability or len(named) == 1, f"{price}, and {settled.name} is an ability.")
        filled = upgrades.gain(table, typed, kind, boxes=boxes // len(named))
        require(
            is_ability or filled * len(named) == boxes,
            f"{price}, and {settled.name} fills only one box. Name another too.",
        )
    return _spend(table, due)


def _settled(table: BladesTable, typed: str, kind: UpgradeKind, *, alone: bool) -> upgrades.Settled:
    try:
        settled = upgrades.settle(table, typed, kind)
    except Unsettled as unsettled:
        if not (alone and unsettled.choices):
            raise
        raise Stuck(unsettled.question, pick.menu("Pick one", unsettled.choices, kind)) from None
    require(
        not settled.idle,
        f"{settled.name} does nothing in {table.edition.title}, so the advance would be wasted. "
        "Pick something else.",
    )
    return settled


def _spend(table: BladesTable, due: rules.CrewAdvanced) -> Report:
    crew = table.crew()
    spent, crew.xp, crew.advances = crew.xp - due.xp, due.xp, crew.advances + 1
    table.tell(xp_gauge(table, crew, -spent))
    _pay_out(table, due.payout)
    return table.report("The crew advances", byline=crew.name, tone=Tone.CRITICAL)


def _pay_out(table: BladesTable, amount: int) -> None:
    everyone = table.player_characters()
    if everyone and table.edition.payout_may_be_coin:
        PayoutCard(amount=amount, unpaid=[who.id for who in everyone]).post(table)
        return
    for who in everyone:
        mark(table, who, "stash", amount)


class PayoutCard(Card):
    kind = "payout"
    family = "Blades"

    amount: int
    unpaid: list[int]

    def view(self, table: BladesTable) -> Report:
        title = f"Each takes {self.amount}, as coin or as stash"
        waiting = [who.name for who in self.waits_on(table)]
        if self.is_done or not waiting:
            return Report(title, self.log, "The crew's payout", Tone.GOOD)
        return Report(
            title,
            [*self.log, Line(listed(waiting), label="Still to choose")],
            "The crew's payout",
            Tone.WAITING,
            controls=[
                self.button("Coin", self.take, False, style=Style.MAIN),
                self.button("Stash", self.take, True, style=Style.MAIN),
            ],
            footer="Stash is permanent.",
        )

    def waits_on(self, table: BladesTable) -> list[BladesCharacter]:
        return [who for who in table.player_characters() if who.id in self.unpaid]

    def is_stranded(self, table: BladesTable, gone: Character) -> bool:
        return not [who for who in self.waits_on(table) if who is not gone]

    def agreed(self, table: BladesTable) -> str:
        """One character's choice is no term of another's."""
        return ""

    def withdraw(self, table: Table[Any]) -> None:
        """What was already paid stays on show."""
        self.close()

    @verb()
    def take(self, table: BladesTable, stashed: bool, character_id: int = 0) -> Report | None:
        paid = [who.id for who in table.player_characters() if who.id not in self.unpaid]
        who = teammates.presser(table, character_id, self.target(self.take, stashed), paid)
        if isinstance(who, Report):
            return who
        require(
            who.id in self.unpaid,
            f"Nothing is owed to {who.name} here. For another character, /character switch first.",
        )
        self.unpaid.remove(who.id)
        mark(table, who, "stash" if stashed else "coin", self.amount)
        table.entry.headline = f"{who.name} takes the crew's payout"
        if not self.waits_on(table):
            self.close()
        return teammates.picked(who, character_id)
