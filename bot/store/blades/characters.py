"""A Blades character's sheet."""

from typing import ClassVar

from sqlalchemy.orm import Mapped, mapped_column

from bot.rules.blades.actions import MOST_DOTS, Action
from bot.rules.blades.armour import MOST_BOXES
from bot.rules.blades.harm import HEALING_SEGMENTS, Slots
from bot.rules.blades.score import Load
from bot.rules.blades.stress import RETIRING_TRAUMAS, STRESS_BOXES
from bot.store.base import between, one_of
from bot.store.characters import Character, extends_character

# A column for each slot, so that undo can never put three harms in a row of two.
HARM_COLUMNS = (
    "lesser_harm_1",
    "lesser_harm_2",
    "standard_harm_1",
    "standard_harm_2",
    "severe_harm",
)
_COUNTS = ("coin", "stash", "insight_xp", "prowess_xp", "resolve_xp", "playbook_xp", "desperate_xp")


class BladesCharacter(Character):
    __tablename__ = "blades_characters"
    __table_args__ = (
        extends_character(),
        *(between(action, 0, MOST_DOTS) for action in Action),
        *(between(column, 0, 2**31 - 1) for column in _COUNTS),
        between("stress", 0, STRESS_BOXES - 1),
        between("traumas", 0, RETIRING_TRAUMAS),
        between("healing", 0, HEALING_SEGMENTS - 1),
        between("vice_level", 0, STRESS_BOXES),
        between("armour", 0, MOST_BOXES),
        between("armour_used", 0, "armour"),
        between("special_armour_used", 0, 1),
        between("carried", 0, Load.HEAVY.limit),
        one_of("load", Load),
    )
    __mapper_args__ = {"polymorphic_identity": "blades"}
    family = "Blades"
    gauges: ClassVar = {
        "stress": ("Stress", STRESS_BOXES),
        "traumas": ("Trauma", RETIRING_TRAUMAS),
        "healing": ("Healing", HEALING_SEGMENTS),
        "armour_used": ("Armour used", None),
        **{column: (column.replace("_", " ").capitalize(), None) for column in (*Action, *_COUNTS)},
    }

    campaign_id: Mapped[int] = mapped_column(primary_key=True)
    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)

    playbook: Mapped[str] = mapped_column(default="")
    vice: Mapped[str] = mapped_column(default="")
    # One a line. Empty means the edition's usual three.
    xp_items: Mapped[str] = mapped_column(default="")
    # Why they are out of play for a while, if they are.
    away: Mapped[str] = mapped_column(default="")

    hunt: Mapped[int] = mapped_column(default=0)
    study: Mapped[int] = mapped_column(default=0)
    survey: Mapped[int] = mapped_column(default=0)
    tinker: Mapped[int] = mapped_column(default=0)
    finesse: Mapped[int] = mapped_column(default=0)
    prowl: Mapped[int] = mapped_column(default=0)
    skirmish: Mapped[int] = mapped_column(default=0)
    wreck: Mapped[int] = mapped_column(default=0)
    attune: Mapped[int] = mapped_column(default=0)
    command: Mapped[int] = mapped_column(default=0)
    consort: Mapped[int] = mapped_column(default=0)
    sway: Mapped[int] = mapped_column(default=0)

    stress: Mapped[int] = mapped_column(default=0)
    # A trauma counts at once; its name comes when the player picks it.
    traumas: Mapped[int] = mapped_column(default=0)
    trauma_names: Mapped[str] = mapped_column(default="")
    # One was taken since the last downtime ended.
    new_trauma: Mapped[bool] = mapped_column(default=False)
    # None unless set by hand.
    vice_level: Mapped[int | None]

    lesser_harm_1: Mapped[str | None]
    lesser_harm_2: Mapped[str | None]
    standard_harm_1: Mapped[str | None]
    standard_harm_2: Mapped[str | None]
    severe_harm: Mapped[str | None]
    healing: Mapped[int] = mapped_column(default=0)
    armour: Mapped[int] = mapped_column(default=0)
    armour_used: Mapped[int] = mapped_column(default=0)
    special_armour_used: Mapped[int] = mapped_column(default=0)

    coin: Mapped[int] = mapped_column(default=0)
    stash: Mapped[int] = mapped_column(default=0)
    insight_xp: Mapped[int] = mapped_column(default=0)
    prowess_xp: Mapped[int] = mapped_column(default=0)
    resolve_xp: Mapped[int] = mapped_column(default=0)
    playbook_xp: Mapped[int] = mapped_column(default=0)
    desperate_xp: Mapped[int] = mapped_column(default=0)

    # These last until the score ends.
    load: Mapped[str | None]
    carried: Mapped[int] = mapped_column(default=0)
    declared: Mapped[str] = mapped_column(default="")
    engagement_die: Mapped[bool] = mapped_column(default=False)
    worse_position: Mapped[bool] = mapped_column(default=False)

    @property
    def dots(self) -> dict[str, int]:
        return {action.value: getattr(self, action) for action in Action}

    @property
    def harm_slots(self) -> Slots:
        return tuple(getattr(self, column) for column in HARM_COLUMNS)

    @harm_slots.setter
    def harm_slots(self, slots: Slots) -> None:
        for column, text in zip(HARM_COLUMNS, slots, strict=True):
            setattr(self, column, text)
