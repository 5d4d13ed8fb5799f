"""Adding, editing and deleting claims."""

from dataclasses import dataclass

from bot.play.blades.claims import views
from bot.play.blades.claims.ownership import watching_claims
from bot.play.blades.context import BladesContext
from bot.play.blades.sheet.benefits import known_claim
from bot.play.blades.standing import lair, require_hold_option
from bot.play.core import marks
from bot.play.core.facts import Line
from bot.play.core.report import Report
from bot.rules import limits
from bot.rules.blades.claims import LAIR
from bot.rules.blades.packs.vocabulary import Of
from bot.rules.names import (
    clean_name,
    edited,
    fold,
    one_or_several,
    slip_for,
    unused,
)
from bot.rules.refusal import require
from bot.rules.words import listed
from bot.store.blades.claims import Claim, ClaimLink
from bot.store.factions import Faction


@dataclass(frozen=True)
class Fields:
    """An option that is left out keeps the claim's present value."""

    links: str = ""
    hold: int | None = None
    benefit: str = ""
    owner: str = ""
    turf: bool | None = None


def require_room(ctx: BladesContext) -> None:
    require(
        ctx.count(Claim, Claim.folded != fold(LAIR)) < limits.CLAIMS,
        f"A campaign holds {limits.CLAIMS} claims at most. Delete one first.",
    )


def add(ctx: BladesContext, name: str, fields: Fields) -> Report:
    ctx.require_gm("add a claim")
    require_room(ctx)
    lair(ctx)
    claim = ctx.add(Claim(name=_settled(ctx, name)))
    take_worth(ctx, claim)
    _apply(ctx, claim, fields)
    _describe(ctx, claim)
    return ctx.report(claim.name, byline="New claim", footer="/claim map draws the map.")


def edit(ctx: BladesContext, name: str, new_name: str, fields: Fields) -> Report:
    ctx.require_gm("edit a claim")
    lair(ctx)
    claim = ctx.find(Claim, name)
    require(new_name or fields != Fields(), "Give at least one field to change, such as hold.")
    require(not (new_name and claim.is_lair), "The lair keeps its name. /crew edit describes it.")
    require(
        not (fields.owner and claim.held),
        f"The crew holds {claim.name}. Use /claim lose to hand it to a faction.",
    )
    with watching_claims(ctx):
        if new_name:
            _rename(ctx, claim, new_name)
        _apply(ctx, claim, fields)
        _describe(ctx, claim)
    return ctx.report(claim.name, byline="Claim updated")


def delete(ctx: BladesContext, name: str) -> Report:
    ctx.require_gm("delete a claim")
    require(fold(name) != fold(LAIR), "The lair can't be deleted. Use /claim lose if it is taken.")
    claim = ctx.find(Claim, name, exact=True)
    with watching_claims(ctx):
        ctx.delete(claim)
    return ctx.report_deleted(f"{claim.name} deleted")


def take_worth(ctx: BladesContext, claim: Claim) -> None:
    """Give a claim the hold or turf that the packs give it.

    Its text and effects stay in the pack.
    """
    if known := known_claim(ctx, claim.name):
        if "hold" in ctx.edition.hold.fields:
            claim.hold = claim.hold or known.ability.hold
        else:
            claim.turf = claim.turf or known.ability.turf


def _settled(ctx: BladesContext, typed: str, but: int = 0) -> str:
    """Return the name as the packs spell it.

    Most maps have several pieces of turf, so those are numbered.
    """
    name = clean_name(typed)
    known, taken = known_claim(ctx, name), set(map(fold, ctx.names(Claim, Claim.id != but)))
    if known and known.ability.choose:
        example = f"{known.name} (Thugs)"
        require(known.choice, f"{known.name} is for one type of cohort. Name it, as in {example}.")
    if known and known.ability.turf:
        return unused(known.name, taken)
    theirs = [each.name for each in ctx.content.abilities_of(Of.CLAIM) if each.effects]
    if not known and (meant := slip_for(name, theirs)):
        mend = marks.code(f"/claim edit name:{name} new_name:{meant}")
        ctx.tell(Line(f"No pack knows that name. If you meant {meant}: {mend}", "warning"))
    return ctx.free_name(Claim, known.name if known else name, but=but)


def _rename(ctx: BladesContext, claim: Claim, typed: str) -> None:
    """Rename the claim. Effects go by the name, so it loses the old name's benefit."""
    was = known_claim(ctx, claim.name)
    claim.name = _settled(ctx, typed, but=claim.id)
    now = known_claim(ctx, claim.name)
    if now and (not was or was.ability != now.ability):
        if was and claim.benefit == was.ability.text:
            claim.benefit = ""
        take_worth(ctx, claim)
    elif was and not now:
        claim.benefit = claim.benefit or was.ability.text
        if was.ability.effects:
            said = f"The bot knew it as {was.ability.name}, and applies its benefit no longer."
            ctx.tell(Line(said, "warning"))


def _apply(ctx: BladesContext, claim: Claim, fields: Fields) -> None:
    if fields.hold:
        require(
            "hold" in ctx.edition.hold.fields,
            f"Claims give no hold in {ctx.edition.title}. Use turf to shorten the rep track.",
        )
    if fields.turf:
        require_hold_option(ctx, "turf", "hold")
    claim.hold = claim.hold if fields.hold is None else fields.hold
    claim.turf = claim.turf if fields.turf is None else fields.turf
    claim.benefit = edited(claim.benefit, fields.benefit)
    if fields.owner:
        is_cleared = ctx.means_none(Faction, fields.owner)
        claim.faction_id = None if is_cleared else ctx.find(Faction, fields.owner).id
    if fields.links:
        is_cleared = ctx.means_none(Claim, fields.links)
        named = [] if is_cleared else one_or_several(fields.links, ctx.names(Claim))
        _relink(ctx, claim, [ctx.find(Claim, name) for name in named])


def _links_of(ctx: BladesContext, claim: Claim) -> dict[int, ClaimLink]:
    """Map the id of each linked claim to the link."""
    links = ctx.all(ClaimLink, (ClaimLink.first_id == claim.id) | (ClaimLink.second_id == claim.id))
    return {link.first_id + link.second_id - claim.id: link for link in links}


def _relink(ctx: BladesContext, claim: Claim, others: list[Claim]) -> None:
    require(claim not in others, f"{claim.name} can't be linked to itself.")
    had, wanted = _links_of(ctx, claim), {other.id for other in others}
    if dropped := ctx.all(Claim, Claim.id.in_(had.keys() - wanted)):
        ctx.tell(Line(listed(other.name for other in dropped), label="No longer linked to"))
    for other_id in sorted(had.keys() - wanted):
        ctx.delete(had[other_id])
    for other_id in sorted(wanted - had.keys()):
        link(ctx, claim.id, other_id)


def link(ctx: BladesContext, one: int, other: int) -> None:
    ctx.add(ClaimLink(first_id=min(one, other), second_id=max(one, other)))


def _describe(ctx: BladesContext, claim: Claim) -> None:
    ctx.tell(*views.explained(ctx, claim))
    if owner := ctx.peek(Faction, claim.faction_id):
        ctx.tell(Line(owner.name, label="Owner", secret=owner.hidden))
    linked = _links_of(ctx, claim)
    if names := [other.name for other in ctx.all(Claim, Claim.id.in_(linked))]:
        ctx.tell(Line(listed(names), label="Linked to"))
    elif ctx.edition.claims_need_path and not claim.is_lair:
        example = marks.code(f"/claim edit name:{claim.name} links:{LAIR}")
        ctx.tell(Line(f"With no links it can't come into force. Try {example}.", "warning"))
