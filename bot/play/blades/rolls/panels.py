"""A card whose rarer controls open privately, Cancel among them."""

from bot.play.blades.table import BladesTable
from bot.play.core.cards import Card, verb
from bot.play.core.report import Report, dismissal


class PanelledCard(Card):
    family = "Blades"
    shows_cancel = False

    @verb()
    def call_off(self, table: BladesTable) -> Report:
        """Cancel, and take the panel away."""
        self.cancel(table)
        table.entry.headline = f"Cancelled: {self.view(table).title}"
        return dismissal("Cancelled")
