"""Seizing and losing claims."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.play.blades import benefits
from bot.play.blades.claims import views
from bot.play.blades.standing import graph, lair
from bot.play.blades.table import BladesTable
from bot.play.core.facts import Line
from bot.play.core.presses import press
from bot.play.core.report import Report, Stuck, Style, Tone
from bot.rules.blades.claims import needs_confirmation
from bot.rules.refusal import require
from bot.rules.words import listed
from bot.store.blades.claims import Claim
from bot.store.factions import Faction


@contextmanager
def watching_claims(table: BladesTable) -> Iterator[None]:
    """Around any change to the map: tells what it cut off or brought back, and what that moved."""
    with benefits.watching_benefits(table):
        before = graph(table)
        yield
        after = graph(table)
        cut = [claim.name for claim in after.cut_off if claim not in before.cut_off]
        back = [claim.name for claim in after.in_force if claim in before.cut_off]
        if cut:
            table.tell(Line(listed(cut), label="Cut off"))
        if back:
            table.tell(Line(listed(back), label="Back in force"))


def seize(table: BladesTable, name: str) -> Report:
    table.require_gm("seize a claim for the crew")
    lair(table)
    return _seize(table, table.find(Claim, name), confirmed=False)


@press("claim.seize")
def seize_anyway(table: BladesTable, claim_id: int) -> Report:
    table.require_gm("seize a claim for the crew")
    return _seize(table, table.get(Claim, claim_id), confirmed=True)


def _seize(table: BladesTable, claim: Claim, *, confirmed: bool) -> Report:
    crew = table.crew()
    require(not claim.held, f"The crew already holds {claim.name}.")
    if not confirmed and needs_confirmation(graph(table).map, claim.id):
        cut_off = ", so it would start cut off" if table.edition.claims_need_path else ""
        raise Stuck(
            f"{claim.name} touches none of the crew's claims{cut_off}. Seize it all the same?",
            seize_anyway.button("Seize anyway", claim.id, style=Style.DANGER),
        )
    with watching_claims(table):
        if owner := table.peek(Faction, claim.faction_id):
            table.tell(Line(owner.name, label="Taken from", secret=owner.hidden))
        table.tell(*views.explained(table, claim))
        claim.held, claim.faction_id = True, None
    waiting = any(row is claim for row, _ in benefits.recognised_words(table))
    controls = [benefits.apply_words.button(benefits.APPLY)] if waiting else []
    title = f"{claim.name} is seized"
    return table.report(title, byline=crew.name, tone=Tone.GOOD, controls=controls)


def lose(table: BladesTable, claim: Claim, to: Faction | None) -> None:
    """Take a claim from the crew, and tell what goes with it."""
    require(claim.held, f"The crew doesn't hold {claim.name}. /claim map shows what it holds.")
    with watching_claims(table):
        claim.held, claim.faction_id = False, to.id if to else None
        if gave := views.gives(table, claim):
            table.tell(Line(gave, label="It gave"))
        if to:
            table.tell(Line(to.name, label="Taken by", secret=to.hidden))


def lose_named(table: BladesTable, name: str, to: str) -> Report:
    table.require_gm("take a claim from the crew")
    crew = table.crew()
    lair(table)
    claim = table.find(Claim, name)
    lose(table, claim, table.find(Faction, to) if to else None)
    return table.report(f"{claim.name} is lost", byline=crew.name, tone=Tone.BAD)
