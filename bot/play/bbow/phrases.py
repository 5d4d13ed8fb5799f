"""Rolls and wounds as facts. An NPC's are public, but not the ranks or the limit behind them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.play.core import marks
from bot.play.core.context import Context
from bot.play.core.facts import ROUND, Dice, Fact, Gauge, Line, Working
from bot.rules.bbow.bloodlines import VAMP
from bot.rules.bbow.conditions import ARMOUR
from bot.rules.bbow.rolls import BONUS, DIRE_WOUNDS, PageTry, Pool, Roll
from bot.rules.bbow.sheet import Sheet
from bot.rules.bbow.stats import Modifier, Stat, modifiers, summed
from bot.rules.bbow.techniques import PAGE_RANK, Technique
from bot.rules.words import counted, listed, shortened
from bot.store.bbow.characters import BbowCharacter

# One message lists this many fighters.
MOST_LISTED = 16


def terms(parts: Iterable[Modifier], *, unnamed: bool = False) -> str:
    """Spell out modifiers, as ` + 2 Dancing Viper`. `unnamed` makes one sum of those from ranks."""
    # A technique gives both a stat's bonus and its active one, and a condition may give several.
    by_source: Counter[str] = Counter({"": 0})
    for part in parts:
        is_named = not unnamed or part.public or part.source in (BONUS, DIRE_WOUNDS)
        by_source[part.source if is_named else ""] += part.amount
    parts = modifiers(*by_source.items())
    return "".join(
        f" {'+' if part.amount > 0 else '−'} {abs(part.amount)} {part.source}".rstrip()
        for part in parts
    )


def rolled(who: BbowCharacter, label: str, roll: Roll) -> Iterator[Fact]:
    """Tell a roll's dice and sum, after any try of Turning Page that led to it."""
    if roll.page:
        yield from _page(who, roll.page)
    yield _dice(who, label, roll)


def _dice(who: BbowCharacter, label: str, roll: Roll, *, secret: bool = False) -> Dice:
    pool = roll.pool
    working = _working(pool, unnamed=who.has_secret_ranks and not secret)
    dice = "" if who.has_secret_ranks else f" {pool.dice}d{pool.sides}"
    then = f"{working} = {roll.total}".strip()
    sides = ROUND if who.npc else pool.sides
    return Dice(roll.faces, (), label + dice, then, secret, sides, caption=f"{label} {roll.total}:")


def _working(pool: Pool, *, unnamed: bool) -> str:
    if not pool.is_untrained:
        return terms(pool.bonuses + pool.modifiers, unnamed=unnamed)
    bonuses, rest = terms(pool.bonuses, unnamed=unnamed), terms(pool.modifiers, unnamed=unnamed)
    return ",".join(part for part in (bonuses, " halved", rest) if part)


def to_roll(pool: Pool) -> str:
    """Describe the dice and modifiers of a roll that is yet to be made."""
    return f"{pool.dice}d{pool.sides}{_working(pool, unnamed=False)}"


def less_armour(who: BbowCharacter, sources: Sequence[Modifier]) -> str:
    """Spell out the armour that comes off damage, as ` − 1 Armour − 2 Steel Wall`."""
    if summed(sources) < 0:
        return ""
    if who.has_secret_ranks:
        sources = [each if each.public else replace(each, source=ARMOUR) for each in sources]
    return terms(replace(each, amount=-each.amount) for each in sources)


def is_working(fact: Fact) -> bool:
    return isinstance(fact, Dice | Working) or (isinstance(fact, Line) and fact.style == "working")


def outcome_first(facts: Iterable[Fact]) -> list[Fact]:
    """Sort facts into outcomes, then warnings, then the dice and sums as they fell."""
    return sorted(
        facts,
        key=lambda fact: (is_working(fact), isinstance(fact, Line) and fact.style == "warning"),
    )


