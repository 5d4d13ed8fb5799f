"""Casting: the roll first, and then the mix."""

from typing import Literal

from bot.play.bbow import phrases, turns
from bot.play.bbow.lineup import targets
from bot.play.bbow.magic import spellbook
from bot.play.bbow.magic.effects import SpellCard, aimed
from bot.play.bbow.table import BbowTable
from bot.play.bbow.turns import Turn
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Fact, Line, Note
from bot.play.core.report import (
    MENU_SIZE,
    Blank,
    Choice,
    Control,
    Form,
    Report,
    Result,
    Style,
    Tone,
)
from bot.rules.bbow import magic
from bot.rules.bbow.schools import Mix, School, read_mix
from bot.rules.names import clean_note
from bot.rules.words import counted
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.spells import Spell


def cast(
    table: BbowTable, character: str, typed: str = "", *, intent: str = "", target: str = ""
) -> Result:
    who = turns.actor(table, character)
    turns.require_up(table, who)
    mix = spellbook.named_mix(table, who, typed) if typed else None
    target_id = aimed(table.named_character(target)) if target else None
    # Discord shows a command's options to all, and an NPC's mix would give its ranks away.
    table.outbox.named_hidden |= who.npc and mix is not None
    for card in CastCard.open_ones(table):
        if card.character_id == who.id:
            return card.reopen(table, mix, intent, target_id)
    sheet, fighter = table.sheet_of(who), table.fighter(who)
    if fighter:
        magic.check_drought(turns.under_way(table).round, fighter.drought_round)
    casting = magic.roll_casting(table.rng, sheet, table.rules, mix)
    turn = turns.spend_action(table, who)
    table.tell(*phrases.rolled(who, "Casting", casting.roll))
    table.note(intent)
    if not casting.points:
        return _fail(table, who, turn, drought=casting.is_drought)
    if mix and magic.fits(sheet, mix, casting.points):
        spell = SpellCard(character_id=who.id, target_id=target_id, turn=turn, mix=str(mix))
        # Outside a fight no turn is at stake, so a known spell typed with no target just rolls.
        spell.untargeted = not fighter and spellbook.known(table, who, mix) is not None
        return _release(table, spell)
    card = CastCard(character_id=who.id, target_id=target_id, turn=turn, points=casting.points)
    card.wanted = str(mix or "")
    card.keep_facts(table)
    return card.post(table)


def _fail(table: BbowTable, who: BbowCharacter, turn: Turn | None, *, drought: bool) -> Report:
    table.tell(Line("The spell fizzles." if drought else "There are no points to spend."))
    if drought and (fighter := table.fighter(who)):
        fighter.drought_round = turns.under_way(table).round
        table.tell(Line(f"{who.name} can't cast again until round {fighter.drought_round + 2}."))
    turns.finish(table, turn)
    return Report(
        "Mana drought" if drought else "The casting fails",
        phrases.outcome_first(table.take_facts()),
        byline=f"{who.name} casts",
        tone=Tone.BAD,
    )


def _release(table: BbowTable, spell: SpellCard) -> SpellCard:
    spell.post(table).begin(table)
    return spell


