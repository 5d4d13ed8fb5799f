"""Roll tables in words, for buttons and for `/rules`. They are made from the tables themselves."""

from collections.abc import Iterator, Mapping

from bot.rules.blades.packs.content import Content
from bot.rules.blades.packs.table_format import CRITICAL, Amount, Outcome, Row, Table, TableChoice
from bot.rules.blades.packs.vocabulary import PAID, At, Stat
from bot.rules.blades.tables import PERSONAL, Situation, label
from bot.rules.reference import Rule, Topic, game
from bot.rules.sheet_line import key
from bot.rules.status import WAR
from bot.rules.words import counted, listed, shortened, signed

# A loss of one of these reads as a price, without its sign.
_PAID = (*PAID, Stat.HOLD)
_IN_A_SUM: dict[str, str] = {Stat.TIER: "Tier", Stat.FACTION_TIER: "the faction's Tier"}
_MOST_TABLES = 20
_LONGEST_RULE = 600
_STEPS = {
    At.ENTANGLEMENT: "is rolled after a score",
    At.OVERINDULGENCE: "is the price of overindulging",
    At.PAYOFF: "comes with each payoff",
    At.DOWNTIME: "comes when downtime starts",
    At.SESSION: "comes when a game session ends",
    At.ACTIVITY: "is a downtime activity",
    None: "is rolled with /roll table",
}


def price(outcome: Outcome, content: Content, now: Situation | None, *, personal: bool) -> str:
    """Say all that an outcome changes, such as `2 rep, +1 heat`."""
    parts = [change(outcome.change, content, now)]
    for name in map(key, outcome.clears):
        if name == Stat.HARM:
            parts.append("all harm heals")
        elif not (now and now.is_empty(name)):
            is_purse = personal and name == Stat.COIN
            parts.append("all coin in hand" if is_purse else f"clears {label(name, content)}")
    if outcome.war:
        parts.append(f"status falls to {signed(WAR)}")
    return ", ".join(filter(None, parts))


def change(amounts: Mapping[str, Amount], content: Content, now: Situation | None = None) -> str:
    """Give each amount as a number where it is known, and otherwise as its sum."""
    parts = []
    for name, amount in amounts.items():
        what, names = label(key(name), content), [key(each) for each in amount.of]
        if not names:
            parts.append(_figure(key(name), what, amount.value({})))
        elif now and not (now.lacks_character(names) or now.lacks_faction(names)):
            parts.append(_figure(key(name), what, now.value(amount)))
        else:
            size = amount.model_copy(update={"times": abs(amount.times)})
            verb = "gain " if amount.times > 0 else "" if key(name) in _PAID else "lose "
            parts.append(f"{verb}{what} equal to {formula(size, content)}")
    return ", ".join(filter(None, parts))


def formula(amount: Amount, content: Content) -> str:
    """Write an amount, such as `(Hull + Engines) ÷ 4`."""
    if not amount.of:
        return str(amount.value({}))
    total = " + ".join(_IN_A_SUM.get(key(name)) or label(key(name), content) for name in amount.of)
    total += f" {signed(amount.plus)[0]} {abs(amount.plus)}" if amount.plus else ""
    scale = f" ÷ {amount.per}" * (amount.per != 1) + f" × {amount.times}" * (amount.times != 1)
    return f"({total}){scale}" if scale and (amount.plus or len(amount.of) > 1) else total + scale


def column_label(table: Table, first: int) -> str:
    later = [each for each in table.columns if each > first]
    if not later:
        return f"{first}+"
    return f"{first}–{later[0] - 1}" if later[0] > first + 1 else str(first)


def chances(table: Table, content: Content, now: Situation | None, *, personal: bool) -> str:
    """Say what each roll of a table with no columns comes to, where it comes to anything."""
    said = ((row, price(row, content, now, personal=personal) or row.name) for row in table.rows)
    return "; ".join(f"on {_rolled(row)}, {what}" for row, what in said if what and row.rolled)


def labelled(name: str, what: str) -> str:
    return f"{name} ({what})" if name and what else name or what


