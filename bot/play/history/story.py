"""Picks the entries that make a recap's story. It reads only their words, which an import keeps."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from bot.play.core.facts import Line
from bot.play.history.log import FILLED
from bot.rules.words import shortened

# An entry is given as its act, its summary, its remark and whether it rolled dice.
Told = tuple[str, str, str, bool]

_LONGEST = 200

# These acts and headlines mark an entry that opens or closes a scene.
_SCENE_ACTS = frozenset({"score start", "roll engagement", "score payoff"})
_SCENE = r"A new score: |Engagement: |Payoff(: |$)|A fight starts|.*The fight is over"
# An entry with one of these acts is part of the story, whatever came of it.
_TURN_ACTS = frozenset(
    {
        *("table.take", "table.take_row", "entanglement.take", "entanglement.take_row"),
        *("overindulgence.take", "overindulgence.take_row", "overindulgence.pick"),
        *("flashback", "trauma.pick"),
        *("fatal-harm.decide", "crew incarcerate", "crew tier", "crew.tier", "faction weaken"),
        *("claim seize", "claim.seize", "claim lose"),
    }
)
_FLASHBACK = re.compile(r".*: Flashback\b")
_TURNING_ROLL = re.compile(r"Critical|desperate|: Failure")
# These pick out an entry's details: a plan's, a payoff's, and harm to a character.
# A plan that was given no detail has the prompt "say …" in its place.
_PLAN = re.compile("Target: |Detail: (?!say )")
_TAKE = r"(?:Crew: )?((?:Rep|Coin|Heat|Wanted) \S+ \(\+\d+)"
_HURT = r".*: (Harm \d \(\w+\): |Trauma \d+/\d+ \(\+|Dire Wounds \S+ \(\+)|.* is down$"
# These list the harm that is left, and deal none.
_HEALING_ACTS = ("downtime", "activity", "harm clear", "trauma.pick")


def beats(entries: Iterable[Told], say: Callable[[str], str] = str) -> list[Line]:
    """List what these journal entries add to the story, which for most is nothing.

    `say` puts a pattern into the game's own words, in which the entries were written.
    """
    patterns = [re.compile(say(each)) for each in (_SCENE, _TAKE, _HURT)]
    lines: list[Line] = []
    for act, summary, note, rolled in entries:
        if act == "trauma.pick":
            _drop_unnamed(lines, summary)
        lines += _beats(act, summary, note, rolled, patterns)
    return lines


def _drop_unnamed(lines: list[Line], summary: str) -> None:
    """Take out `Vex: Trauma 1/4`, now that `Vex: Trauma: Cold` tells it."""
    whose = summary.partition("\n")[0].rpartition(": ")[0]
    marked = re.compile(rf"{re.escape(whose)} \d+/\d+")
    if found := [line for line in lines if marked.fullmatch(line.text)]:
        lines.remove(found[-1])


def _beats(
    act: str, summary: str, note: str, rolled: bool, patterns: Sequence[re.Pattern[str]]
) -> Iterator[Line]:
    scene, take, hurts = patterns
    headline, _, rest = summary.partition("\n")
    details = rest.split(" · ")
    filled = [each for each in details if FILLED in each]
    if act in _SCENE_ACTS or scene.match(headline):
        yield _scene(headline, details, take)
    elif (
        act in _TURN_ACTS
        or _FLASHBACK.match(headline)
        or (rolled and (filled or _TURNING_ROLL.search(headline)))
    ):
        said = headline.replace(" · ", ", ")
        yield Line(shortened(f"{said}: “{note}”" if note else said, _LONGEST))
    if not act.startswith(_HEALING_ACTS):
        hurt = (each.partition(" (+")[0] for each in details if hurts.match(each))
        yield from (Line(shortened(each, _LONGEST)) for each in hurt)
    yield from (Line(shortened(each, _LONGEST)) for each in filled)


def _scene(headline: str, details: list[str], take: re.Pattern[str]) -> Line:
    takes = [f"{found[1]})" for each in details if (found := take.match(each))]
    if plan := [] if takes else list(filter(_PLAN.match, details)):
        return Line(shortened(". ".join([headline, *plan]), 2 * _LONGEST))
    gist, headline = ", ".join(takes), shortened(headline, _LONGEST)
    return Line(shortened(gist, _LONGEST), label=headline) if gist else Line(headline, "strong")
