"""An activity as it was asked for. A card keeps one while it asks how to pay."""

from collections.abc import Callable

from pydantic import BaseModel

from bot.play.core.facts import Fact, Note
from bot.play.core.report import Result
from bot.rules.blades.actions import Action
from bot.rules.blades.activities import Activity
from bot.rules.blades.advancement import Track
from bot.store.blades.downtime import ActivityTaken

TITLES = {
    Activity.VICE: "Indulge vice",
    Activity.RECOVER: "Recover",
    Activity.ACQUIRE: "Acquire an asset",
    Activity.GATHER: "Gather information",
    Activity.HEAT: "Reduce heat",
    Activity.PROJECT: "Work on a project",
    Activity.TRAIN: "Train",
}

# An activity that has passed every check. It rolls, applies, and gives the reply, which ends with
# the facts given: what it cost, and what is left.
Ready = Callable[[ActivityTaken, list[Fact]], Result]


class Request(BaseModel):
    activity: Activity
    action: Action | None = None
    bonus: int = 0
    contact: bool = False
    ignore_harm: bool = False
    overindulge: bool = False
    # The healer's.
    dice: int | None = None
    healer: str = ""
    asset: str = ""
    # Once it has been acquired.
    asset_id: int | None = None
    restricted: bool = False
    question: Note | None = None
    clock_id: int | None = None
    track: Track | None = None