def stat(sheet: Sheet, which: Stat) -> Line:
    """Describe a stat's die, and each bonus with its source."""
    sources = terms(sheet.bonuses(which), unnamed=bool(sheet.clarity and sheet.clarity.secret))
    return Line(f"{which} d{sheet.dice[which]}{sources}")


def borrowed(sheet: Sheet) -> str:
    return shortened(listed(map(sheet.label, sheet.borrowed)), 1_000) or "nothing"


def _page(who: BbowCharacter, page: PageTry) -> Iterator[Fact]:
    yield _dice(who, Technique.TURNING_PAGE.value, page.roll, secret=who.npc)
    lasting = "for good" if page.for_good else "for the day"
    gained = f"{who.name} has {page.skill} {PAGE_RANK} {lasting}."
    yield Line(gained if page.gained else f"{page.skill} stays untrained.", secret=who.npc)


def wounds(sheet: Sheet, change: int = 0, owner: str = "", why: str = "") -> Gauge:
    return Gauge("Wounds", sheet.wounds, change=change, owner=marks.name(owner), why=why)


def dire_wounds(who: BbowCharacter, sheet: Sheet, change: int = 0, owner: str = "") -> Gauge:
    limit = None if who.npc else sheet.limit
    return Gauge("Dire Wounds", sheet.dire_wounds, limit, change=change, owner=marks.name(owner))


def health(who: BbowCharacter, sheet: Sheet) -> str:
    hurt = f"{wounds(sheet)} · {dire_wounds(who, sheet)}"
    return f"{hurt} · down" if sheet.is_down else hurt


def conditions(sheet: Sheet) -> list[Line]:
    return [Line(str(each), label="Condition") for each in sheet.conditions]


def conditions_in_brief(sheet: Sheet) -> str:
    """Name each condition with its rounds left, for a line of the tracker."""
    return " · ".join(
        marks.name(each.name) + (f", {counted(each.rounds, 'round')}" if each.rounds else "")
        for each in sheet.conditions
    )


def ended(before: Sheet, after: Sheet) -> list[str]:
    return [each.name for each in before.conditions if not after.condition(each.name)]


def technique_changes(who: BbowCharacter, before: Sheet, after: Sheet) -> Iterator[Fact]:
    """Say which techniques a change of ranks has switched off, or made always active."""
    for technique in Technique:
        if after.has_mastered(technique) and not before.has_mastered(technique):
            yield Line(
                f"{technique} is mastered, and so always active.", secret=who.has_secret_ranks
            )
        elif before.active_rank(technique) and not after.active_rank(technique):
            said = f"{technique} is no longer active."
            if after.technique_rank(technique):
                said += f" It is not mastered now, so switch it on with {marks.code('/technique')}."
            yield Line(said, "warning", secret=who.npc)


def names(characters: Iterable[BbowCharacter], most: int = MOST_LISTED) -> str:
    return listed((who.name for who in characters), most=most)


def each_briefly(ctx: Context, characters: Iterable[BbowCharacter]) -> Iterator[BbowCharacter]:
    """Yield each character. In a crowd, what is told of the later NPCs gives way to a count."""
    told, mentioned, left_out = ctx.fact_log.told, 0, 0
    for who in characters:
        start = len(told)
        yield who
        mentioned += len(told) > start
        if len(told) > start and mentioned > MOST_LISTED and who.npc:
            del told[start:]
            left_out += 1
    if left_out:
        ctx.tell(Line(f"And {left_out} more."))


def up_or_down(who: BbowCharacter, before: Sheet, after: Sheet) -> Iterator[Fact]:
    """Say so if a change puts the character down, or brings them up again."""
    if before.is_down and not after.is_down:
        yield Line(f"{who.name} is up again.", "strong")
    if after.is_down and after.dire_wounds < before.dire_wounds:
        yield Line(f"{who.name} is still down.")
    if after.is_down and not before.is_down:
        yield Line(f"{who.name} is down.", "strong")
        if after.bloodline == VAMP and not after.clarity:
            yield Line("A Vamp dies only if beheaded or destroyed.", secret=who.npc)
