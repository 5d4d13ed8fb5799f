"""A Blades character's sheet. What differs from game to game is in rows of its own."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, ClassVar, TypeVar

from sqlalchemy import Executable, UniqueConstraint, bindparam, event, select, union_all
from sqlalchemy.orm import Mapped, Session, mapped_column, object_session

from bot.rules import limits
from bot.rules.blades.armour import MOST_BOXES
from bot.rules.blades.effect import Position
from bot.rules.blades.harm import Slots
from bot.rules.blades.packs.format import Rules
from bot.store.base import Named, Row, between, one_of, refers
from bot.store.blades.cache import cached, forget
from bot.store.characters import Character, extends_character

# A column for each slot, so that undo can never put three harms in a row of two.
HARM_COLUMNS = (
    "lesser_harm_1",
    "lesser_harm_2",
    "standard_harm_1",
    "standard_harm_2",
    "severe_harm",
)
_COUNTS = ("coin", "stash", "playbook_xp", "desperate_xp")
_EXTRAS = ("extra_stress_boxes", "extra_trauma_boxes", "extra_load")
NUMBER_COLUMNS = frozenset(
    {*_COUNTS, *_EXTRAS, "stress", "traumas", "healing", "vice_level"}
    | {"armour", "armour_used", "special_armour_used"}
)
_USUAL = Rules()
LOADS = ("light", "normal", "heavy", "encumbered")


class Rating(Row):
    """A number that a pack put on a sheet. With no row it is 0, or the counter's start."""

    __tablename__ = "ratings"
    __table_args__ = (
        UniqueConstraint("campaign_id", "character_id", "name"),
        refers("character_id", "characters"),
        between("value", 0, 2**31 - 1),
    )
    family = "Blades"
    noun = "rating"

    character_id: Mapped[int]
    # Dots are `prowl`, xp `prowess_xp`, a counter `luck_count`, and uses `foresight_uses`.
    name: Mapped[str]
    value: Mapped[int]


class AbilityRow(Named):
    """A special ability. It works whenever a pack knows its name, and is words until then."""

    __tablename__ = "abilities"
    __table_args__ = (
        UniqueConstraint("campaign_id", "character_id", "folded"),
        refers("character_id", "characters"),
    )
    family = "Blades"
    noun = "ability"

    character_id: Mapped[int]
    # For one that no pack knows.
    text: Mapped[str] = mapped_column(default="")


class ItemRow(Named):
    """An item of a character's own, beside their playbook's and the common ones."""

    __tablename__ = "items"
    __table_args__ = (
        UniqueConstraint("campaign_id", "character_id", "folded"),
        refers("character_id", "characters"),
        between("load", 0),
    )
    family = "Blades"
    noun = "item"

    character_id: Mapped[int]
    load: Mapped[int] = mapped_column(default=1)
    text: Mapped[str] = mapped_column(default="")

    @property
    def line(self) -> str:
        """As it is typed in the sheet's Items section."""
        return f"{self.name} ({self.load})" + (f": {self.text}" if self.text else "")


Own = TypeVar("Own", Rating, AbilityRow, ItemRow)
# A command that asks about more characters than this loads everyone's rows at once.
_LOADED_SINGLY = 3


@cache
def _theirs(*kinds: type[Row]) -> Executable:
    """One row for each of theirs, of any of these kinds. Building costs as much as running."""
    whose: dict[str, Any] = {
        "campaign_id": bindparam("campaign"),
        "character_id": bindparam("character"),
    }
    ids = union_all(*(select(cls.id).filter_by(**whose) for cls in kinds)).subquery()
    query = select(*kinds).select_from(ids).order_by(ids.c.id)
    for cls in kinds:
        query = query.outerjoin(
            cls, (cls.campaign_id == whose["campaign_id"]) & (cls.id == ids.c.id)
        )
    return query


def _by_owner(session: Session, cls: type[Own], campaign_id: int) -> dict[int, list[Own]]:
    found: dict[int, list[Own]] = {}
    for row in session.scalars(select(cls).filter_by(campaign_id=campaign_id).order_by(cls.id)):
        found.setdefault(row.character_id, []).append(row)
    return found


