"""Makes an attack, which takes one command and at most one button for the defender."""

from collections.abc import Iterator, Sequence

from bot.play.bbow import phrases, skills, turns
from bot.play.bbow.context import BbowContext, save
from bot.play.bbow.lineup import named_other
from bot.play.bbow.skills import Claim
from bot.play.bbow.wounds import WoundingCard
from bot.play.core import marks
from bot.play.core.cards import card_action
from bot.play.core.facts import Line
from bot.play.core.report import Report, Result, Style, Tone
from bot.rules.bbow import attack as rules
from bot.rules.bbow.attack import UNTRAINED, Blow, Defence, Strike
from bot.rules.bbow.rolls import page_pool, skill_pool
from bot.rules.bbow.skills import DODGE, PARRY
from bot.rules.bbow.stats import modifiers
from bot.rules.bbow.techniques import Technique
from bot.rules.refusal import require
from bot.rules.sheet_line import key
from bot.rules.words import counted, listed, shortened
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.ranks import LastSplit


def attack(
    ctx: BbowContext,
    character: str,
    target: str,
    skill: str,
    *,
    hit: int | None = None,
    specialisations: int = 0,
    bonus: int = 0,
    note: str = "",
    using: str | Sequence[str] = "",
) -> Result:
    who = turns.actor(ctx, character)
    defender = named_target(ctx, who, target)
    turns.require_able(ctx, who)
    claim = attack_claim(ctx, who, skill, using, specialisations)
    strike = _strike(ctx, who, claim, hit=hit, bonus=bonus)
    turn = turns.spend_action(ctx, who)
    ctx.tell(*phrases.rolled(who, "Hit", strike.hit))
    claim.tell(ctx, who)
    ctx.note(note)
    if defender is None:
        damage = strike.damage.roll(ctx.rng)
        ctx.tell(*phrases.rolled(who, "Damage", damage))
        if turn:
            ctx.tell(Line("With no target, nobody's wounds have changed.", "warning"))
        turns.finish(ctx, turn)
        return Report(
            f"Hit {strike.hit.total} · Damage {damage.total}",
            phrases.outcome_first(ctx.take_facts()),
            byline=f"{who.name} attacks{_with(strike)}",
        )
    card = AttackCard(character_id=who.id, target_id=defender.id, turn=turn, strike=strike)
    card.post(ctx)
    if row := ctx.fighter(who):
        row.last_target_id = defender.id
    if strike.misses or defender.defends_on_auto or card.choices(ctx) == (Defence.TAKE_IT,):
        card.resolve(ctx, None)
    card.keep_facts(ctx)
    return card


def named_target(ctx: BbowContext, who: BbowCharacter, typed: str) -> BbowCharacter | None:
    return named_other(ctx, who, typed, f"attack {who.name}. Name someone else.") if typed else None


def attack_claim(
    ctx: BbowContext,
    who: BbowCharacter,
    typed: str,
    using: str | Sequence[str],
    specialisations: int,
) -> Claim:
    """Choose the skill named, or else the last one used, or else the only weapon skill."""
    sheet = ctx.sheet_of(who)
    typed = typed or next(iter(skills.each_named(using)), "")
    if not typed:
        typed, *others = rules.likely_skills(sheet, who.attack_skill)
        require(
            not others,
            f"Which skill: {shortened(listed([typed, *others], 'or'), 500)}? Give the skill "
            "option once, and it is remembered.",
        )
        typed = f'"{typed}"'
    claim = skills.claimed(sheet, typed, using, specialisations)
    require(
        rules.can_attack_with(claim.skill),
        f"{claim.skill} is no skill to attack with. Name a weapon skill, or {UNTRAINED}. A school "
        "is for /cast, and a technique for /technique.",
    )
    return claim


def rolled_skill(claim: Claim) -> str | None:
    """Return the skill for the rules, which take None for an untrained attack."""
    return None if key(claim.skill) == key(UNTRAINED) else claim.skill


def _strike(
    ctx: BbowContext, who: BbowCharacter, claim: Claim, *, hit: int | None, bonus: int
) -> Strike:
    last = ctx.last_split(who, claim.skill)
    strike, sheet = rules.strike(
        ctx.rng,
        ctx.sheet_of(who),
        rolled_skill(claim),
        ctx.rules,
        hit=hit,
        last=last.hit if last else None,
        specialisations=claim.count,
        bonus=bonus,
    )
    save(ctx, who, sheet)
    if strike.last is not None:
        who.attack_skill = strike.skill
    elif strike.skill is None and len(rules.likely_skills(sheet, who.attack_skill)) > 1:
        who.attack_skill = UNTRAINED
    if hit is not None and strike.last is not None:
        last = last or ctx.add(LastSplit(character_id=who.id, folded=key(claim.skill), hit=hit))
        last.hit = hit
    return strike


def _with(strike: Strike) -> str:
    return f" with {strike.skill}" if strike.skill else ", untrained"


def set_defence(ctx: BbowContext, character: str, *, auto: bool) -> Report:
    who = ctx.character(character)
    who.auto_defence = auto
    said = "Every defence left is used at once." if auto else "Each attack waits for a choice."
    ctx.tell(Line(said))
    return ctx.report(f"Defence: {'auto' if auto else 'ask'}", byline=who.name, secret=who.npc)


