"""Earning xp, and spending it on a character or on the crew."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bot.rules.blades.crew import CrewSheet
from bot.rules.blades.edition import Edition
from bot.rules.blades.effects import Effects
from bot.rules.blades.packs.content import PLAYBOOK, xp_field
from bot.rules.blades.packs.format import Ability, CrewType, Playbook
from bot.rules.blades.packs.vocabulary import On, Procedure
from bot.rules.blades.sheet import Sheet
from bot.rules.refusal import refuse_all
from bot.rules.words import counted, listed

DESPERATE_TICKS = 1
VOTE_TICKS = 1
UNTRAINED_TICKS = 1
TRAINED_TICKS = 2
ITEM_TICKS = 1
MOST_PER_ITEM = 2
# Desperate ticks complete only a track that holds this many of its own.
LEAST_ORDINARY_TICKS = 1
PAYOUT_OVER_TIER = 2

CHARACTER_ITEMS = (
    "Met a challenge in the way of your playbook",
    "Showed what you believe, want or come from",
    "Let your vice or a trauma make trouble",
)
CREW_ITEMS = (
    "Pulled off the crew's kind of job",
    "Took on something bigger than the crew",
    "Lived up to the crew's name, or changed it",
    "Showed what drives or divides the crew",
)


def xp_items(sheet: Sheet) -> list[str]:
    """List the player's own xp items or else the usual ones, and then those from abilities."""
    own = _items(sheet.xp_items, sheet.content.playbook(sheet.playbook), CHARACTER_ITEMS)
    return [*own, *(item for source in sheet.sources for item in source.ability.xp)]


def crew_xp_items(crew: CrewSheet) -> list[str]:
    return _items(crew.xp_items, crew.content.crew_type(crew.type), CREW_ITEMS)


def _items(written: str, kind: Playbook | CrewType | None, usual: Sequence[str]) -> list[str]:
    """Return the written items, or else the usual ones. A playbook or type replaces the first."""
    lines = [line.strip() for line in written.splitlines() if line.strip()]
    return lines or [*(kind.xp if kind and kind.xp else usual[:1]), *usual[1:]]


def vote_leaders(votes: Iterable[str], attributes: Sequence[str]) -> tuple[str, ...]:
    """Return the attributes with the most votes. The GM picks when there are several."""
    tally = Counter(vote for vote in votes if vote in attributes)
    most = max(tally.values(), default=0)
    return tuple(attribute for attribute in attributes if tally[attribute] == most)


def does_nothing(ability: Ability) -> bool:
    """Say whether all of a character's ability needs rules that this game lacks."""
    return ability.needs_other_edition and not (ability.effects or ability.xp)


@dataclass(frozen=True)
class Track:
    """One of a character's xp tracks: an attribute's, or the playbook's."""

    sheet: Sheet
    key: str
    # This many playbook advances count against this game session's limit.
    advances: int = 0

    @property
    def label(self) -> str:
        return self.sheet.content.label(self.key)

    @property
    def xp(self) -> int:
        return self.sheet.number(xp_field(self.key))

    @property
    def size(self) -> int:
        edition = self.sheet.edition
        return edition.playbook_track if self.key == PLAYBOOK else edition.attribute_track

    @property
    def actions(self) -> tuple[str, ...]:
        return self.sheet.content.attributes.get(self.key, ())

    @property
    def training_ticks(self) -> int:
        """Return the xp for a player's own pick at a session's end, and for downtime training."""
        return TRAINED_TICKS if self._effects.by(Procedure.TRAINING) else UNTRAINED_TICKS

    @property
    def upgrades(self) -> list[str]:
        """Return the names of the upgrades that bear on this track."""
        return list(filter(None, map(self._effects.by, (Procedure.TRAINING, Procedure.MASTERY))))

    @property
    def raisable(self) -> tuple[str, ...]:
        """Return the actions that may take another dot, whatever the xp."""
        return tuple(action for action in self.actions if not self._dot_problem(action))

    @property
    def is_ready(self) -> bool:
        return not any(self._problems()) and (self.key == PLAYBOOK or bool(self.raisable))

    def check(self) -> None:
        """Refuse, with all that is missing, unless some choice on the track is legal."""
        self._refuse([] if self.raisable else map(self._dot_problem, self.actions))

    def spend(self, action: str | None = None) -> Sheet:
        """Pay for a dot in `action`, and add it; or pay for a special ability."""
        sheet = self.sheet
        if action and action in self.actions:
            self._refuse([self._dot_problem(action)])
            sheet = sheet.plus(action, 1)
        else:
            choice = listed(map(sheet.content.label, self.actions), "or")
            self._refuse([f"choose {choice}"] if self.actions else [])
        short = max(0, self.size - self.xp)
        return sheet.plus(xp_field(self.key), short - self.size).plus("desperate_xp", -short)

    @cached_property
    def _effects(self) -> Effects:
        return self.sheet.effects(On.SHEET, attribute=self.key)

    def _refuse(self, further: Iterable[str]) -> None:
        refuse_all(f"{self.label} can't advance yet", [*self._problems(), *filter(None, further)])

    def _problems(self) -> Iterator[str]:
        edition = self.sheet.edition
        desperate = self.sheet.desperate_xp if edition.has_desperate_ticks else 0
        if self.xp + desperate < self.size:
            extra = f", and {counted(desperate, 'desperate tick')}" if desperate else ""
            yield f"it needs {self.size} ticks and has {self.xp}{extra}"
        if desperate and self.xp < LEAST_ORDINARY_TICKS:
            least = counted(LEAST_ORDINARY_TICKS, "ordinary tick")
            yield f"desperate ticks need {least} beside them"
        if self.key == PLAYBOOK:
            yield from _session_problems(self.advances, edition)

    def _dot_problem(self, action: str) -> str:
        edition, content = self.sheet.edition, self.sheet.content
        dots, label = self.sheet.dots[action], content.label(action)
        if dots >= content.rules.most_dots:
            return f"{label} already has all {counted(content.rules.most_dots, 'dot')}"
        if edition.top_dots_need_mastery:
            unlocked, upgrade = self._effects.by(Procedure.MASTERY), "Mastery"
        else:
            unlocked, upgrade = self._effects.by(Procedure.TRAINING), f"{self.label} training"
        if dots >= edition.untrained_dots and not unlocked:
            return f"more than {edition.untrained_dots} dots in {label} needs the crew's {upgrade}"
        return ""


@dataclass(frozen=True)
class CrewAdvance:
    crew: CrewSheet
    spent: int
    # Each character takes this much.
    payout: int


def crew_problems(crew: CrewSheet, owed: int = 0) -> list[str]:
    """List why the crew can't advance. `owed` is an advance left from the last game session."""
    size = crew.edition.crew_track
    short = [f"it needs {size} ticks and has {crew.xp}"] if crew.xp < size else []
    return [*short, *_session_problems(crew.advances - owed, crew.edition)]


def advance_crew(crew: CrewSheet, owed: int = 0) -> CrewAdvance:
    refuse_all("The crew can't advance yet", crew_problems(crew, owed))
    size = crew.edition.crew_track
    after = replace(crew, xp=crew.xp - size, advances=crew.advances + 1)
    return CrewAdvance(after, size, crew.standing.tier + PAYOUT_OVER_TIER)


def _session_problems(advances: int, edition: Edition) -> Iterator[str]:
    if edition.advances_per_session and advances >= edition.advances_per_session:
        yield "it has already advanced in this game session, so wait for the next"
