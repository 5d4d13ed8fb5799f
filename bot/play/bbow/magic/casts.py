"""Casting: the roll first, and then the mix."""

from dataclasses import replace
from typing import Literal

from bot.play.bbow import lineup, phrases, turns
from bot.play.bbow.context import BbowContext
from bot.play.bbow.lineup import Turn
from bot.play.bbow.magic import spellbook
from bot.play.bbow.magic.effects import SpellCard, casting_byline, target_menu
from bot.play.bbow.turns import ActionCard
from bot.play.core.cards import Card, card_action
from bot.play.core.facts import Fact, Line, Note
from bot.play.core.report import (
    MENU_SIZE,
    Choice,
    Control,
    Form,
    FormField,
    Report,
    Result,
    Style,
    Tone,
)
from bot.rules.bbow import magic
from bot.rules.bbow.schools import Mix, School, read_mix
from bot.rules.names import clean_note
from bot.rules.refusal import require
from bot.rules.words import counted
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.spells import Spell


def cast(
    ctx: BbowContext, character: str, typed: str = "", *, intent: str = "", target: str = ""
) -> Result:
    who = turns.actor(ctx, character)
    turns.require_able(ctx, who)
    mix = spellbook.named_mix(ctx, who, typed) if typed else None
    aimed = [each.id for each in lineup.named(ctx, target, prefer_fighting=True)] if target else []
    # Discord shows a command's options to all, and an NPC's mix would give its ranks away.
    ctx.outbox.secret_options |= who.npc and mix is not None
    for card in CastCard.open_ones(ctx):
        if card.character_id == who.id:
            return card.reopen(ctx, mix, intent, aimed)
    sheet, fighter = ctx.sheet_of(who), ctx.fighter(who)
    if fighter:
        magic.check_drought(turns.under_way(ctx).round, fighter.drought_round)
    casting = magic.roll_casting(ctx.rng, sheet, ctx.rules, mix)
    turn = turns.spend_action(ctx, who)
    ctx.tell(*phrases.rolled(who, "Casting", casting.roll))
    ctx.note(intent)
    if not casting.points:
        return _fail(ctx, who, turn, drought=casting.is_drought)
    if mix and magic.fits(sheet, mix, casting.points):
        return SpellCard(character_id=who.id, target_ids=aimed, turn=turn, mix=str(mix)).begin(ctx)
    card = CastCard(character_id=who.id, target_ids=aimed, turn=turn, points=casting.points)
    card.wanted = str(mix or "")
    card.keep_facts(ctx)
    return card.post(ctx)


def _fail(ctx: BbowContext, who: BbowCharacter, turn: Turn | None, *, drought: bool) -> Report:
    ctx.tell(Line("The spell fizzles." if drought else "There are no points to spend."))
    if drought and (fighter := ctx.fighter(who)):
        fighter.drought_round = turns.under_way(ctx).round
        over = fighter.drought_round + magic.DROUGHT_ROUNDS
        ctx.tell(Line(f"{who.name} can't cast again until round {over}."))
    turns.finish(ctx, turn)
    return Report(
        "Mana drought" if drought else "The casting fails",
        phrases.outcome_first(ctx.take_facts()),
        byline=f"{who.name} casts",
        tone=Tone.BAD,
    )