class CastCard(Card):
    """A roll that waits for its mix. Only the GM can cancel it, so it never buys a reroll."""

    kind = "bbow-cast"
    family = "BBOW"

    character_id: int
    target_id: int | None = None
    turn: Turn | None = None
    points: int
    # The mix that was asked for, and was more than the roll gave.
    wanted: str = ""

    def view(self, table: BbowTable) -> Report:
        who, target = table.get(BbowCharacter, self.character_id), self._target(table)
        byline = f"{who.name} casts" + (f" at {target.name}" if target else "")
        points = counted(self.points, "point")
        if self.is_done:
            return Report(f"{points}: cast below", byline=byline, tone=Tone.SPENT)
        facts: list[Fact] = list(self.log)
        controls: list[Control] = []
        if not who.npc:
            if self.wanted:
                needs = f"{self.wanted} takes {read_mix(self.wanted).total}"
                facts.append(Line(f"{needs}. The roll stands: choose a smaller mix.", "warning"))
            facts.append(Line(_ranks(table, who), label="Up to"))
        controls.append(self.menu("Target", targets(table, self.target_id), self.aim, fewest=0))
        if not who.npc and (spells := self._fitting(table, who)):
            controls.append(self.menu("Cast a known spell", spells, self.cast_known))
        label = "Choose a mix" if who.npc else "New mix"
        controls.append(self.button(label, self.ask_mix, style=Style.MAIN))
        facts = phrases.outcome_first(facts)
        return Report(f"{points} to spend", facts, byline, Tone.WAITING, controls=controls)

    def waits_on(self, table: BbowTable) -> list[BbowCharacter]:
        return [table.get(BbowCharacter, self.character_id)]

    def cancelled(self, table: BbowTable) -> None:
        turns.give_back(table, self.turn)

    def _target(self, table: BbowTable) -> BbowCharacter | None:
        target = table.peek(BbowCharacter, self.target_id)
        return None if target is None or target.retired else target

    def _fitting(self, table: BbowTable, who: BbowCharacter) -> list[Choice]:
        """The largest first."""
        sheet = table.sheet_of(who)
        mixes = [(read_mix(spell.mix), spell) for spell in spellbook.spells_of(table, who)]
        return [
            Choice(spell.label, spell.id, spellbook.described(spell))
            for mix, spell in sorted(mixes, key=lambda pair: -pair[0].total)
            if magic.fits(sheet, mix, self.points)
        ][:MENU_SIZE]

    def reopen(self, table: BbowTable, mix: Mix | None, intent: str, target_id: int | None) -> Card:
        sheet = table.sheet_of(table.get(BbowCharacter, self.character_id))
        self.target_id = target_id or self.target_id
        if mix:
            magic.check_ranks(sheet, mix)
            if magic.fits(sheet, mix, self.points):
                return self._spend(table, mix, intent)
            self.wanted = str(mix)
        if intent:
            self.log = [fact for fact in self.log if not isinstance(fact, Note)]
            table.note(intent)
        self.keep_facts(table)
        return self.repost(table)

    @verb(toggle=True)
    def aim(self, table: BbowTable, target_id: int | None = None) -> None:
        table.pressed_for(self.character_id)
        self.target_id = target_id and aimed(table.get(BbowCharacter, target_id))

    @verb()
    def cast_known(self, table: BbowTable, spell_id: int) -> SpellCard:
        table.pressed_for(self.character_id)
        return self._spend(table, read_mix(table.get(Spell, spell_id).mix), "")

    @verb(form=True)
    def ask_mix(self, table: BbowTable) -> Form:
        who = table.pressed_for(self.character_id)
        blanks = [
            Blank("mix", "Mix", hint=f"Up to {_ranks(table, who)}", required=True),
            Blank("intent", "For a new mix: what should it do?", lines=True),
            Blank("target", "Target, if any", choices=targets(table, self.target_id)),
        ]
        return Form(
            f"Spend up to {counted(self.points, 'point')}", self.target(self.cast_mix), blanks
        )

    @verb()
    def cast_mix(
        self,
        table: BbowTable,
        *,
        mix: str = "",
        intent: str = "",
        target: int | Literal[""] | None = None,
    ) -> SpellCard:
        who = table.pressed_for(self.character_id)
        if target is not None:
            self.aim(table, target or None)
        return self._spend(table, spellbook.named_mix(table, who, mix), clean_note(intent))

    def _spend(self, table: BbowTable, mix: Mix, intent: str) -> SpellCard:
        who, target = table.get(BbowCharacter, self.character_id), self._target(table)
        turns.require_up(table, who)
        magic.check_fits(table.sheet_of(who), mix, self.points)
        self.close()
        table.note(intent)
        acting = turns.current(table)
        if acting and acting.character_id == who.id and not acting.acted:
            # The roll was kept from an earlier turn.
            self.turn = turns.spend_action(table, who)
        told = table.story.told
        kept = [f for f in self.log if f not in told and not (intent and isinstance(f, Note))]
        spell = SpellCard(character_id=who.id, turn=self.turn, mix=str(mix), log=kept)
        spell.target_id = target.id if target else None
        return _release(table, spell)


def _ranks(table: BbowTable, who: BbowCharacter) -> str:
    sheet = table.sheet_of(who)
    return ", ".join(
        school if who.clarity_from_npc and school in sheet.borrowed else f"{school} {rank}"
        for school in School
        if (rank := sheet.school_rank(school))
    )
