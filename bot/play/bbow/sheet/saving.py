"""Writes a sheet that the rules gave back, touching only the rows and values that differ."""

from collections.abc import Sequence

from bot.play.bbow.table import BbowTable, RankRows
from bot.play.core import cards
from bot.rules.bbow.bloodlines import BLOODLINES
from bot.rules.bbow.sheet import Sheet
from bot.rules.bbow.techniques import PAGE_RANK
from bot.rules.names import fold
from bot.rules.sheet_line import key
from bot.store.bbow.bloodlines import OwnBloodline
from bot.store.bbow.characters import CAIN_COLUMNS, DIE_COLUMNS, BbowCharacter
from bot.store.bbow.ranks import Rank, RankKind, SpecialisationRow


def save(table: BbowTable, who: BbowCharacter, sheet: Sheet) -> None:
    before = table.sheet_of(who)
    if sheet == before:
        return
    if sheet.dice != before.dice:
        # Or undoing an earlier lowering would overspend the raises.
        table.rely_on(who, *DIE_COLUMNS.values())
    if _inherited(sheet) != _inherited(before):
        _save_bloodline(table, who, sheet)
    for stat, column in DIE_COLUMNS.items():
        setattr(who, column, sheet.dice[stat])
    who.technique = sheet.active.value if sheet.active else None
    who.armour, who.set_limit = sheet.worn_armour, sheet.set_limit
    who.wounds, who.dire_wounds = sheet.wounds, sheet.dire_wounds
    rows = table.rank_rows(who)
    _drop_specialisations(table, rows, sheet)
    _save_ranks(table, who, rows, sheet)
    _add_specialisations(table, rows, sheet)
    if table.fight:
        cards.redraw_mirrors(table)


def _inherited(sheet: Sheet) -> object:
    return sheet.bloodline, sheet.cain, sheet.powers, sheet.clarity


def _save_bloodline(table: BbowTable, who: BbowCharacter, sheet: Sheet) -> None:
    table.rely_on(who, "bloodline", "own_bloodline_id", "clarity_victim")
    bloodline, own = sheet.bloodline, None
    if bloodline and bloodline not in BLOODLINES:
        own = table.first(OwnBloodline, OwnBloodline.folded == fold(bloodline.name))
    who.own_bloodline_id = table.rely_on(own, "powers").id if own else None
    who.bloodline = bloodline.name if bloodline and not own else None
    for place, column in enumerate(CAIN_COLUMNS):
        setattr(who, column, sheet.cain[place].value if sheet.cain else None)
    who.clarity_victim = sheet.clarity.victim if sheet.clarity else None
    who.clarity_from_npc &= sheet.clarity is not None


def _save_ranks(table: BbowTable, who: BbowCharacter, rows: RankRows, sheet: Sheet) -> None:
    by_kind: dict[RankKind, Sequence[tuple[str, int]]] = {
        RankKind.SKILL: [(skill.name, skill.rank) for skill in sheet.skills],
        RankKind.TECHNIQUE: list(sheet.techniques.items()),
        RankKind.SCHOOL: list(sheet.schools.items()),
        RankKind.POWER: list(sheet.powers.items()),
        RankKind.BORROWED: list(sheet.borrowed.items()),
        RankKind.LENT: [(name, PAGE_RANK) for name in sheet.lent],
        RankKind.TRIED: [(name, 0) for name in sheet.tried],
    }
    wanted = {
        (kind.value, key(name)): (str(name), rank)
        for kind, ranks in by_kind.items()
        for name, rank in ranks
    }
    for row in list(rows.ranks):
        if found := wanted.pop((row.kind, row.folded), None):
            row.name, row.rank = found
        else:
            rows.ranks.remove(row)
            table.delete(row)
    for (kind, folded), (name, rank) in wanted.items():
        new = Rank(character_id=who.id, kind=kind, name=name, folded=folded, rank=rank)
        rows.ranks.append(table.add(new))


def _drop_specialisations(table: BbowTable, rows: RankRows, sheet: Sheet) -> None:
    skills = {row.id: row.folded for row in rows.ranks}
    kept = {(skill.key, key(each.name)) for skill in sheet.skills for each in skill.specialisations}
    for row in rows.specialisations[::-1]:
        if (skills[row.skill_id], row.folded) not in kept:
            rows.specialisations.remove(row)
            table.delete(row)


def _add_specialisations(table: BbowTable, rows: RankRows, sheet: Sheet) -> None:
    skills = {row.folded: row for row in rows.ranks if row.kind == RankKind.SKILL}
    ids = {(row.skill_id, row.name): row.id for row in rows.specialisations}
    for skill in sheet.skills:
        rank = skills[skill.key]
        for each in skill.specialisations:
            if (rank.id, each.name) in ids:
                continue
            table.rely_on(rank, "rank")
            new = SpecialisationRow(
                skill_id=rank.id,
                name=each.name,
                folded=key(each.name),
                within_id=ids.get((rank.id, each.within or "")),
            )
            rows.specialisations.append(table.add(new))
            ids[rank.id, each.name] = new.id