class AttackCard(WoundingCard):
    kind = "bbow-attack"

    strike: Strike
    was_dodged: bool = False

    @property
    def awaits_defence(self) -> bool:
        return True

    def choices(self, ctx: BbowContext) -> tuple[Defence, ...]:
        target = self.defender(ctx)
        return rules.defences(ctx.sheet_of(target), ctx.rules, **spent(ctx, target))

    def view(self, ctx: BbowContext) -> Report:
        target = self.defender(ctx)
        byline = f"{self.actor(ctx).name} attacks {target.name}{_with(self.strike)}"
        if self.due:
            return self.wall_view(ctx, byline)
        if self.is_done:
            title, tone = self._outcome(ctx)
            return Report(title, phrases.outcome_first(self.log), byline, tone)
        choices = self.choices(ctx)
        # A dodge that can't work would only use up the round's one dodge.
        useful = tuple(c for c in choices if not (c.dodges and self._is_past_dodging(ctx)))
        best = rules.auto_defence(useful)
        controls = [
            self.button(
                c.value,
                self.defend,
                c.value,
                style=Style.MAIN if c is best else Style.PLAIN,
                disabled=c not in useful,
            )
            for c in choices
        ]
        title = f"Hit {self.strike.hit.total}: how does {marks.name(target.name)} defend?"
        facts = phrases.outcome_first([*self._rolls_left(ctx, choices), *self.log])
        return Report(title, facts, byline, Tone.WAITING, controls=controls)

    def _is_past_dodging(self, ctx: BbowContext) -> bool:
        """Say whether everyone can see that the defender's best dodge would fail."""
        target = self.defender(ctx)
        sheet = ctx.sheet_of(target)
        if target.has_secret_ranks or page_pool(sheet, DODGE, ctx.rules):
            return False
        return skill_pool(sheet, DODGE, rules.DODGE_STAT, ctx.rules).highest < self.strike.hit.total

    def _rolls_left(self, ctx: BbowContext, choices: Sequence[Defence]) -> Iterator[Line]:
        target = self.defender(ctx)
        sheet = ctx.sheet_of(target)
        for skill, stat in ((DODGE, rules.DODGE_STAT), (PARRY, rules.PARRY_STAT)):
            if skill in choices and not target.has_secret_ranks:
                pool = skill_pool(sheet, skill, stat, ctx.rules)
                remark = ""
                if page_pool(sheet, skill, ctx.rules):
                    remark = f", unless {Technique.TURNING_PAGE} lends the skill"
                elif skill == DODGE and self._is_past_dodging(ctx):
                    remark = f", which can't reach {self.strike.hit.total}"
                yield Line(phrases.to_roll(pool) + remark, label=skill)

    def _outcome(self, ctx: BbowContext) -> tuple[str, Tone]:
        if self.strike.misses or self.was_dodged:
            return "Dodged" if self.was_dodged else "A miss", Tone.BAD
        if self.dealt:
            return f"A hit for {counted(self.dealt, 'wound')}", Tone.GOOD
        return f"Stopped by {self.wall_name(ctx)}" if self.walled else "No wounds", Tone.MIXED

    def waits_on(self, ctx: BbowContext) -> list[BbowCharacter]:
        return [self.defender(ctx)]

    @card_action()
    def defend(self, ctx: BbowContext, choice: Defence) -> None:
        ctx.pressed_for(self.target_id)
        require(
            not self.due, "The defence has been rolled. Use the buttons that the card shows now."
        )
        self.resolve(ctx, choice)

    def resolve(self, ctx: BbowContext, choice: Defence | None) -> None:
        target = self.defender(ctx)
        blow, sheet = rules.defend(
            ctx.rng,
            self.strike,
            ctx.sheet_of(target),
            choice,
            ctx.rules,
            **spent(ctx, target),
        )
        save(ctx, target, sheet)
        if row := ctx.fighter(target):
            row.dodged |= blow.dodge is not None
            row.parried |= blow.parry is not None
        self._tell(ctx, blow)
        self.was_dodged = blow.was_dodged
        self.land(ctx, {target: blow.wounds}, physical=True)

    def _tell(self, ctx: BbowContext, blow: Blow) -> None:
        actor, target = self.actor(ctx), self.defender(ctx)
        steps = (
            (target, DODGE, blow.dodge),
            (actor, "Damage", blow.damage),
            (target, PARRY, blow.parry),
        )
        for who, label, roll in steps:
            ctx.tell(*phrases.rolled(who, label, roll) if roll else ())
        if blow.damage is None:
            return
        parry = phrases.terms(modifiers((PARRY, -blow.parry.total if blow.parry else 0)))
        less = parry + phrases.less_armour(target, blow.armour)
        if less:
            ctx.tell(Line(f"{blow.damage.total}{less} = {blow.wounds}", "working", "Through"))


def spent(ctx: BbowContext, who: BbowCharacter) -> dict[str, bool]:
    """Say which defences are used in this round. Outside a fight both are always ready."""
    row = ctx.fighter(who)
    return {"dodged": row.dodged, "parried": row.parried} if row else {}
