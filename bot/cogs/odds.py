"""/odds, for every game."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.bbow.options import (
    ATTACK_SKILL,
    HIT,
    SPECIALISATIONS,
    TARGET,
    AttackSkill,
    Specialisations,
    Target,
)
from bot.cogs.blades.options import (
    ASSIST,
    AT_POSITION,
    DICE,
    FOLLOWING,
    FOR_EFFECT,
    IGNORE_HARM,
    ON_CLOCK,
    PUSHED,
    ActionName,
    AtPosition,
    Following,
    ForEffect,
    Pool,
    Pushed,
    of_character,
)
from bot.cogs.core.client import Client, Interaction, anywhere, play
from bot.cogs.core.transformers import (
    Between,
    Number,
    OneOf,
    Suggested,
    Text,
)
from bot.cogs.options import AS, BONUS, NOTE, Bonus, CharacterName, ClockName, Playable
from bot.play.bbow.attack import odds as attack_odds
from bot.play.bbow.table import BbowTable
from bot.play.blades import odds
from bot.play.blades.consequences import resisting
from bot.play.blades.rolls.terms import Typed
from bot.play.core.report import Result
from bot.play.core.visit import Visit
from bot.rules import limits
from bot.rules.bbow.odds import PlainDefence
from bot.rules.blades.actions import Attribute
from bot.rules.blades.effect import Effect, Position
from bot.rules.blades.heat import HEAT_BOXES
from bot.ui.bbow.odds import lay_out as lay_out_bbow_odds
from bot.ui.presenters import present

_WITH = "The attribute that resists"
With = Transform[Attribute, OneOf(Attribute)] | None
_WHICH = "Which open consequence"
Which = Transform[str, Suggested(of_character(resisting.labelled))]
_HIT_BONUS = "Added to the hit roll; negative to take away"
_RANK = "The defender's rank in it; 0 is untrained"
Rank = Transform[int, Between(low=0, high=limits.RANK)] | None
_DIE = "The size of its die: 4, 6, 8, 10 or 12. By default 6"
_STAT_BONUS = "The bonus of its stat"
_MODIFIER = "Added last: a technique, or less for Dire Wounds"


class Odds(commands.Cog):
    odds_group = anywhere(
        app_commands.Group(
            name="odds",
            description="Exact chances, privately",
            extras={"reads": True, "private": True},
        )
    )

    @odds_group.command(description="Blades: an action roll's chances", extras={"needs": Visit})
    @app_commands.describe(
        action="Takes its dots from your sheet",
        dice=DICE,
        position=AT_POSITION,
        effect=FOR_EFFECT,
        push=PUSHED,
        assist=ASSIST,
        bargain="The price of a Devil's Bargain, for a die",
        bargain_heat="Heat that it adds",
        setup=FOLLOWING,
        bonus=BONUS,
        ignore_harm=IGNORE_HARM,
        clock=ON_CLOCK,
        note=NOTE,
        character=AS,
    )
    async def action(
        self,
        interaction: Interaction,
        action: ActionName | None = None,
        dice: Pool | None = None,
        position: AtPosition = Position.RISKY,
        effect: ForEffect = Effect.STANDARD,
        push: Pushed = None,
        assist: CharacterName = "",
        bargain: Text = "",
        bargain_heat: Transform[int, Between(low=0, high=HEAT_BOXES)] = 0,
        setup: Following = "",
        bonus: Bonus = 0,
        ignore_harm: bool = False,
        clock: ClockName = "",
        note: Text = "",
        character: Playable = "",
    ) -> None:
        typed = Typed(
            action=action,
            dice=dice,
            position=position,
            effect=effect,
            push=push,
            assist=assist,
            bargain=bargain,
            bargain_heat=bargain_heat,
            setup=setup,
            bonus=bonus,
            ignore_harm=ignore_harm,
            clock=clock,
            note=note,
            character=character,
        )
        await play(interaction, odds.of_action, typed)

    @odds_group.command(description="Blades: what resisting may cost", extras={"needs": Visit})
    @app_commands.describe(
        attribute=_WITH, dice=DICE, bonus=BONUS, consequence=_WHICH, note=NOTE, character=AS
    )
    async def resist(
        self,
        interaction: Interaction,
        attribute: With = None,
        dice: Pool | None = None,
        bonus: Bonus = 0,
        consequence: Which = "",
        note: Text = "",
        character: Playable = "",
    ) -> None:
        def act(visit: Visit) -> Result:
            visit.note(note)
            return odds.of_resistance(visit, character, attribute, dice, bonus, consequence)

        await play(interaction, act)

    @odds_group.command(
        description="BBOW: the chance to hit and the expected wounds of every split",
        extras={"needs": BbowTable, "instead": "/odds action"},
    )
    @app_commands.describe(
        target=TARGET,
        skill=ATTACK_SKILL,
        hit=HIT,
        specialisations=SPECIALISATIONS,
        bonus=_HIT_BONUS,
        dodge=_RANK,
        dodge_die=_DIE,
        dodge_bonus=_STAT_BONUS,
        dodge_modifier=_MODIFIER,
        parry=_RANK,
        parry_die=_DIE,
        parry_bonus=_STAT_BONUS,
        parry_modifier=_MODIFIER,
        armour="The defender's armour",
        note=NOTE,
        character=AS,
    )
    async def attack(
        self,
        interaction: Interaction,
        target: Target = "",
        skill: AttackSkill = "",
        hit: Number | None = None,
        specialisations: Specialisations = 0,
        bonus: Number = 0,
        dodge: Rank = None,
        dodge_die: Number | None = None,
        dodge_bonus: Number = 0,
        dodge_modifier: Number = 0,
        parry: Rank = None,
        parry_die: Number | None = None,
        parry_bonus: Number = 0,
        parry_modifier: Number = 0,
        armour: Transform[int, Between(low=0)] = 0,
        note: Text = "",
        character: Playable = "",
    ) -> None:
        def act(table: BbowTable) -> Result:
            table.note(note)
            given = PlainDefence(
                attack_odds.plain_roll("dodge", dodge, dodge_die, dodge_bonus, dodge_modifier),
                attack_odds.plain_roll("parry", parry, parry_die, parry_bonus, parry_modifier),
                armour,
            )
            return attack_odds.ask(
                table,
                character,
                target,
                skill,
                given,
                hit=hit,
                specialisations=specialisations,
                bonus=bonus,
            )

        await play(interaction, act)


async def setup(bot: Client) -> None:
    present.register(lay_out_bbow_odds)
    await bot.add_cog(Odds())
