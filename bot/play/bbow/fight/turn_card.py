"""The card at the foot of the channel that says whose turn it is, with what they can do."""

from collections.abc import Sequence

from bot.play.bbow.fight import turns
from bot.play.bbow.fight.turns import Turn
from bot.play.bbow.table import BbowTable
from bot.play.core.cards import Card
from bot.play.core.facts import Fact
from bot.play.core.report import MENU_SIZE, Button, Choice, Control, Menu, Report, Section, Tone
from bot.rules.bbow.fight import standing
from bot.rules.bbow.schools import School

# The presses of `acting`, whose attacks and spells pass the turn and so post this card.
ATTACK, CAST = "bbow.turn.attack", "bbow.turn.cast"


class TurnCard(Card):
    """Open while its turn lasts. Then it loses its buttons, so the lowest Next always works."""

    kind = "bbow-turn"
    family = "BBOW"
    pending = False
    shows_cancel = False
    mirrors_rows = True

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
            acting, report.title = turns.current(table), turns.headline(table)
            report.tone, report.controls = Tone.WAITING, self._actions(table) + turns.buttons(table)
            report.ping = table.ping(table.character_of(acting) if acting else None)
        return report

    def _actions(self, table: BbowTable) -> list[Control]:
        row = turns.current(table)
        if row is None or row.acted:
            return []
        who, controls = table.character_of(row), list[Control]()
        foes = [each.id for each in standing(turns.present(table)) if each.side != row.side]
        if choices := [Choice(table.get(table.characters, foe).name, foe) for foe in foes]:
            controls.append(Menu("Attack", self.turn.target(ATTACK), choices[:MENU_SIZE]))
        # Every NPC gets the button, or it would tell which of them have magic.
        if who.npc or any(map(table.sheet_of(who).school_rank, School)):
            controls.append(Button("Cast", self.turn.target(CAST)))
        return controls

    def may_cancel(self, table: BbowTable) -> bool:
        return False


def announce(table: BbowTable) -> TurnCard:
    """A command that passes several turns posts only the last."""
    turn, title = Turn.of(turns.under_way(table)), turns.headline(table)
    for card in TurnCard.open_ones(table):
        if card.just_posted(table):
            card.turn, card.title = turn, title
            return card
        card.close()
    return TurnCard(turn=turn, title=title).post(table)


def put_away(table: BbowTable) -> None:
    for card in TurnCard.open_ones(table):
        card.close()
