"""One faction's sheet, and the list of them."""

from collections.abc import Sequence
from dataclasses import replace

from bot.play.clocks.ticks import face_of, why_shut
from bot.play.core import marks
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.facts import Fact, Gauge, Line, lines_of
from bot.play.core.handlers import handler
from bot.play.core.pages import page_of
from bot.play.core.report import Button, Choice, Control, Report, Section, Style, Target
from bot.play.npcs import people
from bot.rules.refusal import require
from bot.rules.status import ALLIED, STANDINGS, WAR
from bot.rules.words import signed
from bot.store.clocks import Clock
from bot.store.factions import Faction

# The Edit handler is in `edits`, which imports this module, so its button goes by name.
EDIT = "faction.edit"

_PAGE = 20


def status_gauge(faction: Faction, change: int = 0, owner: str = "") -> Gauge:
    why = {WAR: "war", ALLIED: "allied"}.get(faction.status, "")
    return Gauge("Status", faction.status, None, change, owner, why, faction.hidden)


def reveal_button(faction: Faction) -> list[Control]:
    return [reveal.button("Reveal", faction.id, style=Style.MAIN)] if faction.hidden else []


def sheet(ctx: CampaignContext, faction: Faction, remarks: Sequence[Fact] = ()) -> Report:
    clocks = ctx.visible(Clock, faction_id=faction.id)
    sections = [
        Section("Projects", [face_of(c, why=why_shut(ctx, c)) for c in clocks]),
        *ctx.game.faction_rules.sections(ctx, faction),
    ]
    words = lines_of(faction.text)
    words += people.of_faction(ctx, faction)
    if faction.secret:
        words.append(Line(faction.secret, label="Secret", secret=True))
    return Report(
        faction.name,
        [*ctx.game.faction_rules.readings(ctx, faction), status_gauge(faction), *remarks, *words],
        byline="Hidden faction" if faction.hidden else "Faction",
        sections=[section for section in sections if section.facts],
        controls=[Button("Edit", Target(EDIT, (faction.id,))), *reveal_button(faction)],
        secret=faction.hidden,
    )


def show(ctx: CampaignContext, name: str) -> Report:
    return sheet(ctx, ctx.find(Faction, name))


@handler("faction.reveal")
def reveal(ctx: CampaignContext, faction_id: int) -> Report:
    faction = ctx.get(Faction, faction_id)
    ctx.require_gm("reveal a faction")
    require(faction.hidden, f"{faction.name} has already been revealed.")
    ctx.free_name(Faction, faction.name)
    faction.hidden = False
    ctx.entry.headline = f"Revealed {faction.name}"
    return sheet(ctx, faction)


@handler("faction.show", "reads")
def show_pressed(ctx: CampaignContext, faction_id: int) -> Report:
    return replace(sheet(ctx, ctx.get(Faction, faction_id)), private=True)


@handler("faction.list", "reads")
def show_all(ctx: CampaignContext, page: int = 1) -> Report:
    order = list(STANDINGS)
    factions = sorted(
        ctx.visible(Faction), key=lambda each: (order.index(each.status), -each.tier, each.folded)
    )
    shown = page_of(factions, page, _PAGE, show_all)
    groups: dict[int, list[Line]] = {}
    choices = []
    for faction in shown.items:
        name = f"{faction.name} (hidden)" if faction.hidden else faction.name
        figures = " · ".join(map(str, ctx.game.faction_rules.readings(ctx, faction)))
        line = Line(figures, label=name) if figures else Line(name)
        groups.setdefault(faction.status, []).append(line)
        choices.append(Choice(name, faction.id, faction.text))
    return shown.report(
        "Factions",
        [] if factions else [Line(f"None yet. The GM adds one with {marks.code('/faction add')}.")],
        controls=[show_pressed.menu("Show one", choices)] if choices else [],
        sections=[
            Section(f"{STANDINGS[status]} · Status {signed(status) if status else 0}", lines)
            for status, lines in groups.items()
        ],
        private=any(faction.hidden for faction in factions),
    )
