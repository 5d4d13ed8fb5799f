"""The context of a BBOW command: the settings, the fight, and loading and saving sheets."""

from collections.abc import Iterable
from functools import partial

from bot.play.core.campaign_context import CampaignContext
from bot.rules import limits
from bot.rules.bbow.bloodlines import BLOODLINES, Bloodline
from bot.rules.bbow.schools import School
from bot.rules.bbow.settings import Settings
from bot.rules.bbow.sheet import Clarity, Sheet
from bot.rules.bbow.stats import Stat, check_budget
from bot.rules.bbow.techniques import Technique
from bot.rules.names import fold
from bot.rules.sheet_line import key
from bot.store.bbow.bloodlines import OwnBloodline
from bot.store.bbow.characters import CAIN_COLUMNS, DIE_COLUMNS, BbowCharacter
from bot.store.bbow.conditions import ConditionRow
from bot.store.bbow.fights import Fight, FighterRow
from bot.store.bbow.ranks import (
    LastSplit,
    Rank,
    RankKind,
    SpecialisationRow,
    each_rank,
    packed,
    ranks_of,
    unpacked,
)
from bot.store.cache import grouped
from bot.store.groups import Groups
from bot.store.reads import note


class BbowContext(CampaignContext[BbowCharacter]):
    character_class = BbowCharacter
    family = "BBOW"

    @property
    def rules(self) -> Settings:
        return self.derived("rules", lambda: Settings.of(self.settings))

    def sheet_of(self, who: BbowCharacter) -> Sheet:
        """Build the frozen sheet that the rules read. `save` writes one back."""
        # Without this, undo would buy a second switch in one round.
        self.rely_on(who, "technique")
        if who.packed_ranks is None:
            ranks = ranks_of(self.rank_rows(who), self.specialisations)
            if any(skill.rank > 1 for skill in ranks.skills):
                note(self.session, SpecialisationRow)
        else:
            ranks = unpacked(who.packed_ranks)
        clarity = Clarity(
            who.clarity_victim or "", ranks.of[RankKind.BORROWED], who.clarity_from_npc
        )
        return Sheet(
            dice={stat: getattr(who, column) for stat, column in DIE_COLUMNS.items()},
            skills=ranks.skills,
            lent=tuple(ranks.of[RankKind.LENT]),
            tried=tuple(ranks.of[RankKind.TRIED]),
            techniques={Technique(n): rank for n, rank in ranks.of[RankKind.TECHNIQUE].items()},
            active=Technique(who.technique) if who.technique else None,
            schools={School(name): rank for name, rank in ranks.of[RankKind.SCHOOL].items()},
            bloodline=self._bloodline_of(who),
            powers=ranks.of[RankKind.POWER],
            cain=tuple(Stat(stat) for column in CAIN_COLUMNS if (stat := getattr(who, column))),
            clarity=clarity if who.clarity_victim else None,
            worn_armour=who.armour,
            set_limit=who.set_limit,
            wounds=who.wounds,
            dire_wounds=who.dire_wounds,
            conditions=tuple(row.frozen for row in self.condition_rows(who)),
        )

    @property
    def conditions(self) -> Groups[ConditionRow]:
        every = partial(self.all, ConditionRow)
        return grouped(self.session, self.campaign.id, (ConditionRow,), load_all=every)

    def condition_rows(self, who: BbowCharacter) -> list[ConditionRow]:
        # A deleted row stays in its group until the next flush.
        return [row for row in self.conditions.get(who.id, ()) if row not in self.session.deleted]

    @property
    def ranks(self) -> Groups[Rank]:
        return grouped(self.session, self.campaign.id, (Rank,))

    @property
    def specialisations(self) -> Groups[SpecialisationRow]:
        # `sheet_of` notes the read, so that a sheet that can have none is not redrawn for them.
        return grouped(
            self.session, self.campaign.id, (SpecialisationRow,), "skill_id", noted=False
        )

    def rank_rows(self, who: BbowCharacter) -> list[Rank]:
        self.load_ranks([who.id])
        return self.ranks[who.id]

    def load_ranks(self, character_ids: Iterable[int]) -> None:
        """Load these characters' ranks in two statements, however many they are."""
        missing: Groups[Rank] = {each: [] for each in character_ids if each not in self.ranks}
        if not missing:
            return
        self.ranks.update(missing)
        found = self.all(Rank, Rank.character_id.in_(missing))
        for rank in found:
            missing[rank.character_id].append(rank)
            self.specialisations[rank.id] = []
        if any(rank.kind == RankKind.SKILL and rank.rank > 1 for rank in found):
            theirs = self.select(Rank, Rank.character_id.in_(missing)).with_only_columns(Rank.id)
            for row in self.all(SpecialisationRow, SpecialisationRow.skill_id.in_(theirs)):
                self.specialisations[row.skill_id].append(row)

    def own_bloodline(self, name: str) -> OwnBloodline | None:
        return next(iter(self.all(OwnBloodline, folded=fold(name))), None)

    @property
    def bloodlines(self) -> list[Bloodline]:
        """List the game's bloodlines, and then the campaign's own."""
        return [*BLOODLINES, *(row.bloodline for row in self.all(OwnBloodline))]

    def _bloodline_of(self, who: BbowCharacter) -> Bloodline | None:
        if own := self.peek(OwnBloodline, who.own_bloodline_id):
            return own.bloodline
        return next((each for each in BLOODLINES if each.name == who.bloodline), None)

    @property
    def fight(self) -> Fight | None:
        return self.first(Fight)

    def load(self, character_ids: Iterable[int]) -> list[BbowCharacter]:
        """Load these characters and their sheets in a few statements, however many they are."""
        ids = list(character_ids)
        if missing := [each for each in ids if not self.is_loaded(each)]:
            for loaded in self.all(BbowCharacter, BbowCharacter.id.in_(missing)):
                self.hold(loaded)
        found = [who for each in ids if (who := self.peek(BbowCharacter, each))]
        self.load_ranks(who.id for who in found if who.packed_ranks is None)
        return found

    def fighters(self, among: Iterable[int] | None = None) -> list[FighterRow]:
        """List the fighters as they joined, with those who have left, and load their sheets."""
        rows = list(self.all(FighterRow)) if self.fight else []
        if among is not None:
            chosen = set(among)
            rows = [row for row in rows if row.character_id in chosen]
        self.load(row.character_id for row in rows)
        # This spares `fighter_row` a query for each of them.
        grouped(self.session, self.campaign.id, (FighterRow,)).update(
            (row.character_id, [row]) for row in rows
        )
        return rows

    def fighter_row(self, character_id: int) -> FighterRow | None:
        """Return a character's row in the fight, even if they have left it."""
        return self.first(FighterRow, character_id=character_id) if self.fight else None

    def fighter(self, who: BbowCharacter) -> FighterRow | None:
        """Return a character's row in the fight, unless they have left it."""
        row = self.fighter_row(who.id)
        if row is None or row.left_by or self.fight is None:
            return None
        self.rely_on(self.fight, "round")
        return self.rely_on(row)

    def last_split(self, who: BbowCharacter, skill: str) -> LastSplit | None:
        return next(iter(self.all(LastSplit, character_id=who.id, folded=key(skill))), None)

    def gaze_target(self, who: BbowCharacter) -> BbowCharacter | None:
        """Return whom their Iron Gaze is aimed at, unless that character is down or has gone."""
        target = self.peek(BbowCharacter, who.gazes_at_id)
        if target is None or target.retired or self.sheet_of(target).is_down:
            return None
        return None if self.fighter(who) and not self.fighter(target) else target

    def character_of(self, fighter: FighterRow) -> BbowCharacter:
        found = self.peek(BbowCharacter, fighter.character_id)
        assert found is not None
        return found