class BladesCharacter(Character):
    __tablename__ = "blades_characters"
    __table_args__ = (
        extends_character(),
        *(between(column, 0, 2**31 - 1) for column in _COUNTS),
        *(
            between(column, 0)
            for column in ("stress", "traumas", "healing", "vice_level", "carried")
        ),
        *(between(column, -limits.NUMBER) for column in _EXTRAS),
        between("armour", 0, MOST_BOXES),
        between("armour_used", 0, "armour"),
        between("special_armour_used", 0, 1),
        one_of("load", LOADS),
        one_of("opening_position", Position),
    )
    __mapper_args__ = {"polymorphic_identity": "blades"}
    family = "Blades"
    # The first three tops are only the usual ones. `BladesTable.top_of` knows each character's.
    gauges: ClassVar = {
        "stress": ("Stress", _USUAL.stress_boxes),
        "traumas": ("Trauma", _USUAL.trauma_boxes),
        "healing": ("Healing", _USUAL.healing_segments),
        "armour_used": ("Armour used", None),
        **{column: (column.replace("_", " ").capitalize(), None) for column in _COUNTS},
    }

    campaign_id: Mapped[int] = mapped_column(primary_key=True)
    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)

    playbook: Mapped[str] = mapped_column(default="")
    vice: Mapped[str] = mapped_column(default="")
    # One a line. Empty means the edition's usual three.
    xp_items: Mapped[str] = mapped_column(default="")
    # Why they are out of play for a while, if they are.
    away: Mapped[str] = mapped_column(default="")

    # Set by hand, for whatever no effect covers.
    extra_stress_boxes: Mapped[int] = mapped_column(default=0)
    extra_trauma_boxes: Mapped[int] = mapped_column(default=0)
    extra_load: Mapped[int] = mapped_column(default=0)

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
    # Ticks beyond any segment that is always filled.
    healing: Mapped[int] = mapped_column(default=0)
    armour: Mapped[int] = mapped_column(default=0)
    armour_used: Mapped[int] = mapped_column(default=0)
    special_armour_used: Mapped[int] = mapped_column(default=0)

    coin: Mapped[int] = mapped_column(default=0)
    stash: Mapped[int] = mapped_column(default=0)
    playbook_xp: Mapped[int] = mapped_column(default=0)
    desperate_xp: Mapped[int] = mapped_column(default=0)

    # These last until the score ends.
    load: Mapped[str | None]
    carried: Mapped[int] = mapped_column(default=0)
    declared: Mapped[str] = mapped_column(default="")
    engagement_die: Mapped[bool] = mapped_column(default=False)
    # Where the engagement roll puts their first action roll.
    opening_position: Mapped[str | None]
    worse_position: Mapped[bool] = mapped_column(default=False)

    def own(self, cls: type[Own]) -> Sequence[Own]:
        """Their ratings, abilities or items, oldest first."""
        session = object_session(self)
        if session is None:
            return ()
        if "sheet rows" in session.info:
            return tuple(session.info["sheet rows"][cls, self.id])
        # Every roll needs both ratings and abilities, so they come in one statement.
        kinds = (ItemRow,) if cls is ItemRow else (Rating, AbilityRow)
        campaign_id = self.campaign_id
        loaded: dict[int, dict[type, list[Any]]] = cached(
            session, kinds, ("own", campaign_id), dict
        )
        if self.id not in loaded and len(loaded) < _LOADED_SINGLY:
            whose = {"campaign": campaign_id, "character": self.id}
            found = session.execute(_theirs(*kinds), whose).all()
            loaded[self.id] = {k: [r[at] for r in found if r[at]] for at, k in enumerate(kinds)}
        if self.id in loaded:
            return loaded[self.id][cls]
        everyone = partial(_by_owner, session, cls, campaign_id)
        return cached(session, (cls,), ("everyone", campaign_id), everyone).get(self.id, ())

    @property
    def ratings(self) -> dict[str, Rating]:
        return {rating.name: rating for rating in self.own(Rating)}

    def number(self, field: str) -> int:
        """A number as it is stored, in a column or in a `Rating`."""
        if field in NUMBER_COLUMNS:
            return int(getattr(self, field) or 0)
        return next((each.value for each in self.own(Rating) if each.name == field), 0)

    def correction(self, before: Mapping[str, Any], after: Mapping[str, Any]) -> str:
        for column in HARM_COLUMNS:
            if after.get(column) and not before.get(column):
                return f"/harm clear harm:{after[column]} character:{self.name}"
        moved = {
            c: before[c] - after[c] for c in self.gauges if before.get(c, 0) != after.get(c, 0)
        }
        if list(moved) == ["stress"]:
            return f"/stress amount:{moved['stress']} character:{self.name}"
        line = ", ".join(
            f"{column.replace('_', ' ')} {change:+}" for column, change in moved.items()
        )
        return f"/character set sheet:{line} character:{self.name}" if line else ""

    @property
    def harm_slots(self) -> Slots:
        return tuple(getattr(self, column) for column in HARM_COLUMNS)

    @harm_slots.setter
    def harm_slots(self, slots: Slots) -> None:
        for column, text in zip(HARM_COLUMNS, slots, strict=True):
            setattr(self, column, text)


@contextmanager
def holding(session: Session, rows: Iterable[Row]) -> Iterator[None]:
    """Inside, `own` gives these rows and any that are added, and sends no statement."""
    held: dict[tuple[type, int], list[Row]] = defaultdict(list)

    def hold(_session: Session, row: object) -> None:
        if isinstance(row, Rating | AbilityRow | ItemRow):
            held[type(row), row.character_id].append(row)
            forget(session, {type(row)})

    for row in rows:
        hold(session, row)
    session.info["sheet rows"] = held
    event.listen(session, "transient_to_pending", hold)
    try:
        yield
    finally:
        event.remove(session, "transient_to_pending", hold)
        del session.info["sheet rows"]
