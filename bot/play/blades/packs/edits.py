"""/pack: changing the content that a campaign plays with."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.packs import SHIPPED, shipped_text
from bot.play.blades.content import checked, parsed, stacked
from bot.play.blades.context import BladesContext
from bot.play.blades.imports import factions
from bot.play.blades.packs import fit
from bot.play.blades.packs.differences import contents, differences, some
from bot.play.blades.standing import watching_hold
from bot.play.core.facts import Line
from bot.play.core.report import Report, Result, Tone
from bot.play.core.rows import with_defaults
from bot.readers.records import FactionRecord
from bot.rules import limits, names
from bot.rules.blades.packs.checks import check_game
from bot.rules.blades.packs.format import Pack
from bot.rules.refusal import require
from bot.rules.words import listed
from bot.store.blades.packs import PackRow
from bot.store.factions import Faction

_OURS = f"The bot comes with {listed(SHIPPED)}."


@dataclass(frozen=True)
class PackFile(Result):
    name: str
    text: str


def add(ctx: BladesContext, uploaded: str | None, shipped: str) -> Report:
    ctx.require_gm("add a pack")
    require(
        (uploaded is None) == bool(shipped),
        f"Give either a pack's file, or the name of one that comes with the bot. {_OURS}",
    )
    uploaded = _shipped(shipped) if uploaded is None else uploaded
    pack = parsed(uploaded)
    earlier = ctx.first(PackRow, PackRow.folded == names.fold(pack.name))
    # A faction that an earlier version brought may have been renamed or deleted on purpose.
    brought = [each.name for each in parsed(earlier.text).faction] if earlier else []
    replaced = put(ctx, uploaded, tell_changes=True)
    _add_factions(ctx, pack, but=brought)
    if all(fact.secret for fact in ctx.fact_log.told):
        ctx.tell(Line("It changes no action, rule or entry."))
    title = f"Pack {'replaced' if replaced else 'added'}: {pack.name}"
    return ctx.report(title, tone=Tone.GOOD, footer="It applies from now on. /undo takes it back.")


def begin_with(ctx: BladesContext, shipped: str) -> None:
    """Add a shipped pack to a campaign that is being created."""
    text = _shipped(shipped)
    put(ctx, text)
    ctx.tell(Line(parsed(text).name, label="Pack"))
    _add_factions(ctx, parsed(text), but=())


def _shipped(typed: str) -> str:
    return shipped_text(names.match(typed, ((name, name) for name in SHIPPED), "pack", hint=_OURS))


def _add_factions(ctx: BladesContext, pack: Pack, but: Sequence[str]) -> None:
    had = set(map(names.fold, [*but, *(each.name for each in ctx.all(Faction))]))
    takes_a_number = "hold" in ctx.edition.hold.fields
    new = []
    for entry in (each for each in pack.faction if names.fold(each.name) not in had):
        hold = entry.hold
        record = FactionRecord(
            name=entry.name,
            tier=entry.tier,
            hold=hold if takes_a_number and isinstance(hold, int) else None,
            strong=hold == "strong" if not takes_a_number and isinstance(hold, str) else None,
        )
        row = Faction(name=entry.name, status=entry.status, text=entry.text, hidden=entry.hidden)
        new.append(with_defaults(row))
        factions.take(ctx, ctx.edition, new[-1], record, new=True)
    for hidden, label in ((False, "New factions"), (True, "New factions, hidden")):
        if named := [each.name for each in new if each.hidden == hidden]:
            ctx.tell(Line(some(named), label=label, secret=hidden))
    if new:
        with watching_hold(ctx):
            ctx.add_all(new)


def put(ctx: BladesContext, text: str, *, last: bool = False, tell_changes: bool = False) -> bool:
    """Store a pack, and say whether it replaced one. It takes that one's place, unless `last`."""
    pack, rows = parsed(text), in_order(ctx)
    row = next((each for each in rows if each.folded == names.fold(pack.name)), None)
    require(
        row is None or row.text != text, f"The campaign already has {pack.name}, exactly as it is."
    )
    require(
        row or len(rows) < limits.PACKS,
        f"A campaign holds {limits.PACKS} packs at most. Take one out with /pack remove.",
    )
    texts = [text if each is row else each.text for each in rows if not (last and each is row)]
    if last or row is None:
        texts.append(text)
    before, after = ctx.content, checked(texts, text, ctx.edition)
    fit.require_fit(ctx, after, before)
    if tell_changes:
        ctx.tell(*differences(before, after))
    place = max((each.place for each in rows), default=0) + 1
    with fit.watching_packs(ctx):
        if row is None:
            ctx.add(PackRow(name=pack.name, text=text, place=place))
        else:
            row.name, row.text = pack.name, text
            if last and row is not rows[-1]:
                row.place = place
    # Undoing an earlier pack would pull out what this one stands on.
    for each in rows:
        ctx.rely_on(each, "text")
    return row is not None


def remove(ctx: BladesContext, typed: str) -> Report:
    ctx.require_gm("remove a pack")
    row, before = ctx.find(PackRow, typed, exact=True), ctx.content
    after = stacked([each.text for each in in_order(ctx) if each is not row], ctx.edition)
    check_game(after)
    fit.require_fit(ctx, after, before)
    ctx.tell(*differences(before, after))
    with fit.watching_packs(ctx):
        ctx.delete(row)
    footer = "Sheets keep what they took from it, as text only. /undo brings it back."
    return ctx.report(f"Pack removed: {row.name}", tone=Tone.SPENT, footer=footer)


def show_all(ctx: BladesContext) -> Report:
    lines = [Line(contents(parsed(row.text)), label=row.name) for row in in_order(ctx)]
    footer = "A later pack's entry replaces an earlier one of its name. The GM has /pack add."
    return Report("Packs", lines, ctx.campaign.name, footer=footer)


def export(ctx: BladesContext, typed: str) -> PackFile:
    ctx.require_gm("export a pack")
    if not typed:
        row = in_order(ctx)[-1]
        return PackFile(row.name, row.text)
    known = {name: shipped_text(name) for name in SHIPPED}
    known |= {row.name: row.text for row in in_order(ctx)}
    name = names.match(typed, ((name, name) for name in known), "pack", hint=PackRow.hint)
    return PackFile(name, known[name])


def in_order(ctx: BladesContext) -> list[PackRow]:
    return sorted(ctx.all(PackRow), key=lambda row: row.place)
