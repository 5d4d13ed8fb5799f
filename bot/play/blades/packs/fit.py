"""Keeps a campaign's sheets within its packs, whenever those change."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from bot.play.blades.content import parsed
from bot.play.blades.context import BladesContext
from bot.play.blades.packs.differences import some
from bot.play.blades.sheet.benefits import watching_benefits
from bot.play.core.facts import Gauge
from bot.rules.blades.packs.checks import check_game, name_clashes
from bot.rules.blades.packs.content import Content
from bot.rules.blades.packs.format import MOST_DOTS
from bot.rules.blades.stress import within_boxes
from bot.rules.refusal import Refusal, require
from bot.rules.sheet_line import key
from bot.store.blades.characters import AbilityRow, BladesCharacter, Rating
from bot.store.blades.claims import Claim
from bot.store.blades.crews import Upgrade
from bot.store.blades.packs import PackRow, digest_of
from bot.store.counters import CharacterCounter, PartyCounter
from bot.store.journal import Change

# Losing a row of one of these can take stress boxes away.
_GIVE_BOXES = {cls.__tablename__ for cls in (PackRow, AbilityRow, Upgrade, Claim)}


def require_fit(ctx: BladesContext, after: Content, before: Content | None = None) -> None:
    """Refuse content that would take away dots, or give one name to two things on a sheet."""
    is_dots = ~Rating.name.contains("_", autoescape=True)
    if rated := ctx.all(Rating, is_dots, Rating.name.not_in(after.actions), Rating.value > 0):
        everyone = {who.id: who.name for who in ctx.all(BladesCharacter)}
        held = [
            f"{everyone[row.character_id]} has {ctx.content.label(row.name)} {row.value}"
            for row in rated
        ]
        raise Refusal(
            f"That would take away actions that have dots: {some(held)}. Nothing has "
            "changed. Set those to 0 with /character set, or use a new campaign."
        )
    known = _clashes(ctx, before) if before else []
    if clashes := [name for name in _clashes(ctx, after) if name not in known]:
        raise Refusal(
            f"That would give two things on a sheet one name: {some(clashes)}. Nothing has "
            "changed. Remove the counter of that name, or the pack that gives it, first."
        )


def _clashes(ctx: BladesContext, content: Content) -> list[str]:
    taken = {*map(key, content.labels.values()), *content.counters}
    made = [row.name for row in ctx.all(CharacterCounter)] + [r.name for r in ctx.all(PartyCounter)]
    return list(dict.fromkeys([*name_clashes(content), *(n for n in made if key(n) in taken)]))


@contextmanager
def watching_packs(ctx: BladesContext) -> Iterator[None]:
    """Tell each track that the enclosed change resizes, and trim those that it shortens."""
    with watching_benefits(ctx):
        yield
    for who in ctx.all(BladesCharacter):
        # Nobody is told of the retired and of NPCs.
        ctx.save(within_boxes(ctx.sheet(who)))
    crew, boxes = ctx.crew_sheet(), ctx.content.rules.heat_boxes
    if crew.heat > boxes:
        ctx.save(replace(crew, heat=boxes - 1))
        ctx.tell(Gauge("Heat", boxes - 1, boxes, boxes - 1 - crew.heat))


def check_stored(ctx: BladesContext) -> None:
    """Refuse packs and ratings that no command could have stored."""
    for row in ctx.all(PackRow):
        require(row.digest == digest_of(row.text), f"The pack {row.name} has been edited in place.")
        parsed(row.text)
    check_game(ctx.content)
    too_high = ctx.first(Rating, Rating.name.in_(ctx.content.actions), Rating.value > MOST_DOTS)
    require(not too_high, f"An action has more than {MOST_DOTS} dots.")


def check_undone(ctx: BladesContext, changes: Sequence[Change]) -> None:
    """Refuse an undo that leaves a sheet past its packs. An undo may change nothing else."""
    tables = {change["table"] for change in changes}
    if tables.isdisjoint(_GIVE_BOXES):
        return
    over = [
        f"{sheet.name} at Stress {sheet.stress}/{sheet.sizes.stress_boxes}"
        for sheet in ctx.party()
        if sheet.stress >= sheet.sizes.stress_boxes
    ]
    if PackRow.__tablename__ in tables:
        check_game(ctx.content)
        require_fit(ctx, ctx.content)
        if (heat := ctx.crew_sheet().heat) > (boxes := ctx.content.rules.heat_boxes):
            over.append(f"the crew at Heat {heat}/{boxes}")
    require(
        not over,
        f"Undoing that would leave {some(over)}. Nothing has changed. Lower that first, or remove "
        "what gave the boxes with its own command.",
    )
