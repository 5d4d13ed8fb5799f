"""What lasts only as long as a score does."""

from bot.play.blades.consequences.spoken import ResistedCard
from bot.play.blades.context import BladesContext
from bot.play.blades.rolls.result import ResultCard, forget_dares
from bot.play.blades.sheet import counters
from bot.play.core import waits
from bot.play.core.cards import Card
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.scores import Score, SetUp
from bot.store.bulk import flush_alike

# Older rolls have scrolled away, and a score may leave dozens that would each lose one button.
_STILL_IN_VIEW = 3


class DuringScore(Card):
    """A card that means nothing once its score is over."""

    score_id: int

    def score_ended(self, ctx: BladesContext) -> None:
        self.withdraw(ctx)


def close_rolls(ctx: BladesContext) -> None:
    """Stop the rolls made so far from waiting for the GM, as a score starts or ends."""
    for age, card in enumerate(reversed(waits.waiting_cards(ctx))):
        if isinstance(card, ResultCard):
            card.owed = False
            if card.is_done and age >= _STILL_IN_VIEW:
                card.skip_redraw(ctx)
        elif isinstance(card, ResistedCard):
            card.withdraw(ctx)
    forget_dares(ctx)


def end_score(ctx: BladesContext) -> None:
    """End the score. This is harmless when none was started."""
    for card in DuringScore.open_ones(ctx):
        card.score_ended(ctx)
    ctx.delete_all([*ctx.all(Score), *ctx.all(SetUp)])
    for who in ctx.all(BladesCharacter):
        who.load, who.carried, who.declared = None, 0, ""
        who.engagement_die = who.worse_position = False
        who.opening_position = None
    flush_alike(ctx.session)
    close_rolls(ctx)
    counters.reset_for_score(ctx)
