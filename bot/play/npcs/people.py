"""People as other features use them: made by name, tied to the party, and named on sheets."""

from collections.abc import Iterable
from functools import partial
from operator import attrgetter

from sqlalchemy import select

from bot.play.core.campaign_context import CampaignContext
from bot.play.core.facts import Line
from bot.play.core.report import Choice
from bot.rules import limits, names
from bot.rules.words import listed, shortened
from bot.store.cache import grouped
from bot.store.characters import Character
from bot.store.factions import Faction
from bot.store.npcs import Npc, Tie, TieKind

_LONGEST_LIST = 400


def find_or_add(ctx: CampaignContext, text: str) -> tuple[Npc, str]:
    """Find or add a person, such as `Pell, a clerk`. Also give their name and any new text."""
    name, about = names.name_and_description(text)
    people = grouped(ctx.session, ctx.campaign.id, (Npc,), "folded", partial(ctx.all, Npc))
    found = min(filter(ctx.sees, people[names.fold(name)]), key=attrgetter("hidden"), default=None)
    npc = ctx.rely_on(found or ctx.add(Npc(name=names.clean_name(name))))
    # A player's words never overwrite what the GM wrote of someone.
    if npc.text or not about:
        return npc, npc.name
    npc.text = shortened(about, limits.LONG_TEXT)
    return npc, f"{npc.name}, {npc.text}"


def tie(ctx: CampaignContext, who: Character, kind: TieKind, npc: Npc) -> bool:
    """Make a person this character's friend, rival or purveyor, and say whether that is new."""
    ties = grouped(ctx.session, ctx.campaign.id, (Tie,), load_all=partial(ctx.all, Tie))
    if any((each.npc_id, each.kind) == (npc.id, kind) for each in ties[who.id]):
        return False
    ctx.add(Tie(character_id=who.id, npc_id=npc.id, kind=kind.value))
    return True


def choices(texts: Iterable[str]) -> list[Choice]:
    """Offer the people that a playbook or a crew type lists."""
    split = {text: names.name_and_description(text) for text in texts}
    return [Choice(name, text, about) for text, (name, about) in split.items()]


def of_character(ctx: CampaignContext, who: Character) -> list[Line]:
    """Return lines for a sheet, such as `Friend: Marlane`. A hidden person's line is secret."""
    ties = select(Tie.kind, Npc).join(Npc).where(Tie.campaign_id == ctx.campaign.id)
    tied = ctx.session.execute(ties.where(Tie.character_id == who.id).order_by(Tie.id)).all()
    return [
        line
        for kind in TieKind
        for line in _named(kind.capitalize(), (ctx.hold(npc) for each, npc in tied if each == kind))
    ]


def of_crew(ctx: CampaignContext) -> list[Line]:
    return _named("Contact", ctx.all(Npc, contact=True))


def of_faction(ctx: CampaignContext, faction: Faction) -> list[Line]:
    return _named("People", ctx.all(Npc, faction_id=faction.id))


def _named(label: str, people: Iterable[Npc]) -> list[Line]:
    sides: dict[bool, list[str]] = {False: [], True: []}
    for npc in people:
        sides[npc.hidden].append(npc.name)
    return [
        Line(shortened(listed(side), _LONGEST_LIST), label=label, secret=hidden)
        for hidden, side in sides.items()
        if side
    ]
