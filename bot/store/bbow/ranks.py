"""What a BBOW character has ranks in, and how they last split each skill."""

from enum import StrEnum

from sqlalchemy import Index, UniqueConstraint
from sqlalchemy.orm import Mapped

from bot.rules import limits
from bot.store.base import Row, between, one_of, refers


class RankKind(StrEnum):
    SKILL = "skill"
    TECHNIQUE = "technique"
    SCHOOL = "school"
    POWER = "power"
    # From a victim, for as long as Clarity lasts.
    BORROWED = "borrowed"
    # What Turning Page gave today, and what it failed to give.
    LENT = "lent"
    TRIED = "tried"


class Rank(Row):
    __tablename__ = "bbow_ranks"
    __table_args__ = (
        UniqueConstraint("campaign_id", "character_id", "kind", "folded"),
        refers("character_id", "bbow_characters"),
        one_of("kind", RankKind),
        between("rank", 0, limits.RANK),
    )
    noun = "rank"
    family = "BBOW"

    character_id: Mapped[int]
    kind: Mapped[str]
    name: Mapped[str]
    folded: Mapped[str]
    rank: Mapped[int]


class SpecialisationRow(Row):
    __tablename__ = "bbow_specialisations"
    __table_args__ = (
        UniqueConstraint("campaign_id", "skill_id", "folded"),
        Index(None, "campaign_id", "within_id"),
        refers("skill_id", "bbow_ranks"),
        refers("within_id", "bbow_specialisations"),
    )
    noun = "specialisation"
    family = "BBOW"
    chain = "within_id"

    skill_id: Mapped[int]
    name: Mapped[str]
    folded: Mapped[str]
    # None when it narrows the skill itself.
    within_id: Mapped[int | None]


class LastSplit(Row):
    __tablename__ = "bbow_splits"
    __table_args__ = (
        UniqueConstraint("campaign_id", "character_id", "folded"),
        refers("character_id", "bbow_characters"),
        between("hit", 0, limits.RANK),
    )
    noun = "split"
    family = "BBOW"

    character_id: Mapped[int]
    # The skill's name.
    folded: Mapped[str]
    hit: Mapped[int]
