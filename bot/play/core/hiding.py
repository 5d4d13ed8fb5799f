"""Hiding works backwards on the cards that still wait, as `store/redaction.py` does on the log."""

import json
from functools import partial

from sqlalchemy import inspect

from bot.play.core import cards, waits
from bot.play.core.campaign_context import CampaignContext
from bot.store import redaction, searches
from bot.store.base import Hideable
from bot.store.journal import flushed_changes


def mask_waiting_cards(ctx: CampaignContext) -> bool:
    """Have each card mask what this command hid, and unmask what it revealed.

    Say whether any card may have changed. Only the words that a card holds now are masked, so that
    a player who types the name later learns nothing.
    """
    session, loaded, carried = ctx.session, cards.loaded_cards(ctx), carried_on(ctx)
    for card_id in loaded.posted if carried else ():
        loaded.cards[card_id].masked = loaded.cards[card_id].masked | carried
    # A needless flush would insert a new card, only to update it with whom it waits on.
    if any(map(_is_or_was_hidden, (*session.new, *session.dirty))):
        session.flush()
    changes = flushed_changes(session, ctx.campaign.id)
    flipped, secrets = redaction.flipped_by(
        session.connection, ctx.campaign.id, changes, narrowing(ctx)
    )
    for card in waits.waiting_cards(ctx) if flipped else ():
        state = card.model_dump(mode="json", exclude={"masked"})
        text = json.dumps(state, ensure_ascii=False).replace("\\n", " ").replace('\\"', '"')
        masked = {key: words for key, words in card.masked.items() if key not in flipped}
        for secret in () if card.secret else secrets:
            if secret.column == "hidden" and not secret.is_note and (found := secret.found(text)):
                masked[secret.key] = tuple(sorted(found))
        card.masked = masked
    return bool(flipped or carried)


def narrowing(ctx: CampaignContext) -> searches.Narrow:
    """Search a long journal ahead of the write, unless starting again would roll dice again."""
    if ctx.rng.drawn or ctx.entry.follows <= searches.MOST_SEARCHED_IN_A_WRITE:
        return searches.not_narrowed
    return partial(searches.narrowed, ctx.session, ctx.campaign.id)


def carried_on(ctx: CampaignContext) -> dict[str, tuple[str, ...]]:
    """Return the masks of the cards that this command acted on, whose text it may repeat."""
    loaded = cards.loaded_cards(ctx)
    acted_on = (loaded.cards[card_id] for card_id in loaded.redrawn)
    return {key: words for card in acted_on for key, words in card.masked.items()}


def _is_or_was_hidden(row: object) -> bool:
    return isinstance(row, Hideable) and any(inspect(row).attrs.hidden.history.sum())
