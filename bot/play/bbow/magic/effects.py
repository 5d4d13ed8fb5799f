"""A spell that has been cast: its effect, which for a new mix waits on the GM."""

from dataclasses import replace
from typing import Literal

from bot.play import dice
from bot.play.bbow import phrases
from bot.play.bbow.lineup import targets
from bot.play.bbow.magic import spellbook
from bot.play.bbow.magic.spellbook import Effect
from bot.play.bbow.table import BbowTable, save
from bot.play.bbow.wounds import WoundingCard
from bot.play.core.cards import verb
from bot.play.core.facts import Gauge, Line, Note
from bot.play.core.report import MENU_SIZE, Blank, Choice, Control, Form, Report, Style, Tone
from bot.play.core.table import require_in_play
from bot.rules import limits, notation
from bot.rules.bbow import magic, wounds
from bot.rules.bbow.magic import Does
from bot.rules.bbow.schools import read_mix
from bot.rules.refusal import Refusal, require
from bot.rules.words import counted
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.spells import Spell

_ROOM_FOR_DICE = 300
_NOBODY = 0
_DOES = (
    Choice("Wound the target", Does.WOUND),
    Choice("Heal wounds", Does.HEAL),
    Choice("Heal Dire Wounds", Does.HEAL_DIRE),
)
_ARMOUR = (Choice("No", "no"), Choice("Yes", "yes"))


def aimed(target: BbowCharacter) -> int:
    """The id of a target, who must be in play."""
    require_in_play(target)
    return target.id


class SpellCard(WoundingCard):
    kind = "bbow-spell"
    family = "BBOW"

    mix: str
    # The spell's own name, once it has taken effect.
    name: str = ""
    # Its dice wait for the caster to say on whom they fall.
    awaits_target: bool = False
    # The caster means it for nobody.
    untargeted: bool = False

    def begin(self, table: BbowTable) -> None:
        """Straight after posting. The fight goes on even if the GM has yet to write the effect."""
        caster = self.actor(table)
        if caster.npc:
            table.tell(Line(self.mix, label="Mix", secret=True))
        self._go_on(table)
        self.keep_facts(table)

    def _go_on(self, table: BbowTable) -> None:
        self.awaits_target = False
        if spell := spellbook.known(table, self.actor(table), self.mix):
            self.take_effect(table, spell)
        if self.awaits_effect or not self.is_open:
            self.pass_turn(table)

    @property
    def awaits_effect(self) -> bool:
        return self.is_open and not self.due and not self.awaits_target

    def view(self, table: BbowTable) -> Report:
        caster = self.actor(table)
        byline = f"{caster.name} casts" + (
            f" at {self.struck(table).name}" if self.target_id else ""
        )
        mix, log = "" if caster.npc else self.mix, phrases.outcome_first(self.log)
        if self.due:
            return self.wall_view(table, byline)
        if self.is_done:
            title = f"{self.name} ({mix})" if self.name and mix else self.name or mix or "A spell"
            if self.dealt:
                title = f"{self.name or title}: {counted(self.dealt, 'wound')}"
            return Report(title, log, byline, Tone.GOOD)
        if self.awaits_target:
            aiming: list[Control] = [
                self.menu("Target", targets(table, None), self.aim),
                self.button("Nobody", self.aim, _NOBODY),
            ]
            title = f"{self.name or mix or 'A spell'}: at whom?"
            return Report(title, log, byline, Tone.WAITING, controls=aiming)
        controls = [self.button("Write effect", self.ask_effect, style=Style.MAIN)]
        if not any(isinstance(fact, Note) for fact in self.log):
            controls.append(self.button("State intent", self.ask_intent))
        return Report(
            f"A new spell: {mix}" if mix else "A new spell",
            [*log, Line("The GM writes what it does, and it goes in the spellbook.", "aside")],
            byline,
            Tone.WAITING,
            controls=controls,
        )

    def waits_on(self, table: BbowTable) -> list[BbowCharacter | None]:
        if self.awaits_target:
            return [self.actor(table)]
        return [self.struck(table) if self.due else None]

    @verb()
    def aim(self, table: BbowTable, target_id: int) -> None:
        table.pressed_for(self.character_id)
        require(self.awaits_target, "That spell has its target. Use the buttons that it shows now.")
        self._aim(table, target_id)
        self._go_on(table)

    def _aim(self, table: BbowTable, target_id: int) -> None:
        self.untargeted = target_id == _NOBODY
        self.target_id = None if self.untargeted else aimed(table.get(BbowCharacter, target_id))

    @verb(form=True)
    def ask_intent(self, table: BbowTable) -> Form:
        table.pressed_for(self.character_id)
        blank = Blank("intent", "What should the spell do?", required=True, lines=True)
        return Form("Your intent", self.target(self.state_intent), [blank])

    @verb()
    def state_intent(self, table: BbowTable, *, intent: str = "") -> None:
        table.pressed_for(self.character_id)
        require(intent, "An intent can't be blank. Say what the spell should do.")
        table.note(intent[: limits.NOTE])

    @verb(form=True)
    def ask_effect(self, table: BbowTable) -> Form:
        table.require_gm("write a spell's effect")
        blanks = [
            Blank("effect", "Effect", required=True, lines=True),
            Blank("name", "Name", longest=limits.NAME),
            Blank("formula", "Dice, if any", hint="2d6 + 1", longest=limits.EXPRESSION),
        ]
        does = Blank("does", "What the dice do", hint="Left empty, they wound", choices=_DOES)
        if self.target_id:
            armour = Blank(
                "armour", "Does armour apply?", hint="Left empty, it does not", choices=_ARMOUR
            )
            blanks += [does, armour]
        else:
            # A form has five fields, so armour joins the menu to make room for the target.
            armoured = Choice("Wound the target, less armour", "wound-armour")
            whom = [Choice("Nobody", _NOBODY), *targets(table, None)][:MENU_SIZE]
            blanks += [
                replace(does, choices=[_DOES[0], armoured, *_DOES[1:]]),
                Blank("target", "Target", hint="Left empty, the caster is asked", choices=whom),
            ]
        return Form(self.mix, self.target(self.write_effect), blanks)

    @verb()
    def write_effect(
        self,
        table: BbowTable,
        *,
        effect: str = "",
        name: str = "",
        formula: str = "",
        does: Does | Literal["", "wound-armour"] = "",
        armour: Literal["yes", "no", ""] = "",
        target: int | Literal[""] = "",
    ) -> None:
        table.require_gm("write a spell's effect")
        require(self.awaits_effect, "That spell's effect is written. /spell define changes it.")
        if does == "wound-armour":
            does, armour = Does.WOUND, "yes"
        if target != "":
            self._aim(table, target)
        written = Effect(
            effect, name=name, formula=formula, does=does or None, armour=armour == "yes"
        )
        _release(table, spellbook.write(table, self.actor(table), read_mix(self.mix), written))
        # The fight has gone on, and an edit this far up the channel would be missed.
        if changed := [fact for fact in table.story.told if isinstance(fact, Gauge)]:
            shown = self.view(table)
            table.also(Report(shown.title, changed, shown.byline, shown.tone))

    def take_effect(self, table: BbowTable, spell: Spell) -> None:
        self.name = table.rely_on(spell).name
        self.awaits_target = self._would_be_wasted(table, spell)
        if self.awaits_target:
            return
        table.tell(Line(spell.effect, label="Effect"))
        if not spell.formula:
            self.close()
            return
        rolled = notation.roll(notation.parse(spell.formula), table.rng)
        table.tell(*dice.workings(rolled, _ROOM_FOR_DICE))
        amount = min(max(rolled.totals[0], 0), limits.NUMBER)
        if spell.does != Does.WOUND:
            self._heal(table, amount, dire=spell.does == Does.HEAL_DIRE)
        elif self.target_id is None:
            table.tell(Line("With no target, nobody's wounds have changed.", "aside"))
            self.close()
        else:
            sheet = table.sheet_of(self.struck(table))
            through = magic.spell_wounds(amount, sheet, armour_applies=spell.armour_applies)
            if through != amount:
                less = f"{amount} − {sheet.armour} Armour = {through}"
                table.tell(Line(less, "working", "Through"))
            self.land(table, through, physical=spell.armour_applies)

    def _would_be_wasted(self, table: BbowTable, spell: Spell) -> bool:
        """With no target a spell wounds nobody, or heals a caster who may be unhurt."""
        if self.target_id or self.untargeted or not spell.formula:
            return False
        caster = self.actor(table)
        to_heal = caster.dire_wounds if spell.does == Does.HEAL_DIRE else caster.wounds
        return spell.does == Does.WOUND or not to_heal

    def _heal(self, table: BbowTable, amount: int, *, dire: bool) -> None:
        who = self.struck(table) if self.target_id else self.actor(table)
        before = table.sheet_of(who)
        if dire:
            after = wounds.healed(before, dire_wounds=amount)
            gauge = phrases.dire_wounds(
                who, after, after.dire_wounds - before.dire_wounds, who.name
            )
        else:
            after = wounds.healed(before, wounds=amount)
            gauge = phrases.wounds(after, after.wounds - before.wounds, who.name)
        save(table, who, after)
        table.tell(gauge, *phrases.rise_or_fall(who, before, after))
        self.close()


