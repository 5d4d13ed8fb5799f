"""Applies an imported crew, with its upgrades, cohorts and claim map."""

import re
from collections.abc import Iterator, Sequence

from bot.play.blades import standing
from bot.play.blades.claims.edits import link, require_room, take_worth
from bot.play.blades.context import BladesContext
from bot.play.blades.sheet.benefits import known_claim
from bot.play.core.facts import Gauge, Line
from bot.play.core.rows import with_defaults
from bot.play.core.sheet_reader import leave_out, or_left_out, texts
from bot.play.npcs import people
from bot.readers.layout import Section
from bot.readers.records import ClaimRecord, CohortRecord, CrewRecord
from bot.rules import limits, names
from bot.rules.blades.claims import LAIR
from bot.rules.blades.cohorts import CohortHarm, CohortKind
from bot.rules.blades.packs.content import TEXT_ONLY
from bot.rules.blades.packs.features import FIELDS
from bot.rules.blades.packs.vocabulary import Of
from bot.rules.blades.spellings import as_kept, claim_name, recognised
from bot.rules.blades.upgrades import UpgradeKind, kind_of
from bot.rules.refusal import within
from bot.rules.words import counted, listed, shortened
from bot.store.blades.claims import Claim, ClaimLink
from bot.store.blades.crews import Cohort, Crew, Upgrade

_WORDS = ("type", "reputation", "lair", "hunting_grounds")
_PART_FILLED = re.compile(r"(.+?) ?[(\[]?(\d) ?(?:/|of) ?(\d)(?: boxes)?[)\]]?")
_HARMS = {harm.name.lower(): harm.value for harm in CohortHarm}
_OF_A_COHORT = re.compile(rf"(?i)\b({'|'.join([*CohortKind, 'elite', *_HARMS])})\b")


def other_claims(ctx: BladesContext, record: CrewRecord) -> list[str]:
    """Name the crew's claims that the record's map lacks. With no map there are none."""
    ours = set(map(names.fold, _map_names(ctx, record.claims)))
    others = (claim.name for claim in ctx.all(Claim) if claim.folded not in ours)
    return [name for name in others if name != LAIR] if len(ours) > 1 else []


def take(ctx: BladesContext, record: CrewRecord, *, replaces_claims: bool) -> bool:
    """Make or update the crew, tell what changes, and say whether it is new."""
    found = ctx.first(Crew)
    crew = ctx.rely_on(found) if found else ctx.add(Crew(name=record.name))
    if crew.name != record.name:
        ctx.tell(Line(f"In place of {crew.name}"))
        crew.name = record.name
    for column in _WORDS:
        said = [each.label for each in record.sections if each.name == column]
        if said and _set(crew, **{column: shortened(", ".join(said), limits.NOTE)}):
            ctx.tell(Line(getattr(crew, column), label=column.replace("_", " ").capitalize()))
    if replaces_claims and (others := other_claims(ctx, record)):
        ctx.delete_all([claim for claim in ctx.all(Claim) if claim.name in others])
        ctx.tell(Line(listed(others), label="Claims deleted"))
    # The claims come first, since turf shortens the rep track and claims make hold.
    claims = [*_claims(ctx, record.claims), *_held_claims(ctx, record.sections)]
    gained = list(_upgrades(ctx, record.sections))
    _numbers(ctx, crew, record, new=not found)
    ctx.tell(*gained, *claims)
    with ctx.in_bulk():
        _cohorts(ctx, record)
        _contacts(ctx, record.sections)
    return not found


def _set(row: object, **values: object) -> bool:
    """Set the values, and say whether any differed."""
    differs = any(getattr(row, column) != value for column, value in values.items())
    for column, value in values.items():
        setattr(row, column, value)
    return differs


def _numbers(ctx: BladesContext, crew: Crew, record: CrewRecord, *, new: bool) -> None:
    rules = ctx.edition.hold
    if record.strong is not None and "strength" not in rules.fields:
        why = (
            f"in {ctx.edition.title} comes from rep and claims"
            if rules.fields
            else "this game lacks"
        )
        leave_out(ctx, f"its hold, which {why}")
    elif record.strong is not None and (_set(crew, strong=record.strong) or new):
        ctx.tell(Line(f"Hold {standing.strength_of(crew)}"))
    for column, value in record.numbers.items():
        label, top = crew.gauges[column][0], None if column == "xp" else ctx.top_of(crew, column)
        if column == "rep":
            top = ctx.crew_sheet().rep_cap
        with or_left_out(ctx, f"{label} {value}"):
            if column in FIELDS:
                ctx.require(FIELDS[column])
            if column == "rep" and top is not None and value > top:
                # Foundry lets turf cover marked rep, where ours stops at the cap.
                leave_out(ctx, f"the rep over its cap of {top}")
                value = top
            was = getattr(crew, column)
            if _set(crew, **{column: within(label, value, 0, top or limits.NUMBER)}):
                ctx.tell(Gauge(label, value, change=value - was))
    tier = crew.tier
    ctx.save(ctx.crew_sheet().settled())
    if crew.tier != tier:
        ctx.tell(Line(f"Its hold collapses, so it drops to Tier {crew.tier}"))


