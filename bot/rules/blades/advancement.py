"""Earning ticks, and spending them on a character or on the crew."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from bot.rules.blades.edition import Edition
from bot.rules.blades.packs.format import MOST_DOTS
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


@dataclass(frozen=True)
class Progress:
    """A character, as far as advancing on one track goes. Names are as they are written."""

    track: str
    xp: int
    # Each of the track's actions, with its dots. The playbook has none.
    dots: Mapping[str, int] = field(default_factory=dict)
    desperate: int = 0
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


def track_size(progress: Progress, edition: Edition) -> int:
    return edition.attribute_track if progress.dots else edition.playbook_track


def vote_leaders(votes: Iterable[str], attributes: Sequence[str]) -> tuple[str, ...]:
    """Several are a tie, or no votes at all: the GM picks among them."""
    tally = Counter(vote for vote in votes if vote in attributes)
    most = max(tally.values(), default=0)
    return tuple(attribute for attribute in attributes if tally[attribute] == most)


def raisable(progress: Progress, edition: Edition) -> tuple[str, ...]:
    """The track's actions that may take another dot, ticks aside."""
    return tuple(each for each in progress.dots if not _dot_problem(progress, each, edition))


def can_advance(progress: Progress, edition: Edition) -> bool:
    has_choice = not progress.dots or bool(raisable(progress, edition))
    return has_choice and not any(_track_problems(progress, edition))


def check_advance(progress: Progress, edition: Edition) -> None:
    """Refuses, with all that is missing, unless some choice on the track is legal."""
    problems = list(_track_problems(progress, edition))
    if not raisable(progress, edition):
        problems += filter(None, (_dot_problem(progress, a, edition) for a in progress.dots))
    refuse_all(f"{progress.track} can't advance yet", problems)


def advance(progress: Progress, action: str | None, edition: Edition) -> Advanced:
    """One dot in `action`; or, on the playbook track, one special ability."""
    problems = list(_track_problems(progress, edition))
    if action and action in progress.dots:
        problems += filter(None, [_dot_problem(progress, action, edition)])
    elif progress.dots:
        problems.append(f"choose {listed(progress.dots, 'or')}")
    refuse_all(f"{progress.track} can't advance yet", problems)
    size = track_size(progress, edition)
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
    size = track_size(progress, edition)
    desperate = progress.desperate if edition.has_desperate_ticks else 0
    if progress.xp + desperate < size:
        extra = f", and {counted(desperate, 'desperate tick')}" if desperate else ""
        yield f"it needs {size} ticks and has {progress.xp}{extra}"
    if desperate and progress.xp < LEAST_ORDINARY_TICKS:
        yield f"desperate ticks need {counted(LEAST_ORDINARY_TICKS, 'ordinary tick')} beside them"
    if not progress.dots:
        yield from _session_problems(progress.playbook_advances, edition)


def _session_problems(advances: int, edition: Edition) -> Iterator[str]:
    if edition.advances_per_session and advances >= edition.advances_per_session:
        yield "it has already advanced in this game session, so wait for the next"


def _dot_problem(progress: Progress, action: str, edition: Edition) -> str | None:
    dots = progress.dots[action]
    if dots >= MOST_DOTS:
        return f"{action} already has all {MOST_DOTS} dots"
    if edition.top_dots_need_mastery:
        unlocked, upgrade = progress.mastery, "Mastery"
    else:
        unlocked, upgrade = progress.trained, f"{progress.track} training"
    if dots >= edition.untrained_dots and not unlocked:
        return f"more than {edition.untrained_dots} dots in {action} needs the crew's {upgrade}"
    return None
