"""/downtime"""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.blades.options import IGNORE_HARM, ActionName, Pool
from bot.cogs.core.client import Client, Interaction, play
from bot.cogs.core.transformers import OneOf, Others, Suggested, Text
from bot.cogs.options import AS, BONUS, Bonus, Playable, names_of
from bot.play.blades.downtime import phase
from bot.play.blades.downtime.activities import Request
from bot.play.blades.downtime.payment import take
from bot.play.blades.table import BladesTable
from bot.rules import limits
from bot.rules.blades.activities import Activity
from bot.rules.blades.advancement import Track
from bot.rules.blades.downtime import Payment
from bot.rules.clocks import ClockKind
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Asset, Cohort
from bot.store.clocks import Clock

_NEW_DAY = "/campaign new-day"
_PAY = "What pays for it, if your free activities are used"
Pay = Transform[Payment, OneOf(Payment)] | None
_ROLLED = {
    "pay": _PAY,
    "bonus": BONUS,
    "contact": "A friend or contact helps, for +1d",
    "character": AS,
}
_ROLLS = "The action that you roll"


def _healers(table: BladesTable, _others: Others) -> list[str]:
    return [*table.names(Cohort), *table.names(BladesCharacter, ~BladesCharacter.retired)]


def _projects(table: BladesTable, _others: Others) -> list[str]:
    unfinished = (Clock.kind == ClockKind.PROJECT, Clock.filled < Clock.segments)
    return table.names(Clock, *unfinished, Clock.faction_id.is_(None))


class Downtime(commands.Cog):
    downtime_group = app_commands.Group(
        name="downtime", description="Blades: between scores", extras={"needs": BladesTable}
    )

    @downtime_group.command(
        description="Indulge your vice to clear stress", extras={"instead": f"{_NEW_DAY} to rest"}
    )
    @app_commands.describe(overindulge="Clear more, at a price (0.3)", **_ROLLED)
    async def vice(
        self,
        interaction: Interaction,
        overindulge: bool = False,
        pay: Pay = None,
        bonus: Bonus = 0,
        contact: bool = False,
        character: Playable = "",
    ) -> None:
        request = Request(
            activity=Activity.VICE, overindulge=overindulge, bonus=bonus, contact=contact
        )
        await play(interaction, take, request, character=character, pay=pay)

    @downtime_group.command(
        description="Tick your healing clock", extras={"instead": "/character set for wounds"}
    )
    @app_commands.describe(
        dice="The healer's dice; with none it is untreated",
        healer="A character rolls Tinker, a cohort its quality",
        **_ROLLED,
    )
    async def recover(
        self,
        interaction: Interaction,
        dice: Pool | None = None,
        healer: Transform[str, Suggested(_healers, longest=limits.NAME)] = "",
        pay: Pay = None,
        bonus: Bonus = 0,
        contact: bool = False,
        character: Playable = "",
    ) -> None:
        request = Request(
            activity=Activity.RECOVER, dice=dice, healer=healer, bonus=bonus, contact=contact
        )
        await play(interaction, take, request, character=character, pay=pay)

    @downtime_group.command(
        description="Roll the crew's Tier for an asset", extras={"instead": "/character edit"}
    )
    @app_commands.describe(
        asset="What you are after", restricted="It draws heat (published edition)", **_ROLLED
    )
    async def acquire(
        self,
        interaction: Interaction,
        asset: Transform[str, Suggested(names_of(Asset))],
        restricted: bool = False,
        pay: Pay = None,
        bonus: Bonus = 0,
        contact: bool = False,
        character: Playable = "",
    ) -> None:
        request = Request(
            activity=Activity.ACQUIRE,
            asset=asset,
            restricted=restricted,
            bonus=bonus,
            contact=contact,
        )
        await play(interaction, take, request, character=character, pay=pay)

    @downtime_group.command(
        description="Gather information, with no consequences (0.3)",
        extras={"instead": "/roll skill"},
    )
    @app_commands.describe(
        action=_ROLLS, question="What you want to know", ignore_harm=IGNORE_HARM, **_ROLLED
    )
    async def gather(
        self,
        interaction: Interaction,
        action: ActionName,
        question: Text = "",
        contact: bool = False,
        pay: Pay = None,
        bonus: Bonus = 0,
        ignore_harm: bool = False,
        character: Playable = "",
    ) -> None:
        request = Request(
            activity=Activity.GATHER,
            action=action,
            contact=contact,
            bonus=bonus,
            ignore_harm=ignore_harm,
        )
        await play(interaction, take, request, character=character, pay=pay, question=question)

    @downtime_group.command(description="Reduce the crew's heat", extras={"instead": "/clock tick"})
    @app_commands.describe(
        action="The action to roll (published edition)", ignore_harm=IGNORE_HARM, **_ROLLED
    )
    async def heat(
        self,
        interaction: Interaction,
        action: ActionName | None = None,
        pay: Pay = None,
        bonus: Bonus = 0,
        contact: bool = False,
        ignore_harm: bool = False,
        character: Playable = "",
    ) -> None:
        request = Request(
            activity=Activity.HEAT,
            action=action,
            bonus=bonus,
            contact=contact,
            ignore_harm=ignore_harm,
        )
        await play(interaction, take, request, character=character, pay=pay)

    @downtime_group.command(
        description="Work on a long-term project", extras={"instead": "/roll skill and /clock tick"}
    )
    @app_commands.describe(
        clock="The project's clock", action=_ROLLS, ignore_harm=IGNORE_HARM, **_ROLLED
    )
    async def project(
        self,
        interaction: Interaction,
        clock: Transform[str, Suggested(_projects, discreet=True)],
        action: ActionName,
        pay: Pay = None,
        bonus: Bonus = 0,
        contact: bool = False,
        ignore_harm: bool = False,
        character: Playable = "",
    ) -> None:
        request = Request(
            activity=Activity.PROJECT,
            action=action,
            contact=contact,
            bonus=bonus,
            ignore_harm=ignore_harm,
        )
        await play(interaction, take, request, character=character, pay=pay, clock=clock)

    @downtime_group.command(
        description="Mark xp on a track (published edition)", extras={"instead": "/character set"}
    )
    @app_commands.describe(track="The track to mark", pay=_PAY, character=AS)
    async def train(
        self,
        interaction: Interaction,
        track: Transform[Track, OneOf(Track)],
        pay: Pay = None,
        character: Playable = "",
    ) -> None:
        request = Request(activity=Activity.TRAIN, track=track)
        await play(interaction, take, request, character=character, pay=pay)

    @downtime_group.command(
        description="Open downtime without a payoff", extras={"instead": _NEW_DAY}
    )
    async def start(self, interaction: Interaction) -> None:
        await play(interaction, phase.start)

    @downtime_group.command(
        description="Who has activities left", extras={"reads": True, "instead": "/character list"}
    )
    async def status(self, interaction: Interaction) -> None:
        await play(interaction, phase.status)

    @downtime_group.command(description="Close downtime", extras={"instead": _NEW_DAY})
    async def end(self, interaction: Interaction) -> None:
        await play(interaction, phase.end)


async def setup(bot: Client) -> None:
    await bot.add_cog(Downtime())
