"""/privacy"""

from bot.cogs.core.commands import command, group
from bot.play.core.report import Result
from bot.play.core.visit import Visit
from bot.play.privacy import asking

group("privacy", "What the bot keeps about you")


@command("privacy show", "What is kept about you", reads=True, private=True, anywhere=True)
def show(visit: Visit) -> Result:
    return asking.show(visit)


@command(
    "privacy erase",
    "Remove your id and your notes from every campaign; asks first",
    reads=True,
    private=True,
    anywhere=True,
)
def erase(visit: Visit) -> Result:
    return asking.ask_to_erase(visit)
