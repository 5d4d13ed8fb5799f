"""/roll skill and /odds attack"""

from typing import Any

from discord import app_commands

from bot.cogs.bbow import options
from bot.cogs.core.client import Client, Interaction, add_subcommands, play
from bot.cogs.core.signatures import Option, with_options
from bot.cogs.core.transformers import Between, Discreet, Number, Others, Suggested
from bot.cogs.options import BLIND, CHARACTER, REMARK, SECRET
from bot.play.bbow import skills
from bot.play.bbow.attack import odds as attack_odds
from bot.play.bbow.context import BbowContext
from bot.play.core.report import Result
from bot.rules import limits
from bot.rules.bbow.odds import PlainDefence
from bot.rules.bbow.skills import DODGE, PARRY
from bot.rules.bbow.stats import Stat
from bot.ui.bbow.odds import lay_out as lay_out_bbow_odds
from bot.ui.presenters import present

_STAT = Suggested(lambda *_: map(str, Stat))
_RANK = "The defender's rank in it; 0 is untrained"
Rank = Between(low=0, high=limits.RANK)
_DIE = "The size of its die: 4, 6, 8, 10 or 12. By default 6"
_STAT_BONUS = "The bonus of its stat"
_MODIFIER = "Added last: a technique, or less for Dire Wounds"


def _opponents_skills(ctx: BbowContext, others: Others) -> list[str]:
    who = ctx.named_character(others.get("opponent") or "")
    return [*(ctx.sheet_of(who).rollable if ctx.is_gm or not who.npc else ()), DODGE, PARRY]


@app_commands.command(
    description="BBOW: roll a skill with a stat's die",
    extras={"needs": BbowContext, "instead": "/roll action"},
)
@with_options(
    skill=Option(Suggested(options.skills), "Any skill; one that you lack is untrained"),
    stat=Option(_STAT, "The stat whose die is rolled"),
    using=options.USING,
    specialisations=options.SPECIALISATIONS,
    difficulty=Option(Between(low=0), "The total to reach; a tie succeeds", None),
    bonus=Option(Number, "Added to the total; negative to take away", 0),
    opponent=Option(options.Target, "Who rolls against you; they win a tie", ""),
    opponent_skill=Option(
        Suggested(_opponents_skills), "Their skill; by default the same as yours", ""
    ),
    opponent_stat=Option(_STAT, "Their stat; by default the same as yours", ""),
    opponent_bonus=Option(Number, "Added to their total; negative to take away", 0),
    secret=Option(Discreet, SECRET, False),
    blind=Option(Discreet, BLIND, False),
    note=REMARK,
    character=CHARACTER,
)
async def skill(interaction: Interaction, **given: Any) -> None:
    against = skills.Opposition(
        *map(given.pop, ("opponent", "opponent_skill", "opponent_stat", "opponent_bonus"))
    )
    await play(interaction, skills.roll, against=against, **given)


@app_commands.command(
    description="BBOW: the chance to hit and the expected wounds of every split",
    extras={"needs": BbowContext, "instead": "/odds action"},
)
@with_options(
    target=options.TARGET,
    skill=options.ATTACK_SKILL,
    hit=options.HIT,
    specialisations=options.SPECIALISATIONS,
    bonus=options.HIT_BONUS,
    dodge=Option(Rank, _RANK, None),
    dodge_die=Option(Number, _DIE, None),
    dodge_bonus=Option(Number, _STAT_BONUS, 0),
    dodge_modifier=Option(Number, _MODIFIER, 0),
    parry=Option(Rank, _RANK, None),
    parry_die=Option(Number, _DIE, None),
    parry_bonus=Option(Number, _STAT_BONUS, 0),
    parry_modifier=Option(Number, _MODIFIER, 0),
    armour=Option(Between(low=0), "The defender's armour", 0),
    note=REMARK,
    character=CHARACTER,
)
async def attack(interaction: Interaction, note: str, armour: int, **given: Any) -> None:
    dodge, parry = (
        [given.pop(defence + part) for part in ("", "_die", "_bonus", "_modifier")]
        for defence in ("dodge", "parry")
    )

    def act(ctx: BbowContext) -> Result:
        ctx.note(note)
        defence = PlainDefence(
            attack_odds.plain_roll("dodge", *dodge), attack_odds.plain_roll("parry", *parry), armour
        )
        return attack_odds.ask(ctx, given=defence, **given)

    await play(interaction, act)


async def setup(bot: Client) -> None:
    present.register(lay_out_bbow_odds)
    add_subcommands(bot, "roll", skill)
    add_subcommands(bot, "odds", attack)
