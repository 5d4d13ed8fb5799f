"""/help and /rules"""

from typing import Annotated

from bot.cogs.campaign import GameKey
from bot.cogs.core.commands import command
from bot.cogs.core.options import Option
from bot.play import help as manual
from bot.play.core.game import GAMES
from bot.play.core.report import Result
from bot.play.core.visit import Visit

_HELP = Option("What you need help with", lambda visit, _: manual.help_topics(visit))
_RULE = Option(
    "The rule to look up",
    lambda visit, others: manual.rule_topics(
        visit, others["game"] if others.get("game") in GAMES else ""
    ),
)


@command("help", "How to start, and what else there is", reads=True, private=True, anywhere=True)
def show_help(visit: Visit, topic: Annotated[str, _HELP] = "") -> Result:
    return manual.show_help(visit, topic)


@command("rules", "The rules as the bot applies them", reads=True, private=True, anywhere=True)
def show_rules(
    visit: Visit,
    topic: Annotated[str, _RULE] = "",
    game: Annotated[GameKey | None, Option("By default this campaign's")] = None,
) -> Result:
    return manual.show_rules(visit, str(game or ""), topic)
