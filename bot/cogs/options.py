"""Options that many commands share."""

from typing import Literal

from discord.app_commands import Transform

from bot.cogs.core.signatures import Option
from bot.cogs.core.transformers import Completer, Name, Others, Text
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.context import Context
from bot.play.core.rows import Where
from bot.store.base import Named
from bot.store.characters import Character
from bot.store.clocks import Clock
from bot.store.factions import Faction


def names_of(cls: type[Named], *where: Where) -> Completer:
    """Offer the names of the campaign's rows of this kind that the caller may know of."""
    return lambda ctx, _: ctx.names(cls, *where) if isinstance(ctx, CampaignContext) else ()


def playable(ctx: Context, _others: Others) -> list[str]:
    if not isinstance(ctx, CampaignContext):
        return []
    mine = [] if ctx.is_gm else [Character.owner_id == ctx.caller.user_id]
    return ctx.names(Character, *mine)


AS = "Who acts; by default your active character"
NOTE = "A remark, shown with the result"
SECRET = "Show only you, with a Reveal button"
BLIND = "Only the GM sees the result"
CSV = "Give it as a file for a spreadsheet, which /import reads again"
GameKey = Literal["blades-0.3", "blades", "bbow"]
Playable = Transform[str, Name(playable)]
CharacterName = Transform[str, Name(names_of(Character))]
ClockName = Transform[str, Name(names_of(Clock), discreet=True)]
FactionName = Transform[str, Name(names_of(Faction), discreet=True)]


CHARACTER = Option(Playable, AS, "")
REMARK = Option(Text, NOTE, "")
