"""Writes a command's journal entry, with one summary for the players and one for the GM."""

from collections.abc import Callable, Iterable, Sequence

from bot.play.core import cards, hiding
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.facts import Dice, Fact, Note, Working
from bot.play.core.report import Report, Result
from bot.rules.words import shortened
from bot.store import redaction
from bot.store.cards import CardRow
from bot.store.journal import Change, EntryStatus, add_entry

LONGEST_SUMMARY = 2_000


def write(
    ctx: CampaignContext,
    changes: list[Change],
    relied_on: Iterable[str],
    shown: Result | None,
    reword: Callable[[str], str],
    *,
    private: bool,
) -> bool:
    """Add the entry if anything changed or any die was rolled, and say whether either happened."""
    if not (changes or ctx.rng.drawn or ctx.entry.status):
        return False
    if ctx.entry.toggled and not ctx.rng.drawn and all(map(_is_toggle, changes)):
        return True
    if ctx.entry.only_asked and all(each["table"] == CardRow.__tablename__ for each in changes):
        return True
    report = shown if isinstance(shown, Report) else Report("", secret=ctx.entry.secret)
    headline = ctx.entry.headline or ": ".join(
        part for part in (report.byline, report.title) if part
    )
    facts = [fact for fact in ctx.fact_log.told if not isinstance(fact, Note)]
    notes = [
        f.text for f in ctx.fact_log.told if isinstance(f, Note) and f.by == ctx.caller.user_id
    ]
    whole = reword(_summary(headline, facts))
    public = "" if report.secret else reword(_summary(headline, [f for f in facts if not f.secret]))
    number = ctx.entry.number = ctx.entry.follows + 1
    if public not in ("", whole) and not ctx.is_gm:
        ctx.campaign.unheard_from = ctx.campaign.unheard_from or number
    # If the GM's command did something secret, its options may spell that out.
    ctx.outbox.secret_options |= ctx.is_gm and public != whole
    connection, narrow = ctx.session.connection(), hiding.narrowing(ctx)
    redaction.follow_changes(connection, ctx.campaign.id, changes, narrow)
    add_entry(
        ctx.session,
        campaign_id=ctx.campaign.id,
        number=number,
        interaction_id=ctx.caller.interaction_id,
        user_id=ctx.caller.user_id,
        by_gm=ctx.is_gm,
        at=ctx.caller.at,
        act=ctx.entry.act,
        status=ctx.entry.status or EntryStatus.LIVE,
        summary=public,
        secret_summary="" if whole == public else whole,
        private=private,
        note=" ".join(notes),
        dice=" ".join(f"{sides}:{face}" for sides, face in ctx.rng.drawn),
        secret_dice=bool(ctx.rng.drawn) and (report.secret or _hides_dice(ctx, facts)),
        changes=[] if ctx.entry.status == EntryStatus.UNDO else changes,
        relied_on=" ".join(sorted(relied_on)),
    )
    if carried := hiding.carried_on(ctx):
        redaction.redact_entry(connection, ctx.campaign.id, number, carried, narrow)
    return True


def _hides_dice(ctx: CampaignContext, facts: Sequence[Fact]) -> bool:
    """Say whether any die may be secret. A secret in a GM's roll may come from unshown dice."""
    if any(
        cards.loaded_cards(ctx).cards[card_id].secret for card_id in cards.loaded_cards(ctx).posted
    ):
        return True
    return any(f.secret and (ctx.is_gm or isinstance(f, Dice | Working)) for f in facts)


def _is_toggle(change: Change) -> bool:
    edited = change["before"] is not None and set(change["after"] or ()) == {"state"}
    return edited and change["table"] == CardRow.__tablename__


def _summary(headline: str, facts: Sequence[Fact]) -> str:
    """Put the headline on one line and the facts on a second."""
    details = " · ".join(" ".join(str(fact).split()).removesuffix(".") for fact in facts)
    return shortened(f"{' '.join(headline.split())}\n{details}".strip(), LONGEST_SUMMARY)