def require_allowed(ctx: BbowContext, before: Sheet, after: Sheet) -> None:
    """Refuse a change by hand that only the GM may make."""
    if after.set_limit != before.set_limit:
        ctx.require_gm("set a limit of Dire Wounds", "Leave it out: yours comes from Physique.")
    if after.dire_wounds < before.dire_wounds:
        ctx.require_gm("heal a Dire Wound by hand", "Ask them, or have a spell heal it.")
    if before.is_down and not after.is_down:
        ctx.require_gm("bring someone who is down back up", "Ask them, or have a spell heal you.")
    for each in before.conditions:
        if each.imposed and each not in after.conditions:
            ctx.require_gm(f"change or remove {each.name}", "You did not give it yourself.")
    if after.dice != before.dice and not ctx.is_gm:
        check_budget(after.dice)


def save(ctx: BbowContext, who: BbowCharacter, sheet: Sheet) -> None:
    """Write a sheet that the rules gave back, touching only the rows and values that differ."""
    before = ctx.sheet_of(who)
    if sheet == before:
        return
    if sheet.dice != before.dice:
        # Without this, undoing an earlier lowering would overspend the raises.
        ctx.rely_on(who, *DIE_COLUMNS.values())
    if _inherited(sheet) != _inherited(before):
        _save_bloodline(ctx, who, sheet)
    for stat, column in DIE_COLUMNS.items():
        setattr(who, column, sheet.dice[stat])
    who.technique = sheet.active.value if sheet.active else None
    who.armour, who.set_limit = sheet.worn_armour, sheet.set_limit
    who.wounds, who.dire_wounds = sheet.wounds, sheet.dire_wounds
    if sheet.conditions != before.conditions:
        _save_conditions(ctx, who, sheet)
    if who.packed_ranks is not None and _ranks(sheet) != _ranks(before):
        text = packed(sheet)
        fits = len(text) <= limits.IMPORT_TEXT and not any(s.specialisations for s in sheet.skills)
        who.packed_ranks = text if fits else None
    if who.packed_ranks is None:
        _save_ranks(ctx, who, sheet)
        _save_specialisations(ctx, who, sheet)


