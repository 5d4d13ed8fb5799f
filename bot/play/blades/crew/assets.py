"""What the crew has acquired in downtime."""

from bot.play.blades.context import BladesContext
from bot.play.core.facts import Line
from bot.play.core.report import Report, Tone
from bot.rules.names import fold, numbered
from bot.rules.words import counted
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Asset

_MOST_SHOWN = 12


def known(ctx: BladesContext, name: str) -> Asset | None:
    asset = ctx.first(Asset, folded=fold(name))
    return ctx.rely_on(asset) if asset else None


def acquire(ctx: BladesContext, who: BladesCharacter, name: str) -> Asset:
    """Add an asset, numbered if an unspent one has its name. The caller sets its quality."""
    for free in numbered(name):
        asset = known(ctx, free) or ctx.add(Asset(name=free, quality="", spent=True))
        if ctx.rely_on(asset, "spent").spent:
            break
    asset.character_id, asset.spent = who.id, False
    return asset


def lines(ctx: BladesContext) -> list[Line]:
    """List the newest unspent assets, for the crew's sheet."""
    assets = ctx.all(Asset, spent=False)
    found = []
    for asset in assets[-_MOST_SHOWN:]:
        finder = ctx.peek(BladesCharacter, asset.character_id)
        found.append(
            Line(asset.quality + (f" · {finder.name}" if finder else ""), label=asset.name)
        )
    if older := len(assets) - len(found):
        found.append(Line(f"And {counted(older, 'older one')}: /crew spend lists them.", "aside"))
    return found


def spend(ctx: BladesContext, name: str) -> Report:
    ctx.require_player("spend an asset")
    asset = ctx.find(Asset, name, ~Asset.spent)
    asset.spent = True
    return ctx.report(f"{asset.name} is spent", byline=ctx.crew().name, tone=Tone.SPENT)