def _upgrades(ctx: BladesContext, sections: Sequence[Section]) -> Iterator[Line]:
    had = {row.folded: row for row in ctx.all(Upgrade)}
    new = []
    for section in sections:
        if section.name not in ("ability", "upgrade"):
            continue
        part = _PART_FILLED.fullmatch(section.label)
        typed, left = (part[1], max(0, int(part[3]) - int(part[2]))) if part else (section.label, 0)
        source = recognised(ctx.content, typed, Of.CREW, Of.UPGRADE)
        name, text = (source.name, "") if source else (typed, section.text)
        row = had.get(names.fold(name))
        if row is None:
            kind = kind_of(source.ability) if source else UpgradeKind(section.name)
            row = had[names.fold(name)] = with_defaults(Upgrade(name=name, kind=kind))
            new.append(row)
        text = shortened(text, limits.PACK_TEXT) or row.text
        if _set(row, text=text, boxes_left=left) or row in new:
            unfilled = f", with {counted(left, 'box', 'boxes')} to fill" if left else ""
            yield Line(as_kept(typed, source, text) + unfilled, label=row.kind.capitalize())
    ctx.add_all(new)


def _cohorts(ctx: BladesContext, record: CrewRecord) -> None:
    had = {row.folded: row for row in ctx.all(Cohort)}
    written = (each for each in record.sections if each.name == "cohort")
    said = [*map(_from_foundry, record.cohorts), *map(_from_words, written)]
    for (_, values), name in zip(said, _each_unlike([name for name, _ in said]), strict=True):
        found = had.get(names.fold(name))
        cohort = found or ctx.add(Cohort(name=name, kind=CohortKind.GANG))
        if _set(cohort, **values) or not found:
            ctx.tell(_cohort_line(cohort))


def _from_foundry(record: CohortRecord) -> tuple[str, dict[str, object]]:
    kind = CohortKind.EXPERT if record.expert else CohortKind.GANG
    words = {"type": record.types, "edges": record.edges, "flaws": record.flaws}
    joined = {column: shortened(", ".join(each), limits.NAME) for column, each in words.items()}
    return record.name, {"kind": kind, "harm": record.harm, **joined}


def _from_words(section: Section) -> tuple[str, dict[str, object]]:
    """Read a cohort such as `Rats (elite thugs)`. Whatever is not said stays as it is."""
    name, _, about = section.label.partition(" (")
    about = about.removesuffix(")") or section.text
    values: dict[str, object] = {"elite": True} if name.lower().startswith("elite ") else {}
    for word in map(str.lower, _OF_A_COHORT.findall(about)):
        if word in _HARMS:
            values["harm"] = _HARMS[word]
        else:
            values |= {"elite": True} if word == "elite" else {"kind": word}
    if types := names.comma_list(_OF_A_COHORT.sub("", about).replace(":", ",")):
        values["type"] = shortened(", ".join(types), limits.NAME)
    return name, values


def _cohort_line(cohort: Cohort) -> Line:
    kind = f"elite {cohort.kind}" if cohort.elite else cohort.kind
    harm = CohortHarm(cohort.harm).label if cohort.harm else ""
    about = ", ".join(filter(None, (kind, cohort.type, cohort.edges, cohort.flaws, harm)))
    return Line(f"{cohort.name} ({about})", label="Cohort")


def _each_unlike(wanted: Sequence[str], *taken: str) -> Iterator[str]:
    """Number the names that repeat, as a map has several claims called Turf."""
    used = set(map(names.fold, taken))
    for name in wanted:
        free = names.unused(name, used)
        used.add(names.fold(free))
        yield free