class CastCard(ActionCard):
    """A roll that waits for its mix. Only the GM can cancel it, so it never buys a reroll."""

    kind = "bbow-cast"

    points: int
    # The caster asked for this mix, but it takes more points than the roll gave.
    wanted: str = ""
    spell_id: int | None = None

    def view(self, ctx: BbowContext) -> Report:
        who, byline = self.actor(ctx), casting_byline(ctx, self)
        points = counted(self.points, "point")
        if self.is_done:
            return Report(f"{points}: cast below", byline=byline, tone=Tone.SPENT)
        facts: list[Fact] = list(self.log)
        if why := turns.why_unable(ctx, who):
            facts.append(Line(f"{why} The roll stands.", "warning"))
            return Report(f"{points} to spend", phrases.outcome_first(facts), byline, Tone.WAITING)
        controls: list[Control] = [target_menu(ctx, self, self.aim)]
        if not who.npc:
            if self.wanted:
                needs = f"{self.wanted} takes {read_mix(self.wanted).total}"
                facts.append(Line(f"{needs}. The roll stands: choose a smaller mix.", "warning"))
            facts.append(Line(_ranks(ctx, who), label="Up to"))
            controls += self._known_spells(ctx, who)
        style = Style.PLAIN if len(controls) > 1 else Style.MAIN
        controls.append(
            self.button("Choose a mix" if who.npc else "New mix", self.ask_mix, style=style)
        )
        facts = phrases.outcome_first(facts)
        return Report(f"{points} to spend", facts, byline, Tone.WAITING, controls=controls)

    def _known_spells(self, ctx: BbowContext, who: BbowCharacter) -> list[Control]:
        """Offer the spells that fit the roll, and a button that casts the chosen or only one."""
        spells = self._fitting(ctx, who)
        chosen = next((each for each in spells if each.id == self.spell_id or not spells[1:]), None)
        choices = [Choice(s.label, s.id, spellbook.described(s), s is chosen) for s in spells]
        controls: list[Control] = [self.menu("Known spell", choices, self.choose)] if spells else []
        if chosen:
            label = f"Cast {chosen.name or chosen.mix}"
            controls.append(self.button(label, self.cast_known, chosen.id, style=Style.MAIN))
        return controls

    def _fitting(self, ctx: BbowContext, who: BbowCharacter) -> list[Spell]:
        """List the known spells that fit the roll, the largest first."""
        sheet = ctx.sheet_of(who)
        mixes = {spell: read_mix(spell.mix) for spell in spellbook.spells_of(ctx, who)}
        fitting = [spell for spell, mix in mixes.items() if magic.fits(sheet, mix, self.points)]
        return sorted(fitting, key=lambda spell: -mixes[spell].total)[:MENU_SIZE]

    def waits_on(self, ctx: BbowContext) -> list[BbowCharacter]:
        who = self.actor(ctx)
        return [] if turns.why_unable(ctx, who) else [who]

    def reopen(self, ctx: BbowContext, mix: Mix | None, intent: str, aimed: list[int]) -> Card:
        sheet = ctx.sheet_of(self.actor(ctx))
        if aimed:
            self.aim_at(ctx, *aimed)
        if mix:
            magic.check_ranks(sheet, mix)
            if magic.fits(sheet, mix, self.points):
                return self._spend(ctx, mix, intent)
            self.wanted = str(mix)
        if intent:
            self.log = [fact for fact in self.log if not isinstance(fact, Note)]
            ctx.note(intent)
        self.keep_facts(ctx)
        return self.repost(ctx)

    @card_action(toggle=True)
    def aim(self, ctx: BbowContext, *target_ids: int) -> None:
        ctx.pressed_for(self.character_id)
        self.aim_at(ctx, *target_ids)

    @card_action(toggle=True)
    def choose(self, ctx: BbowContext, spell_id: int) -> None:
        ctx.pressed_for(self.character_id)
        self.spell_id = spell_id

    @card_action()
    def cast_known(self, ctx: BbowContext, spell_id: int) -> SpellCard:
        ctx.pressed_for(self.character_id)
        return self._spend(ctx, read_mix(ctx.get(Spell, spell_id).mix), "")

    @card_action(form=True)
    def ask_mix(self, ctx: BbowContext) -> Form:
        who = ctx.pressed_for(self.character_id)
        fields = [
            FormField("mix", "Mix", hint=f"Up to {_ranks(ctx, who)}"),
            FormField("intent", "For a new mix: what should it do?", lines=True),
        ]
        # The public card can't list an NPC's spells, so the GM's form does.
        if spells := self._fitting(ctx, who) if who.npc else []:
            choices = [Choice(each.label, each.id, spellbook.described(each)) for each in spells]
            fields.insert(0, FormField("known", "A known spell, or else a mix", choices=choices))
        else:
            fields[0] = replace(fields[0], required=True)
        if len(self.aimed_at) <= MENU_SIZE:
            whom = lineup.targets(ctx, self.aimed_at)
            fields.append(FormField("targets", "Targets, if any", choices=whom, most=MENU_SIZE))
        title = f"Spend up to {counted(self.points, 'point')}"
        return Form(title, self.target(self.cast_mix), fields)

    @card_action()
    def cast_mix(
        self,
        ctx: BbowContext,
        *,
        known: int | Literal[""] = "",
        mix: str = "",
        intent: str = "",
        targets: list[int] | None = None,
    ) -> SpellCard:
        who = ctx.pressed_for(self.character_id)
        require(bool(known) != bool(mix), "Pick a known spell or type a mix, but not both.")
        if targets is not None:
            self.aim_at(ctx, *targets)
        typed = ctx.get(Spell, known).mix if known else mix
        return self._spend(ctx, spellbook.named_mix(ctx, who, typed), clean_note(intent))

    def _spend(self, ctx: BbowContext, mix: Mix, intent: str) -> SpellCard:
        who = self.actor(ctx)
        turns.require_able(ctx, who)
        magic.check_fits(ctx.sheet_of(who), mix, self.points)
        self.close()
        ctx.note(intent)
        acting = turns.current(ctx)
        if acting and acting.character_id == who.id and not acting.acted:
            # The roll was kept from an earlier turn.
            self.turn = turns.spend_action(ctx, who)
        told = ctx.fact_log.told
        kept = [f for f in self.log if f not in told and not (intent and isinstance(f, Note))]
        spell = SpellCard(character_id=who.id, turn=self.turn, mix=str(mix), log=kept)
        spell.target_ids = [each.id for each in self.targets(ctx)]
        return spell.begin(ctx)


def _ranks(ctx: BbowContext, who: BbowCharacter) -> str:
    sheet = ctx.sheet_of(who)
    return ", ".join(sheet.label(school) for school in School if sheet.school_rank(school))
