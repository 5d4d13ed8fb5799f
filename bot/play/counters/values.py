"""Reading and marking any counter, whether someone made it or the game gives it.

Wherever a character is asked for, None stands for the party.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.play.core.campaign_context import CampaignContext
from bot.play.core.facts import Gauge, Line
from bot.rules import limits, names
from bot.rules.counters import MOST_ON_A_SHEET, Counter, Resets, counter_name
from bot.rules.refusal import require, within
from bot.rules.sheet_line import Pair, key
from bot.store.characters import Character
from bot.store.counters import CharacterCounter, CounterRow, PartyCounter


def rows_of(ctx: CampaignContext, who: Character | None) -> Sequence[CounterRow]:
    if who is None:
        return ctx.all(PartyCounter)
    return [row for row in ctx.all(CharacterCounter) if row.character_id == who.id]


def on_sheet(ctx: CampaignContext, who: Character | None) -> list[Counter]:
    """List one sheet's counters: those that people made, and then the game's."""
    return [*(row.frozen for row in rows_of(ctx, who)), *ctx.game.counters(ctx, who)]


def within_reach(ctx: CampaignContext, who: Character | None) -> list[Counter]:
    """List a character's counters and the party's. Of two with one name, their own is kept."""
    both = [*on_sheet(ctx, None), *(on_sheet(ctx, who) if who else ())]
    return list({key(each.name): each for each in both}.values())


def find(ctx: CampaignContext, who: Character | None, typed: str) -> Counter:
    """Find a character's counter or else the party's by name or prefix, or raise `Missing`."""
    return names.match(typed, ((each.name, each) for each in within_reach(ctx, who)), "counter")


def mark(ctx: CampaignContext, counter: Counter, amount: int, why: str = "") -> Counter:
    """Add to a counter or take from it, as far as it goes, and tell the result."""
    times, new = counter.overflow(amount)
    if times:
        filled = f"it reached {counter.top} and began again"
        after = set_to(ctx, counter, new, ", ".join(filter(None, (why, filled))), change=amount)
        ctx.game.counter_filled(ctx, after, times)
        return after
    if counter.that_fits(amount) < amount:
        why = ", ".join(filter(None, (why, "it holds no more")))
    return set_to(ctx, counter, new, why)


def set_to(
    ctx: CampaignContext, counter: Counter, new: int, why: str = "", change: int = 0
) -> Counter:
    after = replace(counter, value=within(counter.name, new, 0, counter.top))
    if counter.row_id is None:
        ctx.game.save_counter(ctx, after)
    else:
        ctx.rely_on(row_of(ctx, counter), "top").value = new
    owner = ctx.peek(Character, counter.character_id)
    ctx.tell(
        replace(
            gauge(after),
            change=change or new - counter.value,
            owner=owner.name if owner else "",
            why=why,
            secret=bool(owner and owner.npc),
        )
    )
    return after


def row_of(ctx: CampaignContext, counter: Counter) -> CounterRow:
    if counter.character_id:
        return ctx.get(CharacterCounter, counter.row_id)
    return ctx.get(PartyCounter, counter.row_id)


def gauge(counter: Counter) -> Gauge:
    return Gauge(counter.name, counter.value, counter.most)


def gauges(ctx: CampaignContext, who: Character | None) -> list[Gauge]:
    return [gauge(each) for each in on_sheet(ctx, who) if each.shown]


def sheet_lines(ctx: CampaignContext, who: Character | None) -> list[Line]:
    """Show a sheet's counters in the form that a pasted sheet reads back."""
    readings = ", ".join(each.reading for each in gauges(ctx, who))
    return [Line(readings, label="Counters")] if readings else []


def reset(ctx: CampaignContext, moment: Resets) -> None:
    """Put back to its start every counter that lasts until this moment."""
    made: list[CounterRow] = [*ctx.all(PartyCounter), *ctx.all(CharacterCounter)]
    for counter in [*(row.frozen for row in made), *ctx.game.resetting_counters(ctx, moment)]:
        start = min(counter.start, counter.top)
        if counter.resets == moment and counter.value != start:
            set_to(ctx, counter, start, "reset")


def free_name(ctx: CampaignContext, who: Character | None, typed: str) -> str:
    """Return the cleaned name, or refuse if this sheet can't take a new counter of that name."""
    name, whose = counter_name(typed), who.name if who else f"The {ctx.game.group}"
    present = on_sheet(ctx, who)
    require(
        all(key(each.name) != key(name) for each in present),
        f"{whose} already has a counter called {name}. Leave out new to change it.",
    )
    require(
        who is None or key(name) not in ctx.game.sheet_reader.layout(ctx, who).keys.known,
        f"{name} already means something on {whose}'s sheet. Pick another name, or drop a skill "
        "of that name by setting it to 0.",
    )
    require(
        len(present) < MOST_ON_A_SHEET,
        f"A sheet holds {MOST_ON_A_SHEET} counters at most. Remove one first.",
    )
    return name


def make(
    ctx: CampaignContext, who: Character | None, typed: str, value: int, most: int | None
) -> CounterRow:
    name = free_name(ctx, who, typed)
    within("A counter's most", most or 1, 1, limits.NUMBER)
    within(name, value, 0, most or limits.NUMBER)
    row: CounterRow = CharacterCounter(character_id=ctx.rely_on(who).id) if who else PartyCounter()
    row.name, row.value, row.top, row.start = name, value, most or None, value
    ctx.add(row)
    return row


def set_from_sheet(ctx: CampaignContext, who: Character, pairs: Iterable[Pair]) -> None:
    """Set each counter that a sheet names, and make those that the character lacks."""
    for pair in pairs:
        require(pair.form != "die", f"{pair.name} is a counter, so it takes a number, not a die.")
        known = {key(each.name): each for each in on_sheet(ctx, who)}.get(pair.key)
        if known:
            set_to(ctx, known, pair.applied_to(known.value))
        else:
            made = make(ctx, who, pair.name, pair.number, pair.top).frozen
            ctx.tell(replace(gauge(made), why="new counter", secret=who.npc))
