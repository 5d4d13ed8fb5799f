"""Whose turn it is, the card that says so, and how a turn is spent and passes to the next."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.play.bbow.table import BbowTable
from bot.play.core.cards import Card
from bot.play.core.facts import Fact, Line
from bot.play.core.report import (
    MENU_SIZE,
    Button,
    Choice,
    Control,
    Menu,
    Report,
    Section,
    Style,
    Target,
    Tone,
)
from bot.rules.bbow import fight as rules
from bot.rules.bbow.attack import likely_skills
from bot.rules.bbow.fight import Fighter
from bot.rules.bbow.schools import School
from bot.rules.bbow.techniques import Technique
from bot.rules.refusal import Refusal, require
from bot.rules.words import counted
from bot.store.bbow.characters import BbowCharacter
from bot.store.bbow.fights import Fight, FighterRow, Leaving

# Presses of the `fight` package, which stands on this module and so is known to it by name alone.
NEXT, END = "bbow.fight.next", "bbow.fight.end"
ATTACK, CAST = "bbow.turn.attack", "bbow.turn.cast"
LEFT = {Leaving.FLEE.value: "fled", Leaving.YIELD.value: "yielded"}


@dataclass(frozen=True)
class Turn:
    """A moment in a fight. A button carries one, so that it passes that turn and no later one."""

    fight_id: int
    round: int
    # 0 once everyone has had their turn.
    character_id: int = 0

    @classmethod
    def of(cls, fight: Fight) -> "Turn":
        return cls(fight.id, fight.round, fight.turn_id or 0)

    def target(self, press: str) -> Target:
        return Target(press, (self.fight_id, self.round, self.character_id))


def under_way(table: BbowTable) -> Fight:
    """The fight, or a refusal if there is none."""
    if table.fight is None:
        raise Refusal("There is no fight under way. The GM starts one with /fight start.")
    return table.rely_on(table.fight, "round")


def as_fighter(table: BbowTable, row: FighterRow) -> Fighter:
    who = table.character_of(row)
    return Fighter(who.id, table.sheet_of(who), row.side, not who.npc, who.gazes_at_id)


def present(table: BbowTable) -> list[Fighter]:
    """Those who have not left, as they joined."""
    return [as_fighter(table, row) for row in table.fighters if not row.left_by]


def is_decided(table: BbowTable) -> bool:
    return rules.is_decided(present(table))


def in_order(table: BbowTable) -> list[FighterRow]:
    """Those who can act in this round, first to last."""
    able = [row for row in table.fighters if can_act(table, row)]
    return sorted(able, key=lambda row: rules.precedence(as_fighter(table, row), row.points or 0))


def can_act(table: BbowTable, row: FighterRow) -> bool:
    if row.left_by or row.points is None or not rules.has_action(row.points, table.rules):
        return False
    return not table.sheet_of(table.character_of(row)).is_down


def current(table: BbowTable) -> FighterRow | None:
    """The one whose turn it is."""
    fight = table.fight
    return next(
        (row for row in table.fighters if fight and row.character_id == fight.turn_id), None
    )


def require_up(table: BbowTable, who: BbowCharacter) -> None:
    sheet = table.sheet_of(who)
    over = counted(sheet.dire_wounds - sheet.limit + 1, "Dire Wound")
    require(
        not sheet.is_down,
        f"{who.name} is down, and can't act until a spell or the GM heals {over}.",
    )


def require_current(table: BbowTable, turn: Turn) -> None:
    if Turn.of(table.get(Fight, turn.fight_id)) != turn:
        raise Refusal(f"That turn has passed. Now: {headline(table)}. See /fight show.")


def actor(table: BbowTable, typed: str) -> BbowCharacter:
    """Whom a command acts as. For a GM with no character, by default the NPC whose turn it is."""
    if not typed and table.is_gm and (row := current(table)) and not table.active_character():
        who = table.character_of(row)
        typed = who.name if who.npc else ""
    return table.character(typed)


def headline(table: BbowTable) -> str:
    """Where the fight stands, such as “Kestrel's turn”."""
    fight = table.fight
    assert fight is not None
    if acting := current(table):
        return f"{table.character_of(acting).name}'s turn"
    if fight.halted and is_decided(table):
        return "The fight is decided"
    return f"Round {fight.round} is over"


def buttons(table: BbowTable) -> list[Control]:
    """Next while a turn or a round can follow, and End once one side is left."""
    fight = table.fight
    assert fight is not None
    onward = Button("Next", Turn.of(fight).target(NEXT), Style.MAIN)
    if not is_decided(table):
        return [onward]
    end = Button("End", Target(END, (fight.id,)), Style.DANGER)
    return [end] if fight.halted else [onward, end]


