"""Finds the character that a shared button acts for: the presser's own, or the GM's pick."""

from collections.abc import Sequence

from bot.play.blades.context import BladesContext
from bot.play.core.handlers import AskFirst
from bot.play.core.report import Report, Target, dismissal
from bot.rules.refusal import require
from bot.store.blades.characters import BladesCharacter


def presser(
    ctx: BladesContext, character_id: int, again: Target, but: Sequence[int] = ()
) -> BladesCharacter:
    """Return the character who acts. The GM is first asked, by buttons that call `again`."""
    if character_id:
        return ctx.pressed_for(character_id)
    if not ctx.is_gm:
        return ctx.character()
    others = [who for who in ctx.player_characters() if who.id not in but]
    require(others, "There is nobody else to do that.")
    raise AskFirst("For whom?", again, {who.id: who.name for who in others})


def picked(who: BladesCharacter, character_id: int) -> Report | None:
    """Dismiss the GM's question once it has been answered."""
    done = dismissal(f"Done for {who.name}")
    return done if character_id else None
