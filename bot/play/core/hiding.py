"""Hiding works backwards on the cards that still wait, as `store/redaction.py` does on the log."""

import json

from sqlalchemy import inspect

from bot.play.core import waits
from bot.play.core.campaign_context import CampaignContext
from bot.store import redaction
from bot.store.base import Hideable
from bot.store.journal import flushed_changes


def mask_waiting_cards(ctx: CampaignContext) -> bool:
    """Have each card mask what this command hid, and unmask what it revealed.

    Say whether there was any such thing. Only the words that a card holds now are masked, so that
    a player who types the name later learns nothing.
    """
    session = ctx.session
    # A needless flush would insert a new card, only to update it with whom it waits on.
    if any(map(_is_or_was_hidden, (*session.new, *session.dirty))):
        session.flush()
    changes = flushed_changes(session, ctx.campaign.id)
    flipped, secrets = redaction.flipped_by(session.connection, ctx.campaign.id, changes)
    for card in waits.waiting_cards(ctx) if flipped else ():
        state = card.model_dump(mode="json", exclude={"masked"})
        text = json.dumps(state, ensure_ascii=False).replace("\\n", " ").replace('\\"', '"')
        masked = {key: words for key, words in card.masked.items() if key not in flipped}
        for secret in () if card.secret else secrets:
            if secret.column == "hidden" and not secret.is_note and (found := secret.found(text)):
                masked[secret.key] = tuple(sorted(found))
        card.masked = masked
    return bool(flipped)


def _is_or_was_hidden(row: object) -> bool:
    return isinstance(row, Hideable) and any(inspect(row).attrs.hidden.history.sum())