def topics(content: Content) -> Iterator[Topic]:
    if table := content.table(At.ENTANGLEMENT):
        command = ("/score entanglement",)
        first, *rows = _outline(table, content, in_full=False)
        # In 0.3 the notes have no table, so the SRD's stands in.
        source = content.edition.srd
        yield Topic("Entanglements", (game(first), *(Rule(source, row) for row in rows)), command)
        if ways := tuple(Rule(source, each) for each in _ways_out(table, content)):
            yield Topic("Ways out of entanglements", ways, command)
    others = [
        t
        for t in content.tables.values()
        if t.listed and t.at not in (At.ENTANGLEMENT, At.OVERINDULGENCE)
    ]
    if others:
        rules = (
            game(each) for t in others[:_MOST_TABLES] for each in _outline(t, content, in_full=True)
        )
        yield Topic("Roll tables", tuple(rules), ("/roll table",))


def overindulgences(content: Content) -> str:
    table = content.table(At.OVERINDULGENCE)
    return listed((_row(row, content, personal=True) for row in table.rows), "or") if table else ""


def _figure(name: str, what: str, amount: int) -> str:
    if not amount:
        return ""
    if name == Stat.HARM:
        return f"level {amount} harm" if amount > 0 else f"harm heals {counted(-amount, 'level')}"
    if name == Stat.CLAIM:
        return "a claim"
    return f"{-amount} {what}" if amount < 0 and name in _PAID else f"{signed(amount)} {what}"


def _rolled(row: Row) -> str:
    faces = ({"4-5": "4/5", CRITICAL: "a critical"}.get(each, each) for each in row.rolled)
    return listed((each.replace("-", "–") for each in faces), "or")


def _outline(table: Table, content: Content, *, in_full: bool) -> Iterator[str]:
    said = [f"The table {table.name} {_STEPS[table.at]}.", table.text]
    if table.cost:
        said.append(f"Its cost: {change(table.cost, content)}.")
    if table.dice:
        dice = "an action" if table.rolls_action else formula(table.dice, content)
        fixed = table.rolls_action or not table.dice.of
        said.append(
            f"Roll {dice}{'d' * (not table.dice.of)}." if fixed else f"Roll dice equal to {dice}."
        )
    if table.column:
        said.append(f"The column goes by {formula(table.column, content)}.")
    yield " ".join(filter(None, said))
    several = False
    for first in table.columns:
        by_roll: dict[str, list[str]] = {}
        for row in sorted((r for r in table.rows if r.stands_in(first)), key=lambda r: r.rolled):
            full = _row(row, content, personal=table.at in PERSONAL)
            by_roll.setdefault(_rolled(row), []).append(full if in_full else row.name or full)
        several |= any(len(rows) > 1 for rows in by_roll.values())
        cells = (", ".join(filter(None, (r, listed(rows, "or")))) for r, rows in by_roll.items())
        where = f"At {column_label(table, first)}" if table.column else table.name
        if by_roll:
            yield shortened(f"{where}: {'; '.join(cells)}.", _LONGEST_RULE)
    if several:
        yield "Where several fit, the GM picks."


def _ways_out(table: Table, content: Content) -> Iterator[str]:
    said: dict[str, None] = {}
    for row in sorted(table.rows, key=lambda row: row.name):
        ways = [_choice(choice, content, personal=False) for choice in row.choices]
        if ways := list(filter(None, [price(row, content, None, personal=False), *ways])):
            said[f"{row.name or table.name}: {'; '.join(ways)}."] = None
    return (shortened(each, _LONGEST_RULE) for each in said)


def _row(row: Row, content: Content, *, personal: bool) -> str:
    if row.goes_to_next_column:
        return "roll again in the next column"
    choices = listed((_choice(each, content, personal=personal) for each in row.choices), "or")
    what = ", ".join(filter(None, (price(row, content, None, personal=personal), choices)))
    return labelled(row.name, what) or row.text.rstrip(".") or f"roll {row.then}"


def _choice(choice: TableChoice, content: Content, *, personal: bool) -> str:
    parts = [price(choice, content, None, personal=personal)]
    if choice.resistible:
        parts.append("which can be resisted")
    if then := content.table(choice.then):
        is_plain = then.dice and not then.dice.of and not then.column
        results = chances(then, content, None, personal=personal) if not then.listed else ""
        dice = f"{formula(then.dice, content)}d: " if is_plain and then.dice else ""
        parts.append(dice + results if results else f"then {then.name}")
    if choice.only_if:
        parts.append(f"with {choice.only_if}")
    return labelled(choice.name, ", ".join(filter(None, parts)))