def _ranks(sheet: Sheet) -> object:
    lasting = sheet.skills, sheet.techniques, sheet.schools, sheet.powers
    return lasting, sheet.borrowed, sheet.lent, sheet.tried


def _inherited(sheet: Sheet) -> object:
    return sheet.bloodline, sheet.cain, sheet.powers, sheet.clarity


def _save_bloodline(ctx: BbowContext, who: BbowCharacter, sheet: Sheet) -> None:
    ctx.rely_on(who, "bloodline", "own_bloodline_id", "clarity_victim")
    bloodline = sheet.bloodline
    own = ctx.own_bloodline(bloodline.name) if bloodline and bloodline not in BLOODLINES else None
    who.own_bloodline_id = ctx.rely_on(own, "powers").id if own else None
    who.bloodline = bloodline.name if bloodline and not own else None
    for place, column in enumerate(CAIN_COLUMNS):
        setattr(who, column, sheet.cain[place].value if sheet.cain else None)
    who.clarity_victim = sheet.clarity.victim if sheet.clarity else None
    who.clarity_from_npc = bool(sheet.clarity and sheet.clarity.secret)


def _save_conditions(ctx: BbowContext, who: BbowCharacter, sheet: Sheet) -> None:
    stored = {row.folded: row for row in ctx.condition_rows(who)}
    for each in sheet.conditions:
        row = stored.pop(fold(each.name), None)
        row = row or ctx.add(ConditionRow(character_id=who.id, name=each.name))
        row.name, row.gives, row.rounds = each.name, str(each.gives), each.rounds
        row.imposed = each.imposed
    for row in stored.values():
        ctx.session.delete(row)


def _save_ranks(ctx: BbowContext, who: BbowCharacter, sheet: Sheet) -> None:
    wanted = {(kind.value, key(name)): (name, rank) for kind, name, rank in each_rank(sheet)}
    lost = []
    for row in ctx.rank_rows(who):
        if found := wanted.pop((row.kind, row.folded), None):
            row.name, row.rank = found
        else:
            lost.append(row)
    ctx.delete_all(lost)
    for (kind, folded), (name, rank) in wanted.items():
        ctx.add(Rank(character_id=who.id, kind=kind, name=name, folded=folded, rank=rank))


def _save_specialisations(ctx: BbowContext, who: BbowCharacter, sheet: Sheet) -> None:
    """Call this after the ranks are saved. A renamed specialisation keeps its row and order."""
    ranks = {row.folded: row for row in ctx.rank_rows(who) if row.kind == RankKind.SKILL}
    for skill in sheet.skills:
        rank, wanted = ranks[skill.key], skill.specialisations
        kept = list(ctx.specialisations.setdefault(rank.id, []))
        if len(kept) > len(wanted):
            names = {each.name for each in wanted}
            for row in [row for row in reversed(kept) if row.name not in names]:
                kept.remove(row)
                ctx.delete(row)
        for each in wanted[len(kept) :]:
            new = SpecialisationRow(skill_id=rank.id, name=each.name, folded=key(each.name))
            kept.append(ctx.add(new))
            ctx.rely_on(rank, "rank")
        ids: dict[str | None, int] = {}
        for row, each in zip(kept, wanted, strict=True):
            row.name, row.folded, row.within_id = each.name, key(each.name), ids.get(each.within)
            ids[each.name] = row.id