def _waiting(table: BbowTable, mix: str) -> list[SpellCard]:
    return [card for card in SpellCard.open_ones(table) if card.mix == mix and card.awaits_effect]


def _release(table: BbowTable, spell: Spell) -> int:
    """Give a spell's effect to every cast that waited for it, and say how many did."""
    waited = [
        card for card in _waiting(table, spell.mix) if card.character_id == spell.character_id
    ]
    for card in waited:
        table.tell(Line("Saved in the spellbook.", "aside"))
        card.take_effect(table, spell)
        card.keep_facts(table)
    return len(waited)


def define(table: BbowTable, character: str, typed: str, effect: Effect) -> Report:
    table.require_gm(
        "write a spell's effect", "Cast the new mix with an intent, and they are asked."
    )
    who = table.named_character(character) if character else _caster_of(table, typed)
    spell = spellbook.write(table, who, spellbook.named_mix(table, who, typed), effect)
    if not _release(table, spell):
        table.tell(Line(spellbook.described(spell)))
    # All that the waiting cards were told, since they may be far up the channel by now.
    facts = list(table.story.told)
    return Report(spell.label, facts, f"{who.name}'s spellbook", secret=who.npc)


def _caster_of(table: BbowTable, typed: str) -> BbowCharacter:
    """The one caster who waits on this mix, or else the GM's own character."""
    try:
        casters = {card.character_id for card in _waiting(table, str(read_mix(typed)))}
    except Refusal:
        casters = set()
    return table.get(BbowCharacter, *casters) if len(casters) == 1 else table.named_character()
