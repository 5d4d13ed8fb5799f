"""The crew's advance, and each character's payout."""

from typing import Any

from bot.play.blades import standing, teammates
from bot.play.blades.crew import upgrades
from bot.play.blades.crew.sheet import xp_gauge
from bot.play.blades.sheet.numbers import mark
from bot.play.blades.table import BladesTable
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Line
from bot.play.core.presses import press
from bot.play.core.report import Blank, Button, Form, Report, Style, Tone
from bot.play.core.table import Table
from bot.rules import limits
from bot.rules.blades import advancement as rules
from bot.rules.blades.upgrades import APPLIED, UpgradeKind, proper_name
from bot.rules.names import comma_list
from bot.rules.refusal import require
from bot.rules.words import counted, listed
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Crew

_ONLY_GM = "advance the crew"


def is_ready(table: BladesTable) -> bool:
    crew = table.first(Crew)
    return bool(crew and not rules.crew_advance_problems(crew.xp, crew.advances, table.edition))


def advance_buttons(table: BladesTable) -> list[Button]:
    return [offer.button("Advance the crew", style=Style.ON)] if is_ready(table) else []


def advance(table: BladesTable, choice: str = "", kind: UpgradeKind | None = None) -> Report:
    table.require_gm(_ONLY_GM)
    crew, edition = table.crew(), table.edition
    after = rules.advance_crew(crew.xp, standing.tier(table), crew.advances, edition)
    if not choice:
        controls = [
            ask.button(counted(edition.upgrades_per_advance, "upgrade"), UpgradeKind.UPGRADE),
            ask.button("An ability", UpgradeKind.ABILITY),
        ]
        facts = [xp_gauge(table, crew)]
        return Report("Advance the crew", facts, crew.name, controls=controls, private=True)
    named = comma_list(choice)
    kind = kind or _implied_kind(table, named)
    require(
        len(named) == _how_many(table, kind),
        f"The advance buys one ability or {counted(edition.upgrades_per_advance, 'upgrade')}, "
        f"and this names {len(named)}. Commas separate names.",
    )
    for name in named:
        upgrades.gain(table, name, kind)
    spent, crew.xp, crew.advances = crew.xp - after.xp, after.xp, crew.advances + 1
    table.tell(xp_gauge(table, crew, -spent))
    _pay_out(table, after.payout)
    return table.report("The crew advances", byline=crew.name, tone=Tone.CRITICAL)


@press("advance.crew", "reads")
def offer(table: BladesTable) -> Report:
    return advance(table)


@press("advance.ask-crew", "form")
def ask(table: BladesTable, kind: UpgradeKind) -> Form:
    table.require_gm(_ONLY_GM)
    hint = ", ".join(upgrades.on_offer(table)) if kind is UpgradeKind.UPGRADE else ""
    blanks = [
        Blank(f"name{place}", kind.capitalize(), hint=hint, required=True, longest=limits.NAME)
        for place in range(_how_many(table, kind))
    ]
    return Form("Advance the crew", take.target(kind), blanks)


@press("advance.crew-takes")
def take(table: BladesTable, kind: UpgradeKind, **named: str) -> Report:
    return advance(table, ", ".join(named.values()), kind)


def _how_many(table: BladesTable, kind: UpgradeKind) -> int:
    return table.edition.upgrades_per_advance if kind is UpgradeKind.UPGRADE else 1


def _implied_kind(table: BladesTable, named: list[str]) -> UpgradeKind:
    """One name where upgrades come in pairs is an ability, unless it is a known upgrade."""
    known = any(proper_name(name) in APPLIED for name in named)
    too_few = len(named) < table.edition.upgrades_per_advance
    return UpgradeKind.ABILITY if too_few and not known else UpgradeKind.UPGRADE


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