class TurnCard(Card):
    """Open while its turn lasts. Then it loses its buttons, so the lowest Next always works."""

    kind = "bbow-turn"
    family = "BBOW"
    pending = False
    shows_cancel = False

    turn: Turn
    title: str
    # What opened the round.
    upkeep: Sequence[Fact] = ()
    points: Sequence[Fact] = ()

    def view(self, table: BbowTable) -> Report:
        parts = (Section("Upkeep", self.upkeep), Section("Action points", self.points))
        report = Report(self.title, self.log, f"Round {self.turn.round}", Tone.SPENT)
        report.sections = [part for part in parts if part.facts]
        if self.is_open and table.fight:
            acting, report.title = current(table), headline(table)
            report.tone, report.controls = Tone.WAITING, self._actions(table) + buttons(table)
            report.ping = table.ping(table.character_of(acting) if acting else None)
        return report

    def _actions(self, table: BbowTable) -> list[Control]:
        row = current(table)
        if row is None or row.acted:
            return []
        who, controls = table.character_of(row), list[Control]()
        foes = [each.id for each in rules.standing(present(table)) if each.side != row.side]
        if choices := [Choice(table.get(table.characters, foe).name, foe) for foe in foes]:
            skill, *others = likely_skills(table.sheet_of(who), who.attack_skill)
            prompt = "Attack" if others or who.npc else f"Attack ({skill})"
            controls.append(Menu(prompt, self.turn.target(ATTACK), choices[:MENU_SIZE]))
        # Every NPC gets the button, or it would tell which of them have magic.
        if who.npc or any(map(table.sheet_of(who).school_rank, School)):
            controls.append(Button("Cast", self.turn.target(CAST)))
        return controls

    def may_cancel(self, table: BbowTable) -> bool:
        return False


def announce(table: BbowTable) -> TurnCard:
    """Post the card of the turn now. A command that passes several posts only the last."""
    turn, title = Turn.of(under_way(table)), headline(table)
    for card in TurnCard.open_ones(table):
        if card.just_posted(table):
            card.turn, card.title = turn, title
            return card
        card.close()
    return TurnCard(turn=turn, title=title).post(table)


def close_turn_card(table: BbowTable) -> None:
    for card in TurnCard.open_ones(table):
        card.close()


def spend_action(table: BbowTable, who: BbowCharacter) -> Turn | None:
    """The turn to pass when the action is resolved. Out of turn there is only a warning."""
    row, acting = table.fighter(who), current(table)
    if row is None or table.fight is None:
        for left in table.fighters:
            if left.character_id == who.id and left.left_by:
                said = f"{who.name} has {LEFT[left.left_by]}, so this is outside the fight."
                table.tell(Line(said, "warning"))
        return None
    if row is acting and not row.acted:
        row.acted = True
        table.rely_on(table.fight, "turn_id")
        return Turn.of(table.fight)
    if row is acting:
        why = "their action is spent"
    else:
        why = f"it is {table.character_of(acting).name}'s turn" if acting else "the round is over"
    table.tell(Line(f"{who.name} acts out of turn: {why}.", "warning"))
    return None


def finish(table: BbowTable, turn: Turn | None) -> None:
    """Pass `turn` if it is still the current one."""
    if table.fight and turn == Turn.of(table.fight):
        advance(table)


def advance(table: BbowTable) -> TurnCard:
    """End the current turn, if there is one, and give the next."""
    fight = under_way(table)
    if acting := current(table):
        acting.acted = True
    fight.turn_id = None
    for row in [] if fight.halted else in_order(table):
        if row.acted:
            continue
        if not row.owes_action:
            fight.turn_id = table.rely_on(row, "left_by").character_id
            break
        _pay_action(table, row)
    return announce(table)


def settle(table: BbowTable) -> None:
    """Move on from one who can no longer take the turn that they hold."""
    acting = current(table)
    if acting is None:
        return
    if acting.owes_action and not acting.acted:
        _pay_action(table, acting)
    elif can_act(table, acting):
        return
    finish(table, Turn.of(under_way(table)))


def _pay_action(table: BbowTable, row: FighterRow) -> None:
    row.owes_action, row.acted = False, True
    who = table.character_of(row)
    cause = "" if who.is_veiled else f" to {Technique.STEEL_WALL}"
    table.tell(Line(f"{who.name} loses this action{cause}."))