def _contacts(ctx: BladesContext, sections: Sequence[Section]) -> None:
    for text in texts(sections, "friend", "rival", "contacts"):
        with or_left_out(ctx, f"the contact {text}"):
            person, said = people.find_or_add(ctx, text)
            if _set(person, contact=True) or said != person.name:
                ctx.tell(Line(said, label="Contact", secret=person.hidden))


def _claims(ctx: BladesContext, records: Sequence[ClaimRecord]) -> Iterator[Line]:
    if not any(not record.is_lair for record in records):
        return
    standing.lair(ctx)
    had = {claim.folded: claim for claim in ctx.all(Claim)}
    placed: dict[tuple[int, int], Claim] = {}
    new, changed = [], False
    for record, name in zip(records, _map_names(ctx, records), strict=True):
        claim = had.get(names.fold(name)) or with_defaults(Claim(name=name))
        if claim.folded not in had:
            new.append(claim)
            take_worth(ctx, claim)
            if not known_claim(ctx, name):
                claim.benefit = shortened(record.text, limits.NOTE)
        placed[record.row, record.column] = claim
        changed |= _set(claim, grid_row=record.row, grid_column=record.column, held=record.held)
        if claim.held:
            claim.faction_id = None
    ctx.add_all(new)
    for claim in had.values():
        if claim not in placed.values() and (claim.grid_row, claim.grid_column) in placed:
            claim.grid_row = claim.grid_column = None
    if _relink(ctx, records, placed) or changed:
        yield Line(f"a map of {counted(len(placed) - 1, 'claim')}", label="Claims")
        shown = [c for c in placed.values() if not c.is_lair and (c.held or c in new)]
        lines = [(claim, _claim_line(ctx, claim)) for claim in shown]
        # Most of a map is bare names that the crew does not hold, and those share a line.
        bare = [claim.name for claim, line in lines if not claim.held and line.text == claim.name]
        yield from (line for claim, line in lines if claim.name not in bare)
        if bare:
            yield Line(", ".join(bare), label="Not held")


def _map_names(ctx: BladesContext, records: Sequence[ClaimRecord]) -> list[str]:
    unlike = _each_unlike([claim_name(ctx.content, r.name) for r in records if not r.is_lair], LAIR)
    return [LAIR if record.is_lair else next(unlike) for record in records]


def _claim_line(ctx: BladesContext, claim: Claim) -> Line:
    name = claim.name.removesuffix(f" {TEXT_ONLY}")
    known = recognised(ctx.content, name, Of.CLAIM)
    if known and name != claim.name:
        known, mend = None, f"/claim edit name:{claim.name} new_name:{name} (Thugs)"
        if claim.held:
            ctx.tell(Line(f"{name} helps one type of cohort. To pick it: {mend}", "warning"))
    said = as_kept(name, known, claim.benefit)
    return Line(said, label="Held" if claim.held else "Not held")


def _held_claims(ctx: BladesContext, sections: Sequence[Section]) -> Iterator[Line]:
    """Hold the claims that a sheet lists with no map. A new one is linked to the lair."""
    said = [s for s in sections if s.name == "claim" and names.fold(s.label) != names.fold(LAIR)]
    if not said:
        return
    lair, had = standing.lair(ctx), {claim.folded: claim for claim in ctx.all(Claim)}
    unlike = _each_unlike([claim_name(ctx.content, each.label) for each in said], LAIR)
    for section, name in zip(said, unlike, strict=True):
        claim = had.get(names.fold(name))
        if claim is None:
            require_room(ctx)
            claim = ctx.add(Claim(name=name, benefit=shortened(section.text, limits.NOTE)))
            take_worth(ctx, claim)
            link(ctx, lair.id, claim.id)
        if _set(claim, held=True, faction_id=None):
            yield _claim_line(ctx, claim)


def _relink(
    ctx: BladesContext, records: Sequence[ClaimRecord], placed: dict[tuple[int, int], Claim]
) -> bool:
    """Link the claims as the file does, from either end, and say whether any link changed."""
    wanted = set()
    for record in records:
        for end in record.paths:
            if other := placed.get(end):
                one = placed[record.place]
                wanted.add((min(one.id, other.id), max(one.id, other.id)))
    ids = {claim.id for claim in placed.values()}
    had = {(row.first_id, row.second_id): row for row in ctx.all(ClaimLink)}
    gone = [row for ends, row in had.items() if ends not in wanted and ids.issuperset(ends)]
    new = [ClaimLink(first_id=one, second_id=other) for one, other in sorted(wanted - had.keys())]
    ctx.delete_all(gone)
    ctx.add_all(new)
    return bool(gone or new)
