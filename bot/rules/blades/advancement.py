"""Earning ticks, and spending them on a character or on the crew."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from bot.rules.blades.actions import MOST_DOTS, Action, Attribute, Dots
from bot.rules.blades.edition import Edition
from bot.rules.refusal import refuse_all, require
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


class Track(StrEnum):
    INSIGHT = "insight"
    PROWESS = "prowess"
    RESOLVE = "resolve"
    PLAYBOOK = "playbook"

    @property
    def label(self) -> str:
        return self.value.capitalize()

    @property
    def field(self) -> str:
        """Its name among a sheet's numbers."""
        return f"{self}_xp"

    @property
    def actions(self) -> tuple[Action, ...]:
        return () if self == Track.PLAYBOOK else Attribute(self).actions


@dataclass(frozen=True)
class Progress:
    """A character, as far as advancing on one track goes."""

    track: Track
    xp: int
    desperate: int = 0
    dots: Dots = field(default_factory=dict)
    # The crew's upgrades: training in this track, and Mastery.
    trained: bool = False
    mastery: bool = False
    # In this game session.
    playbook_advances: int = 0


@dataclass(frozen=True)
class Advanced:
    """What is left afterwards."""

    xp: int
    desperate: int


@dataclass(frozen=True)
class CrewAdvanced:
    xp: int
    # For each character.
    payout: int


def track_size(track: Track, edition: Edition) -> int:
    return edition.playbook_track if track == Track.PLAYBOOK else edition.attribute_track


def desperate_field(action: Action | None, edition: Edition) -> str | None:
    """The number on the sheet that a desperate roll adds DESPERATE_TICKS to, if any."""
    if edition.has_desperate_ticks:
        return "desperate_xp"
    return Track(action.attribute).field if action else None


def vote_leaders(votes: Iterable[Attribute]) -> tuple[Attribute, ...]:
    """Several are a tie, or no votes at all: the GM picks among them."""
    tally = Counter(votes)
    most = max(tally.values(), default=0)
    return tuple(attribute for attribute in Attribute if tally[attribute] == most)


def training_ticks(trained: bool) -> int:
    """For a player's own pick at the end of a session, and for training in downtime."""
    return TRAINED_TICKS if trained else UNTRAINED_TICKS


def train(track: Track, trained: bool, done_this_downtime: Iterable[Track]) -> int:
    require(
        track not in set(done_this_downtime),
        f"{track.label} was already trained in this downtime. Train another track.",
    )
    return training_ticks(trained)


def item_tracks(edition: Edition) -> tuple[Track, ...]:
    """Where a character's items may be marked."""
    return (Track.PLAYBOOK,) if edition.has_vote else tuple(Track)


def raisable(progress: Progress, edition: Edition) -> tuple[Action, ...]:
    """The track's actions that may take another dot, ticks aside."""
    return tuple(a for a in progress.track.actions if not _dot_problem(progress, a, edition))


def can_advance(progress: Progress, edition: Edition) -> bool:
    has_choice = progress.track == Track.PLAYBOOK or bool(raisable(progress, edition))
    return has_choice and not any(_track_problems(progress, edition))


def check_advance(progress: Progress, edition: Edition) -> None:
    """Refuses, with all that is missing, unless some choice on the track is legal."""
    track = progress.track
    problems = list(_track_problems(progress, edition))
    if not raisable(progress, edition):
        problems += filter(None, (_dot_problem(progress, a, edition) for a in track.actions))
    refuse_all(f"{track.label} can't advance yet", problems)


def advance(progress: Progress, action: Action | None, edition: Edition) -> Advanced:
    """One dot in `action`; or, on the playbook track, one special ability."""
    track = progress.track
    problems = list(_track_problems(progress, edition))
    if action in track.actions and action:
        problems += filter(None, [_dot_problem(progress, action, edition)])
    elif track.actions:
        problems.append(f"choose {listed((a.label for a in track.actions), 'or')}")
    elif action:
        problems.append("the playbook gives a special ability, not a dot")
    refuse_all(f"{track.label} can't advance yet", problems)
    size = track_size(track, edition)
    return Advanced(max(0, progress.xp - size), progress.desperate - max(0, size - progress.xp))


def crew_advance_problems(xp: int, advances: int, edition: Edition) -> tuple[str, ...]:
    """`advances` counts those taken in this game session."""
    found = []
    if xp < edition.crew_track:
        found.append(f"it needs {edition.crew_track} ticks and has {xp}")
    return (*found, *_session_problems(advances, edition))


def advance_crew(xp: int, tier: int, advances: int, edition: Edition) -> CrewAdvanced:
    refuse_all("The crew can't advance yet", crew_advance_problems(xp, advances, edition))
    return CrewAdvanced(xp - edition.crew_track, tier + PAYOUT_OVER_TIER)


def _track_problems(progress: Progress, edition: Edition) -> Iterator[str]:
    size = track_size(progress.track, edition)
    desperate = progress.desperate if edition.has_desperate_ticks else 0
    if progress.xp + desperate < size:
        extra = f", and {counted(desperate, 'desperate tick')}" if desperate else ""
        yield f"it needs {size} ticks and has {progress.xp}{extra}"
    if desperate and progress.xp < LEAST_ORDINARY_TICKS:
        yield f"desperate ticks need {counted(LEAST_ORDINARY_TICKS, 'ordinary tick')} beside them"
    if progress.track == Track.PLAYBOOK:
        yield from _session_problems(progress.playbook_advances, edition)


def _session_problems(advances: int, edition: Edition) -> Iterator[str]:
    if edition.advances_per_session and advances >= edition.advances_per_session:
        yield "it has already advanced in this game session, so wait for the next"


def _dot_problem(progress: Progress, action: Action, edition: Edition) -> str | None:
    dots = progress.dots.get(action, 0)
    if dots >= MOST_DOTS:
        return f"{action.label} already has all {MOST_DOTS} dots"
    if edition.top_dots_need_mastery:
        unlocked, upgrade = progress.mastery, "Mastery"
    else:
        unlocked, upgrade = progress.trained, f"{progress.track.label} training"
    if dots >= edition.untrained_dots and not unlocked:
        return (
            f"more than {edition.untrained_dots} dots in {action.label} needs the crew's {upgrade}"
        )
    return None
