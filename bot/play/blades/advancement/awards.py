"""What the panels of a game session's end share: whether it is under way, and what was given."""

from bot.play.blades.sheet.numbers import mark
from bot.play.blades.table import BladesTable
from bot.play.core import cards
from bot.play.core.cards import Card
from bot.rules.blades.advancement import Track
from bot.rules.refusal import require
from bot.store.blades.advancement import Award, Reason
from bot.store.blades.characters import BladesCharacter
from bot.store.cards import CardRow


def require_open(table: BladesTable, card_id: int) -> Card:
    """The card that a panel came from."""
    card = cards.load(table, table.get(CardRow, card_id))
    require(card.is_open, "That game session is over. The GM can add ticks with /character set.")
    return card


def awards(table: BladesTable, who: BladesCharacter, reason: Reason) -> list[Award]:
    return list(table.all(Award, Award.character_id == who.id, Award.reason == reason))


def award(
    table: BladesTable,
    who: BladesCharacter,
    reason: Reason,
    track: Track,
    ticks: int,
    item: int | None = None,
) -> None:
    table.add(Award(character_id=who.id, reason=reason, track=track, item=item))
    mark(table, who, track.field, ticks)
