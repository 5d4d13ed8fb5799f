"""What lasts only until the score ends."""

from bot.play.blades.loads import LoadCard
from bot.play.blades.table import BladesTable
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.scores import Score, SetUp


def end_score(table: BladesTable) -> None:
    """Harmless when no score was started."""
    for card in LoadCard.open_ones(table):
        card.close()
    for row in (*table.all(Score), *table.all(SetUp)):
        table.delete(row)
    for who in table.all(BladesCharacter):
        who.load, who.carried, who.declared = None, 0, ""
        who.engagement_die = who.worse_position = False
